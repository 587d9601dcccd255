from functools import partial
from importlib import import_module

from django.apps import apps

from games.bots.roster import Bot
from games.engine.table import Rules
from games.models import Game, Rating
from games.services.identity import privacy
from games.services.seating import lobby, new_games, rematch
from games.services.social import blocks
from tests.api.client import Api, problem
from tests.mail.sent import deliver
from tests.social.endings import drawn, finished
from tests.tables import at_once, events, fresh, move, start_game
from tests.web.pages import follow_link, table_of


def ask(player, game):
    return Api(player).post(f"games/{game.pk}/rematch/")


def sitting(answer):
    return [(seat["player"] or seat["bot"], seat["status"]) for seat in answer["seats"]]


def links(player, game):
    answer = Api(player).get(f"games/{game.pk}/").json()
    return answer["rematch_of"], answer["rematch"]


def test_a_game_and_its_rematch_name_each_other(ada, ben):
    game = finished(ada, ben)
    assert links(ben, game) == (None, None)

    assert ask(ada, game).json()["rematch_of"] == game.pk
    sequel = rematch.ask(game.pk, ben)

    assert (links(ben, game), links(ben, sequel)) == ((None, sequel.pk), (game.pk, None))
    listed = Api(ben).get("games/").json()["results"]
    assert [(g["rematch_of"], g["rematch"]) for g in listed] == [(game.pk, None), (None, sequel.pk)]
    assert table_of(game, ben).links["See the rematch"] == f"/games/{sequel.pk}/"
    assert table_of(sequel, ben).links["See the game before"] == f"/games/{game.pk}/"
    assert sequel.pk not in follow_link(game.seat(2)).html


def test_a_rematch_that_was_called_off_is_none(ada, ben):
    game = finished(ada, ben)
    sequel = lobby.cancel(rematch.ask(game.pk, ada).pk, ada)
    assert links(ada, game) == links(ada, sequel) == (None, None)


def test_strangers_are_led_only_to_public_games(ada, ben, lena):
    game, public = finished(ada, ben), finished(ada, ben, public=True)
    sequel = lobby.reassign(rematch.ask(game.pk, ada).pk, ada, 2, lena)
    public_sequel = rematch.ask(public.pk, ada)

    assert (links(ben, game), links(lena, sequel)) == ((None, None), (game.pk, None))
    assert Api(lena).get(f"games/{game.pk}/").status_code == 404
    assert game.pk not in table_of(sequel, lena).html
    assert links(lena, public) == (None, public_sequel.pk)
    assert links(lena, public_sequel) == (public.pk, None)


def test_the_migration_catches_up_on_rematches_and_draws(ada, ben):
    migration = import_module("games.migrations.0008_draws_and_rematches")
    finished(ada, ben)
    game = drawn(ada, ben)
    sequel = rematch.ask(game.pk, ada)
    Game.objects.update(prequel=None)
    Rating.objects.update(draws=0)

    migration.name_prequels(apps, None)
    migration.count_draws(apps, None)

    assert links(ben, sequel) == (game.pk, None)
    assert list(Rating.objects.values_list("games", "draws")) == [(2, 1), (2, 1)]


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
