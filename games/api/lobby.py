"""Making, finding and filling games."""

from django.db.models import Q
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import PlayerView
from games.api.game_shapes import GameSerializer
from games.api.lobby_shapes import (
    GameFilterSerializer,
    JoinSerializer,
    NewGameSerializer,
    OpponentSerializer,
)
from games.api.schema import refusals
from games.engine.table import ColourLimit, Rules
from games.models import Game
from games.services.errors import Invalid
from games.services.seating import invitees, lobby, new_games

MAX_KEY_LENGTH = 255


class Games(PlayerView):
    @extend_schema(
        operation_id="list_games",
        parameters=[GameFilterSerializer],
        responses=GameSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """My games and invitations, newest first."""
        wanted = GameFilterSerializer.read(request.query_params)
        select = Game.objects.on_turn_of if "turn" in wanted else Game.objects.of
        games = select(self.player)
        by_address = invitees.waiting_for(self.player).values("seat__game")
        if "turn" not in wanted and by_address.exists():
            games = Game.objects.filter(Q(pk__in=games) | Q(pk__in=by_address))
        if "status" in wanted:
            games = games.filter(status=wanted["status"])
        return self.show_page(games.with_seats())

    @extend_schema(
        operation_id="create_game",
        parameters=[
            OpenApiParameter(
                "Idempotency-Key",
                location=OpenApiParameter.HEADER,
                description="Any text of your choice. A retry with it returns the same game.",
            )
        ],
        request=NewGameSerializer,
        responses={201: GameSerializer, **refusals(s409="blocked key_reused too_many_games")},
    )
    def post(self, request: Request) -> Response:
        """Make a game. You are seat 1, and the cards are dealt as soon as every seat is filled."""
        key = request.headers.get("Idempotency-Key", "")
        if len(key) > MAX_KEY_LENGTH:
            raise Invalid(_("An Idempotency-Key has at most 255 characters."))
        wanted = NewGameSerializer.read(request.data)
        rules = Rules()
        if chosen := wanted.get("rules"):
            rules = Rules(chosen["play_on"], ColourLimit(chosen["colour_limit"]))
        terms = new_games.Terms(
            rules, wanted["turn_seconds"], wanted["skip_weekends"], wanted["public"]
        )
        game = new_games.create_game(self.player, wanted["opponents"], terms, key)
        response = self.show(game, status=201)
        response["Location"] = f"{request.path}{game.pk}/"
        return response


class OpenGames(PlayerView):
    @extend_schema(
        operation_id="list_open_games", tags=["games"], responses=GameSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """The games that wait with an open seat, newest first."""
        return self.show_page(Game.objects.open_to_join().without_blocks(self.player).with_seats())


class Join(PlayerView):
    @extend_schema(
        operation_id="join_game",
        request=JoinSerializer,
        responses={
            200: GameSerializer,
            **refusals(s409="game_not_waiting no_open_seat too_many_games"),
        },
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Accept an invitation or take an open seat. Repeating it is harmless."""
        salt = JoinSerializer.read(request.data)["salt"]
        return self.show(lobby.join(game_id, self.player, salt))


class Decline(PlayerView):
    @extend_schema(
        operation_id="decline_game",
        request=None,
        responses={200: GameSerializer, **refusals(s409="game_not_waiting")},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Turn an invitation down, or leave before the deal. The game keeps waiting."""
        return self.show(lobby.decline(game_id, self.player))


class Cancel(PlayerView):
    @extend_schema(
        operation_id="cancel_game",
        request=None,
        responses={200: GameSerializer, **refusals(s409="game_not_waiting")},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Call off a game of your own before the deal."""
        return self.show(lobby.cancel(game_id, self.player))


class Reassign(PlayerView):
    @extend_schema(
        operation_id="reassign_seat",
        request=OpponentSerializer,
        responses={200: GameSerializer, **refusals(s409="blocked game_not_waiting seat_taken")},
    )
    def put(self, request: Request, game_id: str, seat: int) -> Response:
        """Give an open, unanswered or declined seat of your own game to somebody else."""
        opponent = OpponentSerializer.read(request.data)
        return self.show(lobby.reassign(game_id, self.player, seat, opponent))
