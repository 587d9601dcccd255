"""My API tokens."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import ApiToken
from games.api.base import PlayerView
from games.api.fields import RefusesUnknownKeys
from games.services.errors import NotFound


class TokenSerializer(RefusesUnknownKeys, serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at", "last_used_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class Tokens(PlayerView):
    @extend_schema(operation_id="list_tokens", responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """My tokens, without their secrets."""
        tokens = self.page(self.player.api_tokens.all())
        return self.get_paginated_response(TokenSerializer(tokens, many=True).data)

    @extend_schema(
        operation_id="create_token", request=TokenSerializer, responses={201: NewTokenSerializer}
    )
    def post(self, request: Request) -> Response:
        """Make a token. Only its hash is stored."""
        name = TokenSerializer.read(request.data)["name"]
        token, secret = ApiToken.objects.issue(self.player, name)
        return Response({**TokenSerializer(token).data, "token": secret}, status=201)


class OneToken(PlayerView):
    @extend_schema(operation_id="revoke_token", responses={204: None})
    def delete(self, request: Request, token_id: str) -> Response:
        """Revoke a token at once."""
        deleted, _by_model = self.player.api_tokens.filter(pk=token_id).delete()
        if not deleted:
            raise NotFound(_("There is no such token."))
        return Response(status=204)
