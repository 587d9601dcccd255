"""What a player may be called, and when two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_NAME_LENGTH = 30
NAME_TAKEN = gettext_lazy("This name is taken.")
_NAME = re.compile(r"[^\W_]+(?:(?:[ ._'-]|\. )[^\W_]+)*\.?")
# What the server calls bots and seats without a name, in each of its languages.
_RESERVED = re.compile(r"(?:(?:easy|steady|strong|leichter|kluger|starker)bot|player|spieler)\d?")


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """Fold a name in Python, since SQLite knows the case of ASCII letters only."""
    return unicodedata.normalize("NFKC", tidy_name(name).casefold())


def validate_name(name: str) -> None:
    tidy = tidy_name(name)
    if not (2 <= len(tidy) <= MAX_NAME_LENGTH and _NAME.fullmatch(tidy)):
        raise ValidationError(
            _("A name has 2 to 30 letters or digits, with spaces, dots or dashes between them."),
            code="invalid_name",
        )
    if _RESERVED.fullmatch(re.sub(r"\W|_", "", name_key(name))):
        raise ValidationError(
            _("This name is kept for bots and seats without a name."), code="reserved_name"
        )
