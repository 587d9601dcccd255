"""Mail out and mail in."""

from madn_server.settings.environment import BASE_URL, env, text
from madn_server.settings.jobs import MADN_LEASE_SECONDS

MADN_SENDS_MAIL = bool(text("EMAIL_URL"))
if MADN_SENDS_MAIL:
    globals().update(env.email_url_config(text("EMAIL_URL")))
# One mail takes several exchanges, and all of them must fit into its lease.
EMAIL_TIMEOUT = MADN_LEASE_SECONDS / 8

_host = BASE_URL.hostname or ""
_domain = _host if _host[-1].isalpha() and ":" not in _host else "localhost"
DEFAULT_FROM_EMAIL = MADN_FROM_ADDRESS = text("MADN_FROM_ADDRESS", f"madn@{_domain}")
MADN_REPLY_ADDRESS = text("MADN_REPLY_ADDRESS", f"play+{{token}}@{_domain}")
MADN_IMAP_URL = text("MADN_IMAP_URL")
