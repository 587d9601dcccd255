from games.bots.roster import Bot
from games.services.playing import bots
from tests.tables import fresh, move, pass_turn, start_game


def test_a_bot_thinks_again_at_once_if_somebody_resigns_meanwhile(ada, ben, monkeypatch):
    game = pass_turn(start_game(ada, Bot.STEADY, ben), ada)

    def think_slowly(*args):
        monkeypatch.undo()
        move(game, ben, "resign")
        return bots.rest_of_turn(*args)

    monkeypatch.setattr(bots, "rest_of_turn", think_slowly)
    assert bots.play_due_turns() == 2
    assert fresh(game).turn_seat == 1
