from functools import partial

from games.bots.roster import Bot
from games.engine.table import Rules
from games.models import Game
from games.services.identity import privacy
from games.services.seating import lobby, new_games, rematch
from games.services.social import blocks
from tests.api.client import Api, problem
from tests.mail.sent import deliver
from tests.social.endings import finished
from tests.tables import at_once, events, fresh, move, start_game


def ask(player, game):
    return Api(player).post(f"games/{game.pk}/rematch/")


def sitting(answer):
    return [(seat["player"] or seat["bot"], seat["status"]) for seat in answer["seats"]]


def test_the_first_to_ask_invites_and_the_others_join(ada, ben, lena):
    terms = {"turn_seconds": 7200, "public": True, "skip_weekends": True}
    game = finished(ada, ben, lena, rules=Rules(play_on=True), **terms)

    made = ask(ben, game).json()
    assert sitting(made) == [("Ben", "taken"), ("Lena", "invited"), ("Ada", "invited")]
    assert {key: made[key] for key in terms} == terms
    assert made["rules"]["play_on"]
    assert ask(ben, game).json() == made
    assert events(ada, "invited")[-1].game_id == made["id"]

    assert ask(ada, game).json()["id"] == made["id"]
    assert ask(lena, game).json()["status"] == "active"
    assert Game.objects.count() == 2


def test_asking_at_once_makes_one_game(committing_db, ada, ben, lena):
    game = finished(ada, ben, lena)
    made = at_once(*(partial(rematch.ask, game.pk, player) for player in (ada, ben, lena, ada)))
    assert len(set(made)) == 1
    assert fresh(made[0]).status == "active"


def test_against_a_bot_it_starts_at_once(ada):
    game = move(start_game(ada, Bot.EASY), ada, "resign")
    assert sitting(ask(ada, game).json()) == [("Ada", "taken"), ("easy", "taken")]


def test_a_bot_takes_the_place_of_somebody_who_is_gone(ada, ben, lena):
    game = finished(ada, ben, lena)
    privacy.erase(ben)
    assert sitting(ask(ada, game).json())[1:] == [("steady", "taken"), ("Lena", "invited")]


def test_a_rematch_that_was_called_off_can_be_asked_for_again(ada, ben):
    game = finished(ada, ben)
    first = lobby.cancel(rematch.ask(game.pk, ada).pk, ada)
    second = rematch.ask(game.pk, ben)
    assert first != second == rematch.ask(game.pk, ada)


def test_a_seat_that_was_given_away_stays_so(ada, ben, lena):
    game = finished(ada, ben)
    lobby.reassign(rematch.ask(game.pk, ada).pk, ada, 2, lena)
    assert problem(ask(ben, game)) == (409, "seat_taken")


def test_only_the_players_of_a_played_game_get_one(game, ada, ben, lena):
    never_dealt = lobby.cancel(new_games.create_game(ada, [ben]).pk, ada)
    assert problem(ask(ada, game)) == problem(ask(ada, never_dealt)) == (409, "no_rematch")
    assert problem(ask(lena, finished(ada, ben, public=True))) == (403, "forbidden")


def test_a_rematch_is_no_way_around_a_block(ada, ben):
    game = finished(ada, ben)
    deliver()
    blocks.block(ada, ben)

    assert problem(ask(ada, game)) == (409, "blocked")
    assert sitting(ask(ben, game).json()) == [("Ben", "taken"), ("Ada", "invited")]
    assert deliver(to=ada) == []
    assert problem(ask(ada, game)) == (409, "blocked")
