"""Real, short deadlines under a real worker and two beats."""

from collections import Counter
from datetime import datetime

from tests.journeys.processes import wait_until
from tests.journeys.smtp import news_in


def test_an_absent_player_is_reminded_then_replaced_and_the_game_ends(stack, smtp):
    stack.env |= {
        "MADN_SWEEP_SECONDS": "1",
        "MADN_MIN_TURN_SECONDS": "1",
        "MADN_REMINDER_PERCENTS": "25",
    }
    stack.serve(), stack.beat(), stack.beat(), stack.worker()
    ada = stack.adduser("Ada")
    game = ada.wait_for_turn(ada.start_game("easy", turn_seconds=4))
    deadline = datetime.fromisoformat(game["turn"]["deadline"])

    wait_until(lambda: ada.look(game)["status"] == "finished", "the game to play itself out")

    log = stack.query("SELECT turn, via, at FROM games_logentry ORDER BY number")
    timeouts = [(turn, at) for turn, via, at in log if via == "timeout"]
    assert timeouts[0][1] >= deadline
    assert len(dict(timeouts)) == 3

    wait_until(lambda: not stack.query("SELECT 1 FROM games_delivery WHERE fate = 'queued'"))
    told = Counter(stack.query("SELECT kind, turn FROM games_event WHERE kind != 'started'"))
    assert set(told.values()) == {1}
    news = Counter(map(news_in, smtp.to(ada.address)))
    assert 1 <= news["Last reminder"] <= 3
    assert 1 <= news["The bot played for you"] <= 3
    assert len({mail["Message-ID"] for mail in smtp.mails}) == len(smtp.mails)
    stack.madn("audit")
