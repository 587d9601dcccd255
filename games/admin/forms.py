"""The forms of the moderators' actions. A form's fields are its service's arguments."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.names import MAX_NAME_LENGTH, validate_name
from games.models import DAY, HOUR, MAX_GROUP_NAME_LENGTH, MAX_REASON_LENGTH, Game, Seat
from games.services.moderation import games
from games.wording.names import seat_name
from games.wording.times import word_duration


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        help_text=gettext_lazy(
            "It stays in the audit log for good, so leave out addresses and other private things."
        ),
        max_length=MAX_REASON_LENGTH,
        widget=forms.Textarea({"rows": 4, "autofocus": True}),
    )

    def __init__(self, row: Any, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        self.fields = self.own_fields(row) | self.fields

    def own_fields(self, row: Any) -> dict[str, forms.Field]:
        return {}


class ExtendForm(ReasonForm):
    def own_fields(self, row: Game) -> dict[str, forms.Field]:
        return {
            "turn": forms.IntegerField(initial=row.turn_number, widget=forms.HiddenInput),
            "duration": _durations(
                _("More time"), HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY
            ),
        }


class SuspendForm(ReasonForm):
    def own_fields(self, row: Any) -> dict[str, forms.Field]:
        spans = (DAY, 3 * DAY, 7 * DAY, 14 * DAY, 28 * DAY, 365 * DAY)
        return {"duration": _durations(_("How long"), *spans, endless=_("for good"))}


class RenameForm(ReasonForm):
    def own_fields(self, row: Any) -> dict[str, forms.Field]:
        name = forms.CharField(
            label=_("New name"), max_length=MAX_NAME_LENGTH, validators=[validate_name]
        )
        return {"name": name}


class RenameGroupForm(ReasonForm):
    def own_fields(self, row: Any) -> dict[str, forms.Field]:
        return {"name": forms.CharField(label=_("New name"), max_length=MAX_GROUP_NAME_LENGTH)}


class SeatBotForm(ReasonForm):
    def own_fields(self, row: Game) -> dict[str, forms.Field]:
        return {"number": _seats(games.replaceable_seats(row))}


class UnseatBotForm(ReasonForm):
    def own_fields(self, row: Game) -> dict[str, forms.Field]:
        return {"number": _seats(games.replaced_seats(row))}


def _durations(label: str, *seconds: int, endless: str = "") -> forms.Field:
    choices = [(span, word_duration(span)) for span in seconds]
    if endless:
        choices.append((0, endless))
    return _one_of(label, choices, lambda span: timedelta(seconds=int(span)) or None)


def _seats(seats: list[Seat]) -> forms.Field:
    return _one_of(_("Whose seat"), [(seat.number, seat_name(seat)) for seat in seats], int)


def _one_of(
    label: str, choices: list[tuple[int, str]], coerce: Callable[[str], object]
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=coerce, widget=forms.RadioSelect
    )
