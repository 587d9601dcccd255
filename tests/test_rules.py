"""The rules are one value, which every part of the server takes whole."""

from dataclasses import dataclass, replace

import pytest

from games.engine import table
from games.engine.record import FaultyRecord, read_record
from games.engine.table import RULE_OPTIONS, Rules
from games.models import Game
from games.services.playing.records import find_difference, record_of
from games.services.seating import new_games, rematch
from games.wording.rules import VARIANTS, terms_of
from tests.api.client import Api
from tests.tables import fresh, move, start_game


def test_every_value_of_every_option_is_described_once():
    others = [
        (name, value)
        for name, default in RULE_OPTIONS.items()
        for value in ((True, False) if isinstance(default, bool) else type(default))
        if value != default
    ]
    assert [(variant.option, variant.value) for variant in VARIANTS] == others


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.checkbox)
def test_a_variant_goes_from_the_form_to_the_engine_the_page_and_the_api(client, ada, variant):
    client.force_login(ada)
    form = {"seat2_kind": "easy", "seat3_kind": "easy", "turn_seconds": 86400}
    page = client.post("/new/", form | {variant.checkbox: "on"}, follow=True)
    game, rules = Game.objects.get(), Rules(**{variant.option: variant.value})

    assert game.table.rules == rules
    assert str(variant.tag) in page.text
    assert variant.sentence in terms_of(game.seat(1))
    api = Api(ada)
    shown = api.get(f"games/{game.pk}/").json()["rules"]
    again = api.post("games/", {"opponents": [{"bot": "easy"}], "rules": shown}).json()
    assert Game.objects.get(pk=again["id"]).rules == rules


def test_old_games_and_records_keep_their_version_when_there_is_a_newer(ada, ben, monkeypatch):
    game = move(start_game(ada, ben), ada, "resign")
    old = record_of(game).to_json()
    for module in (table, rematch):
        monkeypatch.setattr(module, "RULES_VERSION", 2)

    for version in (1, 2):
        record = read_record(old | {"rules_version": version})
        record.verify()
        assert {state.table.rules.version for state in record.states()} == {version}
        assert record.to_json()["rules_version"] == version
    with pytest.raises(FaultyRecord, match="rules version 3 is unknown"):
        read_record(old | {"rules_version": 3})
    assert (fresh(game).table.rules.version, find_difference(fresh(game))) == (1, None)
    assert fresh(rematch.ask(game.pk, ada)).rules.version == 2


def test_a_game_of_an_unknown_version_is_not_played_by_other_rules(ada, ben):
    game = start_game(ada, ben)
    Game.objects.update(rules_version=99)
    assert Api(ada).move(game, "draw").json()["code"] == "game_broken"


def test_a_new_option_changes_an_idempotency_digest_only_where_it_is_used():
    @dataclass(frozen=True)
    class Rules:
        play_on: bool = False
        open_hands: bool = False

    assert new_games.stable_repr(Rules()) == "Rules(play_on=False)"
    used = replace(Rules(), open_hands=True)
    assert new_games.stable_repr(used) == "Rules(play_on=False, open_hands=True)"
