"""What counts as a player's mail address."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

MAX_ADDRESS_LENGTH = 254
# Django also accepts quoted local parts, control characters in them, and IP addresses as hosts.
_PLAIN = re.compile(r'[^\s"]{1,64}@[^\s\[]+')


def validate_address(address: str) -> None:
    validate_email(address)
    if len(address) > MAX_ADDRESS_LENGTH or not _PLAIN.fullmatch(address):
        raise ValidationError(validate_email.message, validate_email.code)
