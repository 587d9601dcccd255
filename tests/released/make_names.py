"""List the public names. `python -m tests.released.make_names` was run once, on the release."""

import ast
import dis
import inspect
import os
import pkgutil
import re
from dataclasses import is_dataclass
from enum import Enum
from importlib import import_module

import django

from tests.released import STORED

PACKAGES = ("games.engine", "games.bots", "games.models", "accounts.models")
INTERNAL = re.compile(r"games\.models\.statements|Game\.turn_pauses|logger|T")
# What Django derives from a model's fields, and the accessors of other packages' models.
DERIVED = re.compile(
    r"DoesNotExist|MultipleObjectsReturned|Meta|get_\w+_display|get_(next|previous)_by_\w+"
    r"|emailaddress_set|logentry_set"
)


def instance_attributes(cls):
    """Return the names that instances have, though the class itself may not."""
    names = []
    for base in cls.__mro__:
        names += inspect.get_annotations(base)
        if inspect.isfunction(init := vars(base).get("__init__")) and _is_ours(base):
            names += [op.argval for op in dis.get_instructions(init) if op.opname == "STORE_ATTR"]
    return names


def _is_ours(cls):
    return cls.__module__.startswith(PACKAGES)


def _defined_in(module):
    yield from getattr(module, "__all__", ())
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def _members(cls):
    names = [name for base in cls.__mro__ if _is_ours(base) for name in vars(base)]
    names += [*getattr(cls, "__members__", ()), *instance_attributes(cls)]
    return [name for name in dict.fromkeys(names) if not DERIVED.fullmatch(name)]


def _parameters(function):
    """Write a signature without its types, and with `...` for each default."""
    bare = [
        each.replace(
            annotation=each.empty, default=each.empty if each.default is each.empty else ...
        )
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def _lines(module, owner, names, prefix=""):
    for name in names:
        path, thing = prefix + name, getattr(owner, name, None)
        if name.startswith("_") or INTERNAL.fullmatch(path):
            continue
        if isinstance(thing, Enum) and type(thing) is owner:
            yield f"{path} = {thing.value!r}"
        elif inspect.isclass(thing) and thing.__module__ == module.__name__:
            is_built = is_dataclass(thing) or hasattr(thing, "_fields") or "__init__" in vars(thing)
            yield path + (_parameters(thing) if is_built and not issubclass(thing, Enum) else "")
            yield from _lines(module, thing, _members(thing), f"{path}.")
        elif callable(thing) and inspect.isfunction(
            inspect.unwrap(getattr(thing, "__func__", thing))
        ):
            yield path + _parameters(thing)
        else:
            yield path


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    modules = {"games.services.playing.play": ["submit"]}
    for package in PACKAGES:
        below = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
        for name in [package, *(each.name for each in below)]:
            if not INTERNAL.fullmatch(name):
                modules[name] = _defined_in(import_module(name))
    blocks = [
        "\n  ".join([name, *_lines(module, module, dict.fromkeys(names))])
        for name, names in modules.items()
        for module in [import_module(name)]
    ]
    (STORED / "names.txt").write_text("\n\n".join(blocks) + "\n", "utf-8")


if __name__ == "__main__":
    main()
