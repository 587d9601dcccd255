"""The written-out statements give what the ORM gives."""

from datetime import time

from accounts.models import ApiToken, User
from games.bots.roster import Bot
from games.models import Game, statements
from tests.tables import move, start_game


def values(instance):
    """Return each field's value with its type, since 1 == True."""
    stored = (getattr(instance, field.attname) for field in instance._meta.fields)
    return [(value, type(value)) for value in stored]


def test_a_game_with_its_seats_and_their_owners(ada, ben):
    User.objects.filter(pk=ben.pk).update(quiet_from=time(22, 30), quiet_until=time(7))
    key = move(start_game(ada, ben, Bot.EASY), ada, "draw").pk

    game, expected = Game.load(key), Game.objects.get(pk=key)

    assert values(game) == values(expected)
    assert [*map(values, game.seat_list)] == [*map(values, expected.seat_list)]
    first, second, bot = game.seat_list
    assert values(first.owner) == values(User.objects.get(pk=ada.pk))
    assert values(second.owner) == values(User.objects.get(pk=ben.pk))
    assert bot.owner is None
    assert bot.game is game


def test_a_token_with_its_user(ada):
    issued, _ = ApiToken.objects.issue(ada, "laptop")
    token = statements.token_with_user(issued.digest)
    assert values(token) == values(ApiToken.objects.get())
    assert values(token.user) == values(User.objects.get(pk=ada.pk))


def test_what_is_missing_is_none(db):
    assert Game.load("' OR ''='") is None
    assert statements.token_with_user("%s") is None
