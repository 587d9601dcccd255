"""What the API's views share."""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from games.api.authentication import player_of
from games.api.presenting import present_game
from games.models import Game


class ReadsChunkedBodies(APIView):
    """Django takes a body of unknown length for an empty one, and many clients send such."""

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        if "Transfer-Encoding" in request.headers:
            body = request.META["wsgi.input"].read(settings.MADN_MAX_REQUEST_BYTES + 1)
            request.META["CONTENT_LENGTH"] = str(len(body))
            request._stream = BytesIO(body)
        return super().initialize_request(request, *args, **kwargs)


class PlayerView(ReadsChunkedBodies, GenericAPIView[Any]):
    """A route that needs a token."""

    @property
    def player(self) -> User:
        return player_of(self.request)

    def show(self, game: Game, status: int = 200) -> Response:
        return Response(present_game(game, self.player), status)

    def show_page(self, games: QuerySet[Game]) -> Response:
        return self.get_paginated_response([present_game(g, self.player) for g in self.page(games)])

    def page(self, rows: QuerySet[Any]) -> list[Any]:
        return list(self.paginate_queryset(rows) or ())

    def finalize_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().finalize_response(*args, **kwargs)
        response["Cache-Control"] = "private, no-cache"
        return response
