from games.bots.roster import Bot
from tests.api.client import Api, problem
from tests.positions import position
from tests.tables import pass_turn, start_game


def test_hints_can_be_posted_as_they_are_until_the_turn_is_over(ada):
    game, api = start_game(ada, Bot.EASY), Api(ada)

    for _ in range(4):
        hint = api.get(f"games/{game.pk}/hint/").json()
        if api.post(f"games/{game.pk}/moves/", hint).json()["turn"]["seat"] == 2:
            break

    assert game.log.last().action.startswith("discard")
    assert problem(api.get(f"games/{game.pk}/hint/")) == (409, "not_your_turn")


def test_the_hint_finds_the_winning_lay(ada):
    table = position("R5 R6 B1 Y1 G4 G5 | R1 R2 R3 R4", "G1 G2 Y1 Y2 B1 B2")
    game = start_game(ada, Bot.EASY, position=table)
    assert Api(ada).get(f"games/{game.pk}/hint/").json()["actions"] == ["play R5", "play R6"]


def test_no_hints_in_a_rated_game_or_for_spectators(ada, ben):
    rated, watched = start_game(ada, ben), start_game(ada, Bot.EASY, public=True)
    pass_turn(watched, ada)

    assert problem(Api(ada).get(f"games/{rated.pk}/hint/")) == (403, "rated_game")
    assert problem(Api(ben).get(f"games/{watched.pk}/hint/")) == (403, "forbidden")
