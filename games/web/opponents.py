"""Choosing who sits in a seat."""

from typing import Any

from django import forms
from django.core.validators import validate_email
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.bots.roster import Bot
from games.services.seating.invitees import Invitee
from games.services.seating.offers import OpenSeat, Opponent, player_named
from games.wording.players import bot_name

FRIEND, OPEN = "friend", "open"


class OpponentWidget(forms.MultiWidget):
    template_name = "web/opponent_widget.html"

    def decompress(self, value: str | None) -> list[str | None]:
        return [value, None]


class OpponentField(forms.MultiValueField):
    """A kind of opponent and, for a friend, their name or address."""

    def __init__(self, *, required: bool = True, **kwargs: Any) -> None:
        kinds = [(FRIEND, _("A friend")), (OPEN, _("Open seat"))]
        choices = [*kinds, *((bot.value, bot_name(bot)) for bot in Bot)]
        kind = forms.ChoiceField(choices=choices if required else [("", _("Nobody")), *choices])
        friend = forms.CharField(max_length=254, required=False)
        kind.required = False
        kind.widget.attrs["aria-label"] = kwargs["label"]
        hint = _("Name or mail address")
        friend.widget.attrs |= {"aria-label": hint, "placeholder": hint, "autocapitalize": "off"}
        super().__init__(
            [kind, friend],
            widget=OpponentWidget({"kind": kind.widget, "friend": friend.widget}),
            required=required,
            require_all_fields=False,
            **kwargs,
        )

    def compress(self, data_list: list[str]) -> Opponent | None:
        kind, friend = data_list or ("", "")
        if kind == FRIEND:
            return _friend(friend)
        if kind == OPEN:
            return OpenSeat()
        if not kind and self.required:
            raise forms.ValidationError(self.error_messages["required"])
        return Bot(kind) if kind else None


def _friend(text: str) -> User | Invitee:
    if not text:
        raise forms.ValidationError(_("Give your friend’s name here, or their mail address."))
    if "@" in text:
        validate_email(text)
        return Invitee(text)
    return player_named(text)
