"""Mail out and mail in."""

import json
from importlib.util import find_spec
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from madn_server.settings.environment import BASE_URL, choice, env, text
from madn_server.settings.jobs import MADN_LEASE_SECONDS

_ESCAPED = "with signs such as @ and / in the user and the password written as %40 and %2F"

MADN_DEMO = choice("MADN_DEMO", "off", "on") == "on"
# The local mailbox shows everybody's mail to anybody, so it never stands beside real mail.
MADN_LOCAL_MAILBOX = MADN_DEMO and not text("EMAIL_URL")
MADN_SENDS_MAIL = MADN_LOCAL_MAILBOX or bool(text("EMAIL_URL"))
if MADN_LOCAL_MAILBOX:
    EMAIL_BACKEND = "games.mail.box.store.Backend"
elif MADN_SENDS_MAIL:
    try:
        globals().update(env.email_url_config(text("EMAIL_URL")))
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured(
            f"EMAIL_URL must look like smtp+tls://user:password@host:587, {_ESCAPED}."
        ) from None
# One mail takes several exchanges, and all of them must fit into its lease.
EMAIL_TIMEOUT = MADN_LEASE_SECONDS / 8

_host = BASE_URL.hostname or ""
_domain = _host if _host[-1].isalpha() and ":" not in _host else "localhost"
DEFAULT_FROM_EMAIL = MADN_FROM_ADDRESS = text("MADN_FROM_ADDRESS", f"madn@{_domain}")
MADN_REPLY_ADDRESS = text("MADN_REPLY_ADDRESS", f"play+{{token}}@{_domain}")

MADN_IMAP_URL = text("MADN_IMAP_URL")
try:
    _imap = urlsplit(MADN_IMAP_URL)
    _is_sound = _imap.scheme in ("imaps", "imap+tls", "imap") and _imap.port != 0
    _is_sound = _is_sound and bool(_imap.hostname and _imap.username and _imap.password)
except ValueError:
    _is_sound = False
if MADN_IMAP_URL and not _is_sound:
    raise ImproperlyConfigured(
        f"MADN_IMAP_URL must look like imaps://user:password@imap.example.org, {_ESCAPED}."
    )

# django-anymail's settings as JSON. Setting it opens the providers' webhooks under /mail/hooks/.
try:
    ANYMAIL = json.loads(text("MADN_ANYMAIL", "{}"))
except ValueError:
    ANYMAIL = None
# Room for the largest mail that is read, as a provider encodes it.
DATA_UPLOAD_MAX_MEMORY_SIZE = MADN_MAX_HOOK_BYTES = 16 * 1024 * 1024
# Without the secret anybody could report a bounce, and so stop a player's mail.
if ANYMAIL != {} and not (isinstance(ANYMAIL, dict) and ANYMAIL.get("WEBHOOK_SECRET")):
    raise ImproperlyConfigured('MADN_ANYMAIL must be JSON like {"WEBHOOK_SECRET": "name:secret"}.')
if ANYMAIL and not find_spec("anymail"):
    raise ImproperlyConfigured("MADN_ANYMAIL needs the extra: pip install '.[anymail]'.")
