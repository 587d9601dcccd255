"""Where a reply token travels: in an address, a Message-ID and the subject of a link."""

from base64 import b32encode
from email.utils import parseaddr
from urllib.parse import quote, urlencode

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.encoding import punycode

from games.models import TOKEN_LENGTH, Delivery, Seat


def reply_address(token: str) -> str:
    return parseaddr(settings.MADN_REPLY_ADDRESS.replace("{token}", token))[1]


def message_id(name: str) -> str:
    domain = parseaddr(settings.MADN_FROM_ADDRESS)[1].rpartition("@")[2]
    return f"<{name}@{punycode(domain)}>"


def mailto(token: str, command: str) -> str:
    """Return a link that opens a reply with `command` typed in."""
    fields = {"subject": f"Mensch ärgere Dich nicht [{token}]", "body": command}
    return f"mailto:{quote(reply_address(token), '@+')}?{urlencode(fields, quote_via=quote)}"


def side_token(delivery: Delivery, seat: Seat) -> str:
    """Return the token for one of several games in a mail, the same on every attempt."""
    digest = salted_hmac(__name__, f"{delivery.key} {seat.pk}", algorithm="sha256").digest()
    return f"m{b32encode(digest).decode().lower()}"[:TOKEN_LENGTH]
