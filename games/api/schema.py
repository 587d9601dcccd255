"""What the OpenAPI document says of all routes: the token and the errors."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers

from games.api.problems import MEDIA_TYPE
from games.api.serializers import JsonSerializer, actions_field, enum_field
from games.engine.refusals import Reason


class FaultSerializer(JsonSerializer):
    field = serializers.CharField(help_text="A path such as `opponents.0.bot`, or empty.")
    detail = serializers.CharField()


class ProblemSerializer(JsonSerializer):
    """An error after RFC 9457."""

    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable: for programs.")
    detail = serializers.CharField(help_text="A sentence for the player.")
    index = serializers.IntegerField(required=False, help_text="The refused action, from 0.")
    rule = enum_field(Reason, required=False, help_text="The rule that refused it.")
    legal_actions = actions_field(required=False, help_text="What was legal at that point.")

    def get_fields(self) -> dict[str, Any]:
        # As an attribute, this name would hide the serializer's own `errors`.
        return super().get_fields() | {"errors": FaultSerializer(many=True, required=False)}


def refusals(**codes_by_status: str) -> dict[Any, OpenApiResponse]:
    """Describe a route's own errors, as in `refusals(s409="no_record")`."""
    return {
        (int(status[1:]), MEDIA_TYPE): OpenApiResponse(
            ProblemSerializer, ", ".join(f"`{code}`" for code in codes.split())
        )
        for status, codes in codes_by_status.items()
    }


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        common = {"s400": "invalid", "s429": "throttled", "s503": "unavailable"}
        if self.view.authentication_classes:
            common |= {"s401": "not_authenticated", "s403": "forbidden"}
        if "{" in self.path:
            common["s404"] = "not_found"
        if "requestBody" in operation:
            common["s413"] = "too_large"
        for (status, media_type), response in refusals(**common).items():
            described = self._get_response_for_code(response, str(status), [media_type])  # type: ignore[no-untyped-call]
            operation["responses"].setdefault(str(status), described)
        operation["responses"] = dict(sorted(operation["responses"].items()))
        return operation

    def _map_serializer_field(self, field: Any, *args: Any, **kwargs: Any) -> Any:
        schema = super()._map_serializer_field(field, *args, **kwargs)  # type: ignore[no-untyped-call]
        if isinstance(field, serializers.TimeField):
            # The format "time" would promise a UTC offset, and these are local times of day.
            del schema["format"]
            schema["pattern"] = r"^\d\d:\d\d"
        return schema


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "games.api.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
