"""Taking my data with me, and leaving."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import PlayerView
from games.api.fields import RefusesUnknownKeys
from games.services.identity import privacy, wards


class ErasureSerializer(RefusesUnknownKeys):
    name = serializers.CharField(help_text="The account's name, to show that this is meant.")


class Export(PlayerView):
    @extend_schema(operation_id="export_me", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Everything that is stored about me and my wards, but for secrets and hidden cards."""
        return Response(privacy.download(self.player))


class Erasure(PlayerView):
    @extend_schema(operation_id="erase_me", request=ErasureSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Erase my account and my wards for good. A bot finishes our games."""
        wards.require_own_account(self.player)
        privacy.erase_if_named(self.player, ErasureSerializer.read(request.data)["name"])
        return Response(status=204)


class WardErasure(PlayerView):
    @extend_schema(operation_id="erase_ward", request=ErasureSerializer, responses={204: None})
    def post(self, request: Request, player_id: str) -> Response:
        """Erase a ward for good. A bot finishes their games."""
        ward = wards.ward_in_good_standing(self.player, player_id)
        privacy.erase_if_named(ward, ErasureSerializer.read(request.data)["name"])
        return Response(status=204)
