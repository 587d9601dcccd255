"""Being away."""

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import examples
from games.api.base import PlayerView
from games.api.fields import RefusesUnknownKeys, Shape
from games.api.schema import refusals
from games.services.timekeeping import vacations
from games.wording.times import as_rfc3339


@extend_schema_serializer(
    examples=[examples.answering("Away", until="2027-01-15T12:00:00Z", seconds_left=1728000)]
)
class VacationSerializer(Shape):
    until = serializers.DateTimeField(allow_null=True, help_text="Null while I am not away.")
    seconds_left = serializers.IntegerField(help_text="Of this calendar year's budget.")


@extend_schema_serializer(examples=[examples.asking("Ten days", until="2027-01-15T12:00:00Z")])
class NewVacationSerializer(RefusesUnknownKeys):
    until = serializers.DateTimeField()


class Vacation(PlayerView):
    @extend_schema(operation_id="get_vacation", responses=VacationSerializer)
    def get(self, request: Request) -> Response:
        """Until when I am away, and how much vacation I have left."""
        vacation = vacations.current_vacation(self.player)
        return Response(
            {
                "until": vacation and as_rfc3339(vacation.ends_at),
                "seconds_left": int(vacations.budget_left(self.player).total_seconds()),
            }
        )

    @extend_schema(
        operation_id="go_on_vacation",
        request=NewVacationSerializer,
        responses={200: VacationSerializer, **refusals(s409="vacation_budget")},
    )
    def put(self, request: Request) -> Response:
        """Stop my clocks from now until then, or move the end of my vacation."""
        vacations.go_on_vacation(self.player, NewVacationSerializer.read(request.data)["until"])
        return self.get(request)

    @extend_schema(operation_id="end_vacation", responses={200: VacationSerializer})
    def delete(self, request: Request) -> Response:
        """Come back now. The unused time returns to my budget."""
        vacations.end_vacation(self.player)
        return self.get(request)
