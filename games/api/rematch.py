"""Playing again."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import PlayerView
from games.api.game_shapes import GameSerializer
from games.api.schema import refusals
from games.services.seating import rematch


class Rematch(PlayerView):
    @extend_schema(
        operation_id="rematch",
        request=None,
        responses={
            200: GameSerializer,
            **refusals(s409="no_rematch blocked seat_taken too_many_games"),
        },
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Ask for a rematch, or join the one that another player asked for. Returns that game."""
        return self.show(rematch.ask(game_id, self.player))
