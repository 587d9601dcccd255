import pytest

from games.bots.roster import Bot
from games.engine.record import read_record
from games.services.playing.records import record_of
from games.wording.names import card_name
from tests.positions import position
from tests.tables import move, play_out, start_game
from tests.web.pages import browser_of, look, table_of


def test_a_finished_game_is_replayed_with_open_hands(ada, lena):
    game = play_out(start_game(ada, Bot.STEADY))
    page = table_of(game, ada).follow("Replay")

    deal = next(record_of(game).states())
    far_side = page.html.partition('class="piles"')[0]
    assert all(f'aria-label="{card_name(card)}"' in far_side for card in deal.hands[1])
    assert game.secret in page.text
    assert "the operator of this server can see all cards" in page.text

    assert f" 1/{game.version} Ada " in page.press("One step on").text
    first_turn = game.entries.filter(turn=1).count()
    assert f" {first_turn}/" in page.press("One turn on", "One turn on", "One turn back").text
    assert f" {game.version}/" in page.press("To the end", "One step on").text

    download = page.client.get(page.links["Download the record"])
    assert download["Content-Disposition"].startswith("attachment")
    read_record(download.json()).verify()
    assert browser_of(lena).get(page.links["Download the record"]).status_code == 404


@pytest.mark.parametrize("step", ["-1", "2", "²", "9" * 5000])
def test_a_step_that_does_not_exist_shows_the_deal(ada, ben, step):
    game = move(start_game(ada, ben), ada, "resign")
    assert " 0/1 " in look(browser_of(ada), f"/games/{game.pk}/replay/", step=step).text


def test_a_log_that_does_not_replay_is_not_called_fair(ada, ben):
    game = start_game(ada, ben, position=position("R6 | R1 R2 R3 R4 R5", "G1"))
    move(game, ada, "play R6")
    assert "This game is damaged" in table_of(game, ada).follow("Replay").text
