"""My name and preferences."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from games.api import examples
from games.api.base import PlayerView
from games.api.fields import RefusesUnknownKeys
from games.services.identity.preferences import PREFERENCES, change_preferences


class MeSerializer(RefusesUnknownKeys, serializers.ModelSerializer[User]):
    player_id = serializers.CharField(source="public_id", read_only=True)
    addresses = serializers.SerializerMethodField(help_text="A ward has none.")
    guardian = serializers.CharField(
        read_only=True, allow_null=True, help_text="Who gets my mail, if I have no address."
    )

    class Meta:
        model = User
        fields = ["player_id", "addresses", "guardian", *PREFERENCES]
        extra_kwargs: dict[str, dict[str, object]] = {"name": {"validators": []}}

    def get_addresses(self, player: User) -> list[str]:
        return [] if player.guardian_id else player.addresses()


class Me(PlayerView):
    @extend_schema(operation_id="get_me", responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Who I am and what I prefer."""
        return Response(MeSerializer(self.player).data)

    @extend_schema(
        operation_id="change_me",
        request=MeSerializer,
        responses=MeSerializer,
        examples=examples.PREFERENCES,
    )
    def patch(self, request: Request) -> Response:
        """Change my name, language, time zone, or when I get mail. Times of day are local."""
        change_preferences(self.player, **MeSerializer.read(request.data, partial=True))
        return self.get(request)
