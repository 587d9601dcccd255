"""Where a reply token travels: in an address, a Message-ID and the subject of a link."""

from email.utils import parseaddr
from functools import cache
from urllib.parse import quote, urlencode

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.encoding import punycode

from games.models import Delivery, Seat, token_from


def reply_address(token: str) -> str:
    return _bare(settings.MADN_REPLY_ADDRESS).replace("{token}", token)


def message_id(name: str) -> str:
    domain = _bare(settings.MADN_FROM_ADDRESS).rpartition("@")[2]
    return f"<{name}@{punycode(domain)}>"


def mailto(token: str, command: str) -> str:
    """Return a link that opens a reply with `command` typed in."""
    fields = {"subject": f"Mensch ärgere Dich nicht [{token}]", "body": command}
    return f"mailto:{quote(reply_address(token), '@+')}?{urlencode(fields, quote_via=quote)}"


def side_token(delivery: Delivery, seat: Seat) -> str:
    """Return the token for one of several games in a mail, the same on every attempt."""
    digest = salted_hmac(__name__, f"{delivery.key} {seat.pk}", algorithm="sha256").digest()
    return token_from(digest)


@cache
def _bare(address: str) -> str:
    return parseaddr(address)[1]
