"""Random identifiers that are safe in URLs and easy to read out."""

from django.utils.crypto import get_random_string

ID_LENGTH = 12
ID_PATTERN = f"[a-z0-9]{{{ID_LENGTH}}}"


def new_id() -> str:
    return get_random_string(ID_LENGTH, "abcdefghjkmnpqrstuvwxyz23456789")
