"""The JSON of a game, its log and its record, as the OpenAPI document describes them."""

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games.api import examples
from games.api.fields import RefusesUnknownKeys, Shape, actions_field, cards_field, enum_field
from games.bots.roster import Bot
from games.engine.cards import Card
from games.engine.table import ColourLimit, Ending, Phase
from games.models import Game, Pause, Seat, Via


class RulesSerializer(RefusesUnknownKeys):
    play_on = serializers.BooleanField(default=False, help_text="Play on for places.")
    colour_limit = enum_field(ColourLimit, default=ColourLimit.PLAYER.value)


class PauseSerializer(Shape):
    reason = enum_field(Pause.Reason)
    until = serializers.DateTimeField()


class TurnSerializer(Shape):
    number = serializers.IntegerField()
    seat = serializers.IntegerField()
    phase = enum_field(Phase)
    draws_left = serializers.IntegerField()
    deadline = serializers.DateTimeField()
    pause = PauseSerializer(allow_null=True, help_text="Set while this turn's clock stands still.")


class RowSerializer(Shape):
    cards = cards_field()
    blocker = enum_field(Card, allow_null=True)


class SeatSerializer(Shape):
    seat = serializers.IntegerField()
    status = enum_field(Seat.Status)
    player = serializers.CharField(allow_null=True)
    player_id = serializers.CharField(allow_null=True, help_text="Stays when the name changes.")
    player_is_bot = serializers.BooleanField(help_text="The account is marked as a program.")
    unreachable = serializers.BooleanField(help_text="Mail to this player comes back.")
    bot = enum_field(Bot, allow_null=True, help_text="The bot that plays this seat now.")
    stand_in = serializers.BooleanField(help_text="Whether that bot plays for a person.")
    hand_size = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)
    rows = serializers.DictField(child=RowSerializer(), help_text="By colour: R, Y, G or B.")


class YouSerializer(Shape):
    seat = serializers.IntegerField()
    hand = cards_field()
    legal_actions = actions_field(help_text="Empty out of turn. `resign` is never listed.")
    legal_lays = serializers.ListField(
        child=actions_field(), help_text="Every whole lay still possible, of one or two actions."
    )


@extend_schema_serializer(examples=[examples.GAME])
class GameSerializer(Shape):
    id = serializers.CharField()
    status = enum_field(Game.Status)
    version = serializers.IntegerField(help_text="The number of actions in the log.")
    rules = RulesSerializer()
    turn_seconds = serializers.IntegerField()
    skip_weekends = serializers.BooleanField()
    public = serializers.BooleanField()
    rated = serializers.BooleanField(help_text="Settled at the deal: only people play.")
    commitment = serializers.CharField(help_text="SHA-256 of the secret behind all shuffles.")
    created_at = serializers.DateTimeField()
    turn = TurnSerializer(allow_null=True)
    seats = SeatSerializer(many=True)
    stock_size = serializers.IntegerField()
    aside_size = serializers.IntegerField()
    discard = cards_field(help_text="Top last.")
    ending = enum_field(Ending, allow_null=True)
    you = YouSerializer(allow_null=True, help_text="Null for a spectator.")


@extend_schema_serializer(examples=[examples.LOG_ENTRY])
class LogEntrySerializer(Shape):
    number = serializers.IntegerField(help_text="From 1; the game's version after this action.")
    seat = serializers.IntegerField()
    action = serializers.CharField()
    card = enum_field(Card, allow_null=True, help_text="The card drawn or taken, if you may know.")
    via = enum_field(Via)
    at = serializers.DateTimeField()


class RecordedMoveSerializer(Shape):
    seat = serializers.IntegerField()
    action = serializers.CharField()


@extend_schema_serializer(examples=[examples.RECORD])
class RecordSerializer(Shape):
    format = serializers.CharField()
    rules_version = serializers.IntegerField()
    rules = RulesSerializer()
    players = serializers.ListField(child=serializers.CharField())
    commitment = serializers.CharField()
    secret = serializers.CharField()
    salts = serializers.ListField(child=serializers.CharField(allow_blank=True))
    moves = RecordedMoveSerializer(many=True)
    ending = serializers.CharField(help_text="`row`, `resignation`, `stalemate` or `aborted`.")
    places = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
