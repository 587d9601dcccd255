from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import examples
from games.api.base import PlayerView
from games.api.fields import Shape, actions_field
from games.api.schema import refusals
from games.services.playing.access import find_game, require_seat
from games.services.playing.hints import hint


@extend_schema_serializer(
    examples=[examples.answering("Lay and draw", version=14, actions=["play G1", "draw"])]
)
class HintSerializer(Shape):
    """Ready to be posted to `moves/`."""

    version = serializers.IntegerField()
    actions = actions_field()


class Hint(PlayerView):
    @extend_schema(
        operation_id="get_hint",
        responses={
            200: HintSerializer,
            **refusals(
                s403="forbidden rated_game", s409="game_not_active not_your_turn game_broken"
            ),
        },
    )
    def get(self, request: Request, game_id: str) -> Response:
        """What the strong bot would do next in your place. Only in unrated games."""
        game = find_game(game_id, self.player)
        actions = hint(game, require_seat(game, self.player))
        return Response({"version": game.version, "actions": [str(action) for action in actions]})
