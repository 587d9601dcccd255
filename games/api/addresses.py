"""My mail addresses."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.clients import client_of
from accounts.models import User
from accounts.models.code import CODE_LIFETIME
from games.api.base import PlayerView
from games.api.schema import refusals
from games.api.serializers import AddressField, JsonSerializer, StrictSerializer
from games.services.identity import own_addresses
from games.services.notifying import addresses


class CodeSentSerializer(JsonSerializer):
    expires_in = serializers.IntegerField(help_text="For how many seconds the code works.")


class WhichAddressSerializer(StrictSerializer):
    email = AddressField()


class AddressCodeSerializer(WhichAddressSerializer):
    code = serializers.CharField(max_length=40)


class AddressSerializer(JsonSerializer):
    email = serializers.EmailField()
    primary = serializers.BooleanField(help_text="Mail goes here, unless it has bounced.")
    bounced = serializers.BooleanField(help_text="Confirm it again to turn mail to it back on.")


class AddressesSerializer(JsonSerializer):
    results = AddressSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class AddressView(PlayerView):
    """An address is named in the body, since paths end up in logs."""

    def show_addresses(self) -> Response:
        bounced = {bounce.address for bounce in addresses.bounces_of(self.player)}
        results = [
            {"email": own.email, "primary": own.primary, "bounced": own.email in bounced}
            for own in own_addresses.addresses_of(self.player)
        ]
        return Response({"results": results, "next": None})

    def send_code(self, holder: User) -> Response:
        address = WhichAddressSerializer.read(self.request.data)["email"]
        own_addresses.send_code(holder, address, client_of(self.request), by=self.player)
        return Response({"expires_in": CODE_LIFETIME.seconds}, status=202)

    def confirm(self, holder: User) -> None:
        asked = AddressCodeSerializer.read(self.request.data)
        own_addresses.confirm(
            holder, asked["email"], asked["code"], client_of(self.request), by=self.player
        )


class Addresses(AddressView):
    @extend_schema(operation_id="list_addresses", responses=AddressesSerializer)
    def get(self, request: Request) -> Response:
        """My confirmed addresses. I can sign in with each, and answer mail from each."""
        return self.show_addresses()

    @extend_schema(
        operation_id="add_address",
        request=WhichAddressSerializer,
        responses={202: CodeSentSerializer, **refusals(s409="too_many_addresses")},
    )
    def post(self, request: Request) -> Response:
        """Mail a code to a new address, or to one of mine that has bounced."""
        return self.send_code(self.player)


class ConfirmAddress(AddressView):
    @extend_schema(
        operation_id="confirm_address",
        request=AddressCodeSerializer,
        responses={
            200: AddressesSerializer,
            **refusals(s400="invalid wrong_code", s409="address_taken too_many_addresses"),
        },
    )
    def post(self, request: Request) -> Response:
        """Add the address. Turns whose mail did not arrive are sent again."""
        self.confirm(self.player)
        return self.show_addresses()


class PrimaryAddress(AddressView):
    @extend_schema(
        operation_id="choose_primary_address",
        request=WhichAddressSerializer,
        responses={200: AddressesSerializer, **refusals(s404="not_found")},
    )
    def post(self, request: Request) -> Response:
        """Choose the address that gets my mail."""
        own_addresses.make_primary(self.player, WhichAddressSerializer.read(request.data)["email"])
        return self.show_addresses()


class RemoveAddress(AddressView):
    @extend_schema(
        operation_id="remove_address",
        request=WhichAddressSerializer,
        responses={200: AddressesSerializer, **refusals(s404="not_found", s409="last_address")},
    )
    def post(self, request: Request) -> Response:
        """Remove an address. The seat links in all mail so far stop working."""
        own_addresses.remove(self.player, WhichAddressSerializer.read(request.data)["email"])
        return self.show_addresses()
