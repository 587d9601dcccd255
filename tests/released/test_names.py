"""The public Python names still import, perhaps as aliases, and take the same arguments."""

import ast
import inspect
import re
from functools import reduce
from importlib import import_module

import pytest

from accounts.models import User
from games.engine.notation import parse_wish
from games.models import Game, Via
from games.services.playing.play import submit
from tests.released import STORED
from tests.released.make_names import instance_attributes

BLOCKS = [block.splitlines() for block in (STORED / "names.txt").read_text("utf-8").split("\n\n")]
MODULES = {module: [line.strip() for line in lines] for module, *lines in BLOCKS}
LINE = re.compile(r"(?P<path>[\w.]+)(?:\((?P<parameters>.*)\)| = (?P<value>.+))?")


def check_calls(function, parameters):
    """Raise `TypeError` unless the calls that fitted `parameters` still mean the same."""
    was = inspect.signature(eval(f"lambda {parameters}: None")).parameters.values()
    now = inspect.signature(function)
    named = [each for each in was if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    by_position = [each.name for each in named if each.kind is not each.KEYWORD_ONLY]

    now.bind(**{each.name: None for each in named})
    now.bind(**{each.name: None for each in named if each.default is each.empty})
    if list(now.bind_partial(*by_position).arguments) != by_position:
        raise TypeError("the order has changed")
    if {each.kind for each in was if each not in named} - {p.kind for p in now.parameters.values()}:
        raise TypeError("it takes no further arguments")


def fault(module, line):
    path, parameters, value = LINE.fullmatch(line).groups()
    *owners, name = path.split(".")
    try:
        owner = reduce(getattr, owners, module)
        if parameters is not None:
            check_calls(getattr(owner, name), parameters)
        elif value is not None:
            if (now := getattr(owner, name).value) != ast.literal_eval(value):
                return f"is now {now!r}"
        elif not (owners and name in instance_attributes(owner)):
            getattr(owner, name)
    except (AttributeError, TypeError) as error:
        return str(error)
    return None


@pytest.mark.parametrize("name", MODULES)
def test_a_module_has_all_its_names(name):
    module = import_module(name)
    assert {line: why for line in MODULES[name] if (why := fault(module, line))} == {}


def test_submit_makes_a_move_once(given):
    ada, game = User.objects.get(name="Ada"), Game.objects.get(pk=given["game"])
    wishes = [parse_wish("draw"), parse_wish("discard auto")]

    for _ in range(2):
        after = submit(game.pk, ada, game.version, wishes, Via.API)
        assert isinstance(after, Game)
        assert (after.version, after.turn_seat) == (game.version + 2, 2)
