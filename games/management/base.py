"""What the commands share. It can be imported before Django is set up."""

from argparse import ArgumentTypeError


def whole_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)


# Tells a mail server to keep the mail and try again, where 1 would bounce it.
EX_TEMPFAIL = 75
