"""Drawing a card in a mail. Its colour also shows as a shape and as a word."""

from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine.cards import Colour
from games.picture import Face
from games.wording.names import colour_name

register = template.Library()

_SHAPES = {Colour.RED: "♥", Colour.YELLOW: "★", Colour.GREEN: "♣", Colour.BLUE: "◆"}
_NOT_AS_EMOJI = "\N{VARIATION SELECTOR-15}"


@register.filter
def shape(face: Face) -> str:
    return _SHAPES[face.card.colour] + _NOT_AS_EMOJI if face.card.colour else ""


@register.filter
def cell(face: Face) -> str:
    return _cell(face, get_language())


@cache
def _cell(face: Face, language: str) -> str:
    """Cached, since a mail shows some twenty cards and there are few different ones."""
    caption = colour_name(face.card.colour) if face.card.colour else _("super")
    return render_to_string("mail/elements/card.html", {"face": face, "caption": caption})
