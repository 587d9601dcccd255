"""What became of a player's mail."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import PlayerView
from games.api.fields import Shape, enum_field
from games.api.pagination import LastQueuedFirst
from games.api.presenting import Json
from games.models import Delivery, EventKind
from games.services.notifying import addresses
from games.wording.times import as_rfc3339


class MailSerializer(Shape):
    kind = enum_field(EventKind)
    game = serializers.CharField(allow_null=True)
    address = serializers.CharField(allow_null=True, help_text="Where it went.")
    fate = enum_field(Delivery.Fate, help_text="`superseded`: it no longer held, and was not sent.")
    detail = serializers.CharField(help_text="Why it failed, bounced or is being tried again.")
    created_at = serializers.DateTimeField()
    due_at = serializers.DateTimeField(allow_null=True, help_text="The next attempt.")
    settled_at = serializers.DateTimeField(allow_null=True)


class MyMail(PlayerView):
    pagination_class = LastQueuedFirst

    @extend_schema(operation_id="list_my_mail", responses=MailSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The mails to me and what became of each, newest first."""
        mails = self.page(addresses.mail_to(self.player))
        # A ward's mail goes to the guardian, whose address is not the ward's to see.
        hidden = {"address": None, "detail": ""} if self.player.guardian_id else {}
        return self.get_paginated_response([_present(mail) | hidden for mail in mails])


def _present(mail: Delivery) -> Json:
    return {
        "kind": mail.event.kind,
        "game": mail.event.game_id,
        "address": mail.address or None,
        "fate": mail.fate,
        "detail": _(mail.detail),
        "created_at": as_rfc3339(mail.event.created_at),
        "due_at": mail.due_at and as_rfc3339(mail.due_at),
        "settled_at": mail.settled_at and as_rfc3339(mail.settled_at),
    }
