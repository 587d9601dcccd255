"""The requests that make and fill a game."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from accounts.names import validate_name
from accounts.zones import validate_time_zone
from games.api import examples
from games.api.fields import RefusesUnknownKeys, Shape, enum_field
from games.api.game_shapes import RulesSerializer
from games.bots.roster import Bot
from games.engine.chance import SALT_PATTERN
from games.engine.table import MAX_PLAYERS
from games.models import DEFAULT_TURN_SECONDS, MAX_TURN_SECONDS, Game
from games.services.seating.invitees import Invitee
from games.services.seating.offers import OpenSeat, Opponent, player_named


@extend_schema_serializer(examples=examples.OPPONENTS)
class OpponentSerializer(RefusesUnknownKeys):
    """Exactly one of `player`, `email`, `bot` and `open`."""

    player = serializers.CharField(required=False, max_length=100, help_text="Invite by name.")
    email = serializers.EmailField(
        required=False, max_length=254, help_text="Invite anybody, with or without an account."
    )
    name = serializers.CharField(
        required=False, validators=[validate_name], help_text="With `email`: for a new account."
    )
    language = serializers.ChoiceField(
        settings.LANGUAGES, required=False, help_text="With `email`. Yours, if left out."
    )
    time_zone = serializers.CharField(
        required=False,
        validators=[validate_time_zone],
        help_text="With `email`. Yours, if left out.",
    )
    bot = enum_field(Bot, required=False)
    open = serializers.BooleanField(required=False, help_text="Let anybody take the seat.")

    def validate(self, attrs: dict[str, Any]) -> Opponent:
        if "email" in attrs and not attrs.keys() & {"player", "bot", "open"}:
            return Invitee(attrs.pop("email"), **attrs)
        match list(attrs.items()):
            case [("player", name)]:
                return player_named(name)
            case [("bot", bot)]:
                return Bot(bot)
            case [("open", True)]:
                return OpenSeat()
        raise serializers.ValidationError(
            _('Give exactly one of "player", "email", "bot" or "open": true.')
        )


@extend_schema_serializer(examples=examples.NEW_GAMES)
class NewGameSerializer(RefusesUnknownKeys):
    opponents = serializers.ListField(
        child=OpponentSerializer(), min_length=1, max_length=MAX_PLAYERS - 1
    )
    rules = RulesSerializer(required=False)
    turn_seconds = serializers.IntegerField(
        default=DEFAULT_TURN_SECONDS, min_value=1, max_value=MAX_TURN_SECONDS
    )
    skip_weekends = serializers.BooleanField(
        default=False, help_text="Stop the clocks on Saturday and Sunday, in your time zone."
    )
    public = serializers.BooleanField(default=False, help_text="Let anybody watch.")


@extend_schema_serializer(examples=[examples.asking("With a share in the shuffle", salt="x7")])
class JoinSerializer(RefusesUnknownKeys):
    salt = serializers.RegexField(
        SALT_PATTERN, default="", allow_blank=True, help_text="Your share in the shuffle."
    )


class GameFilterSerializer(Shape):
    turn = serializers.ChoiceField(["mine"], required=False)
    status = enum_field(Game.Status, required=False)
