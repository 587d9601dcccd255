"""A game's table talk."""

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import examples
from games.api.base import PlayerView
from games.api.fields import RefusesUnknownKeys, Shape
from games.api.pagination import NewestFirst
from games.api.schema import refusals
from games.models import MAX_MESSAGE_LENGTH
from games.services.playing.access import find_game
from games.services.social import talk

MAX_ID = 2**63 - 1


class MessageSerializer(Shape):
    id = serializers.IntegerField(help_text="Later messages of a game have higher ids.")
    player = serializers.CharField(source="author.name")
    player_id = serializers.CharField(source="author.public_id")
    text = serializers.CharField(help_text="One line of plain text. Escape it to show it.")
    at = serializers.DateTimeField(source="created_at")


@extend_schema_serializer(examples=[examples.asking("A greeting", text="Good luck!")])
class NewMessageSerializer(RefusesUnknownKeys):
    text = serializers.CharField(max_length=MAX_MESSAGE_LENGTH)


class TalkFilterSerializer(Shape):
    after = serializers.IntegerField(
        default=0, min_value=0, max_value=MAX_ID, help_text="The last id that you have."
    )


class AsSaid(NewestFirst):
    ordering = "id"
    page_size = 200


class Talk(PlayerView):
    pagination_class = AsSaid

    @extend_schema(
        operation_id="list_messages",
        parameters=[TalkFilterSerializer],
        responses=MessageSerializer(many=True),
    )
    def get(self, request: Request, game_id: str) -> Response:
        """The table talk, oldest first. Only for those who sit at the table."""
        after = TalkFilterSerializer.read(request.query_params)["after"]
        lines = talk.lines(find_game(game_id, self.player), self.player).filter(pk__gt=after)
        return self.get_paginated_response(MessageSerializer(self.page(lines), many=True).data)

    @extend_schema(
        operation_id="say",
        request=NewMessageSerializer,
        responses={201: MessageSerializer, **refusals(s409="talk_closed")},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Say something to the table. A repeat within ten seconds returns the first message."""
        message = talk.say(game_id, self.player, NewMessageSerializer.read(request.data)["text"])
        return Response(MessageSerializer(message).data, status=201)
