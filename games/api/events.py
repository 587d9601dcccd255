"""The feed of events."""

from django.conf import settings
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import examples
from games.api.base import PlayerView
from games.api.fields import Shape
from games.models import FEED_KINDS, EventKind
from games.services.notifying import feed

PAGE_SIZE = 200
EVENT_TYPES = [kind.value for kind in (*FEED_KINDS, EventKind.PING)]


class EventDataSerializer(Shape):
    game = serializers.CharField(allow_null=True)
    seat = serializers.IntegerField(allow_null=True, help_text="Yours.")
    turn = serializers.IntegerField(allow_null=True, help_text="The turn then under way.")


class EventSerializer(Shape):
    """Also the body of a webhook."""

    type = serializers.ChoiceField(EVENT_TYPES)
    timestamp = serializers.DateTimeField()
    data = EventDataSerializer()  # type: ignore[assignment]


@extend_schema_serializer(examples=[examples.FEED])
class FeedSerializer(Shape):
    results = EventSerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text="Set if more is waiting already.")
    cursor = serializers.CharField(help_text="Pass it as `after` next time.")


class FeedFilterSerializer(Shape):
    after = serializers.RegexField(r"^[0-9]{1,18}$", default="0", help_text="The last `cursor`.")


class Events(PlayerView):
    pagination_class = None

    @extend_schema(
        operation_id="list_events", parameters=[FeedFilterSerializer], responses=FeedSerializer
    )
    def get(self, request: Request) -> Response:
        """What has happened in all my games, oldest first. No event is ever skipped."""
        after = int(FeedFilterSerializer.read(request.query_params)["after"])
        found = feed.events_after(self.player, after, PAGE_SIZE + 1)
        page = found[:PAGE_SIZE]
        cursor = str(page[-1].position if page else after)
        more = f"{settings.MADN_BASE_URL}{request.path}?after={cursor}"
        return Response(
            {
                "results": [feed.describe(event) for event in page],
                "next": more if len(found) > PAGE_SIZE else None,
                "cursor": cursor,
            }
        )
