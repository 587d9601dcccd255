"""What the API's serializers share."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.addresses import MAX_ADDRESS_LENGTH, validate_address
from games.engine.cards import Card


class JsonSerializer(serializers.Serializer[Any]):
    """JSON that belongs to no single model."""

    @classmethod
    def read(cls, data: Any, *, partial: bool = False) -> Any:
        """Return the validated data, or raise."""
        serializer = cls(data=data, partial=partial)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


class StrictSerializer(JsonSerializer):
    """A misspelt key is an error, so that nothing the client asked for is silently dropped."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := data.keys() - self.fields.keys()):
            message = _("There is no such field.")
            raise serializers.ValidationError({key: [message] for key in sorted(unknown)})
        return super().to_internal_value(data)


def enum_field(values: Any, **kwargs: Any) -> serializers.ChoiceField:
    choices = [(member.value, getattr(member, "label", member.value)) for member in values]
    return serializers.ChoiceField(choices, **kwargs)


def cards_field(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=enum_field(Card), **kwargs)


def actions_field(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **kwargs)


class AddressField(serializers.EmailField):
    def __init__(self, *, keep_case: bool = False, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_ADDRESS_LENGTH, **kwargs)
        self.keep_case = keep_case

    def run_validation(self, *args: Any) -> str:
        address = str(super().run_validation(*args))
        validate_address(address)
        return address if self.keep_case else address.lower()
