"""My API tokens, and the other keys to my account."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import ApiToken
from games.api.base import PlayerView
from games.api.fields import RefusesUnknownKeys
from games.api.schema import refusals
from games.services.identity import credentials
from games.services.identity.seat_links import revoke_links


class TokenSerializer(RefusesUnknownKeys, serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at", "last_used_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


def present_new_token(token: ApiToken, secret: str) -> dict[str, Any]:
    return {**TokenSerializer(token).data, "token": secret}


class Tokens(PlayerView):
    @extend_schema(operation_id="list_tokens", responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """My tokens, without their secrets."""
        tokens = self.page(self.player.api_tokens.all())
        return self.get_paginated_response(TokenSerializer(tokens, many=True).data)

    @extend_schema(
        operation_id="create_token",
        request=TokenSerializer,
        responses={201: NewTokenSerializer, **refusals(s409="too_many_tokens")},
    )
    def post(self, request: Request) -> Response:
        """Make a token. Only its hash is stored."""
        name = TokenSerializer.read(request.data)["name"]
        return Response(present_new_token(*credentials.issue_token(self.player, name)), status=201)


class OneToken(PlayerView):
    @extend_schema(operation_id="revoke_token", responses={204: None})
    def delete(self, request: Request, token_id: str) -> Response:
        """Revoke a token at once."""
        credentials.revoke_token(self.player, token_id)
        return Response(status=204)


class SeatLinks(PlayerView):
    @extend_schema(operation_id="revoke_seat_links", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Revoke the links in all mail so far, my wards' too. Later mail has new ones."""
        revoke_links(self.player)
        return Response(status=204)


class Sessions(PlayerView):
    @extend_schema(operation_id="end_sessions", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Sign me out of every browser."""
        credentials.end_sessions(self.player)
        return Response(status=204)
