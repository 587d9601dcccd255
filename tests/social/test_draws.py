"""A standstill, and ending it by agreement: through the API, on the pages and in mail."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest
from django.db import transaction

from accounts.models import User
from games.admin.games import public_table
from games.bots.roster import Bot
from games.engine.record import FaultyRecord, read_record
from games.engine.table import Rules
from games.models import Game, ReplyToken, Seat, Via
from games.services.access import lock_game
from games.services.identity import privacy
from games.services.moderation import games as moderated_games
from games.services.playing import draws, stand_ins
from games.services.playing.records import find_difference, record_of
from tests.admin.desk import make_moderator
from tests.api.client import Api, problem
from tests.mail.sent import deliver, token_of
from tests.positions import position, stalled
from tests.social.endings import drawn, idle, stalled_game
from tests.tables import at_once, events, fresh, move, start_game, wait
from tests.web.pages import browser_of, look, table_of


def agree(player, game):
    return Api(player).post(f"games/{game.pk}/draw/")


def refuse(player, game):
    return Api(player).delete(f"games/{game.pk}/draw/")


def standstill(player, game):
    return Api(player).get(f"games/{game.pk}/").json()["standstill"]


def agreed(game):
    return [seat.number for seat in draws.agreed_seats(fresh(game))]


def test_after_three_idle_rounds_all_can_agree_and_the_record_verifies(game, ada, ben):
    game = idle(game, 5)
    assert standstill(ada, game) is None
    assert problem(agree(ada, game)) == (409, "no_standstill")
    game = idle(game, 1)

    proposed = agree(ben, game).json()
    assert proposed["standstill"] == {"rounds": 3, "turns_left": 14, "agreed": [2], "awaited": [1]}
    assert proposed["version"] == 12
    assert agree(ben, game).json() == proposed
    assert Api(ada).get("events/").json()["results"][-1]["type"] == "draw_proposed"

    ended = agree(ada, game).json()
    assert (ended["status"], ended["ending"], ended["drawn"]) == ("finished", "agreed", True)
    assert [seat["place"] for seat in ended["seats"]] == [1, 1]
    assert (ended["version"], ended["standstill"]) == (13, None)
    assert agree(ada, game).json() == ended
    assert problem(refuse(ben, game)) == (409, "game_not_active")

    game = fresh(game)
    record = read_record(record_of(game).to_json())
    record.verify()
    assert find_difference(game) is None
    with pytest.raises(FaultyRecord, match="agree is not allowed: no standstill"):
        replace(record, moves=[*record.moves[:10], record.moves[-1]]).verify()
    assert public_table(game)["turns"][0][0].words == "agreed to a draw"
    replay = look(browser_of(ada), f"/games/{game.pk}/replay/", step=13).text
    assert "Ada agreed to a draw." in replay
    assert "Ben draw" in replay


def test_agreeing_is_no_move(ada, ben):
    game = stalled_game(ada, ben)
    refused = Api(ada).move(game, "agree")
    assert (refused.status_code, refused.json()["rule"]) == (422, "not_a_move")
    assert refused.json()["legal_actions"] == ["draw", "play R1", "take"]
    assert problem(Api(ben).move(game, "agree")) == (409, "not_your_turn")
    assert not fresh(game).has_ended


def test_consents_outlast_idle_turns_and_lapse_when_a_card_is_laid(ada, ben):
    game = stalled_game(ada, ben)
    agree(ben, game)
    assert agreed(idle(game, 2)) == [2]

    game = idle(move(game, ada, "play R1", "draw", "draw", "discard auto"), 6)

    assert agree(ada, game).json()["standstill"]["agreed"] == [1]


def test_consents_lapse_when_the_last_one_asked_resigns(ada, ben, lena):
    game = stalled_game(ada, ben, lena)
    agree(ada, game)
    agree(ben, game)
    assert not move(game, lena, "resign").has_ended
    assert standstill(ada, game) is None
    assert not Seat.objects.filter(wants_draw=True).exists()
    assert problem(agree(lena, game)) == problem(refuse(lena, game)) == (409, "seat_has_left")


def test_a_no_ends_the_proposal_for_all(ada, ben, lena):
    game = stalled_game(ada, ben, lena)
    agree(ada, game)
    agree(ben, game)
    assert refuse(lena, game).json() == refuse(lena, game).json()
    assert "Lena wants to play on." in table_of(game, ada).text
    assert agree(lena, game).json()["standstill"]["awaited"] == [1, 2]


def test_bots_and_programs_need_not_agree_and_cannot_refuse(ada, ben, lena):
    User.objects.filter(pk=lena.pk).update(is_bot=True)
    game = stalled_game(ada, ben, lena, Bot.EASY)
    agree(ada, game)
    assert refuse(lena, game).json()["standstill"]["agreed"] == [1]
    assert agree(ben, game).json()["ending"] == "agreed"


def test_programs_among_themselves_must_all_agree(ada, ben):
    User.objects.update(is_bot=True)
    game = stalled_game(ada, ben)
    assert agree(ada, game).json()["standstill"]["awaited"] == [2]
    assert agree(ben, game).json()["ending"] == "agreed"


def miss_a_third_turn(game, player, clock):
    Seat.objects.filter(owner=player).update(strikes=2)
    wait(clock, timedelta(days=3))


@pytest.mark.parametrize(
    "leave",
    [
        lambda game, player, clock: stand_ins.hand_over(game.pk, player),
        lambda game, player, clock: privacy.erase(player),
        miss_a_third_turn,
    ],
)
def test_a_stand_in_for_the_last_one_asked_ends_the_game(clock, ada, ben, leave):
    game = stalled_game(ada, ben)
    draws.agree(game.pk, ben, Via.WEB)
    leave(game, ada, clock)
    assert fresh(game).table.ending == "agreed"
    assert "You agreed to a draw." in deliver(to=ben)[-1].body


def test_a_paused_game_that_lacks_no_consent_ends_when_it_is_resumed(ada, ben):
    game, mia = stalled_game(ada, ben), make_moderator("Mia")
    draws.agree(game.pk, ben, Via.WEB)
    moderated_games.pause(mia, game.pk, "A complaint")
    privacy.erase(ada)
    assert fresh(game).status == "paused"
    moderated_games.resume(mia, game.pk, "Settled")
    assert fresh(game).table.ending == "agreed"


def test_who_has_no_say_is_told_why(ada, ben, lena):
    game = stalled_game(ada, ben, public=True)
    assert problem(agree(lena, game)) == (403, "forbidden")
    agree(ada, game)
    Game.objects.update(status=Game.Status.PAUSED)
    assert agree(ada, game).json()["detail"] == "The game is paused."

    with transaction.atomic():
        stand_ins.seat_bot(lock_game(game.pk).seat(2), Seat.StandIn.MODERATOR)
    assert not fresh(game).has_ended
    Game.objects.update(status=Game.Status.ACTIVE)
    assert problem(agree(ben, game)) == (403, "forbidden")
    assert "A draw" in table_of(game, ada).press("End the game in a draw").text


@pytest.mark.slow
def test_agreeing_at_once_ends_the_game_once(committing_db, ada, ben):
    game = stalled_game(ada, ben)
    at_once(*(partial(draws.agree, game.pk, player, Via.API) for player in (ada, ben, ada, ben)))
    assert list(game.log.values_list("action", flat=True)) == ["agree"]


def test_behind_a_winner_the_others_share_a_place_and_it_is_no_draw(ada, ben, lena):
    table = position("R6 | R1 R2 R3 R4 R5", "G3", "B3", rules=Rules(play_on=True))
    game = start_game(ada, ben, lena, position=table, rules=table.table.rules)
    game = idle(move(game, ada, "play R6"), 6)
    assert "the game ends with a shared place" in table_of(game, ben).text
    agree(ben, game)

    ended = agree(lena, game).json()

    assert ([seat["place"] for seat in ended["seats"]], ended["drawn"]) == ([1, 2, 2], False)
    page = table_of(game, ben).text
    assert "Ada has won" in page
    assert "Ben place 2" in page


def test_the_table_offers_a_draw(ada, ben):
    game = stalled_game(ada, ben, public=True)
    watching = table_of(game)
    assert "for 3 rounds. After 7 more rounds without one, the game ends in a draw" in watching.text
    assert "Propose a draw" not in watching.buttons
    stamp = table_of(game, ben).response.context["stamp"]

    page = table_of(game, ada).press("Propose a draw", "Withdraw", "Propose a draw")

    assert "You are for a draw. Yet to agree: Ben." in page.text
    page = table_of(game, ben, seen=stamp)
    assert "Ada proposes a draw." in page.text
    assert "Play on" in page.buttons
    for _ in range(2):
        assert "A draw It was ended by agreement." in page.press("Agree to a draw").text


def test_the_last_round_is_counted_in_turns(ada, ben):
    game = idle(stalled_game(ada, ben, rounds=9), 1)
    assert "for 9 rounds. After 1 more turn without one" in table_of(game, ada).text


def test_a_draw_is_nowhere_place_1(ada, ben):
    game = drawn(ada, ben)
    [sent] = deliver(to=ada)
    assert "The game is a draw. It was ended by agreement." in sent.body
    pages = [look(browser_of(ada), url) for url in ("/", f"/games/{game.pk}/")]
    for text in (sent.body, *(page.text for page in pages)):
        assert "draw" in text
        assert "place 1" not in text


def test_a_turn_mail_tells_of_the_standstill_and_offers_the_draw_below_the_choices(ada, ben):
    start_game(ada, ben, position=stalled(position("R1", "G3"), rounds=4))
    [sent] = deliver(to=ada)
    parts = ["for 4 rounds. After 6 more rounds", "Your hand", "What do you do?", "agree to a draw"]
    assert sorted(parts, key=sent.body.index) == parts
    assert "no draw" not in sent.body


def test_a_proposal_is_mailed_once_a_round_and_only_while_it_holds(ada, ben):
    game = stalled_game(ada, ben)
    propose = partial(draws.agree, game.pk, ada, Via.API)
    propose()
    draws.refuse(game.pk, ada)
    assert deliver(to=ben) == []

    propose()
    [sent] = deliver(to=ben)
    assert sent.subject.startswith("Ada proposes a draw")
    assert "agree to a draw   End the game now\n    no draw           Play on" in sent.body
    assert ReplyToken.objects.get(pk=token_of(sent)).question == "draw"

    for _ in range(3):
        draws.refuse(game.pk, ada)
        propose()
    assert (deliver(to=ben), len(events(ben, "draw_proposed"))) == ([], 2)

    draws.refuse(idle(game, 2).pk, ben)
    propose()
    assert [sent.subject[:19] for sent in deliver(to=ben)] == ["Ada proposes a draw"]
