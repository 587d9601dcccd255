"""Polling a mailbox that may be somebody's private one: nothing in it is ever changed."""

import imaplib
import logging
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from hashlib import sha256
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import timezone
from imap_tools import AND, BaseMailBox, MailBox, MailBoxStartTls, MailBoxUnencrypted
from imap_tools.errors import ImapToolsError

from games.mail.inbound.receive import Receipt, may_be_ours, receive
from games.mail.parsing.mime import MAX_BYTES
from games.models import Heartbeat, MailboxFolder
from games.services import inbox
from games.services.timekeeping import outages

logger = logging.getLogger(__name__)

MAILBOX_ERRORS = (OSError, imaplib.IMAP4.error, ImapToolsError)
TIMEOUT_SECONDS = 20
# How far before the last good poll a folder is read when there is no place to go on from.
LOOK_BACK = timedelta(days=3)

_SPAM = re.compile(
    r"(inbox\W)?(spam|spamverdacht|junk|junk.e-?mail|bulk( mail)?|unbekannt)", re.IGNORECASE
)


def poll_mailbox() -> int:
    """Store the new replies and bounces, and return how many there were."""
    if not settings.MADN_IMAP_URL:
        return 0
    try:
        return read_mailbox()
    except MAILBOX_ERRORS as error:
        logger.warning("The reply mailbox could not be read: %s", error)
        return 0


def read_mailbox() -> int:
    started = timezone.now()
    with _signed_in() as mailbox:
        count = sum(_read_folder(mailbox, name) for name in _folders(mailbox))
    outages.beat(Heartbeat.Part.MAILBOX, started)
    return count


@contextmanager
def _signed_in() -> Iterator[BaseMailBox]:
    url = urlsplit(settings.MADN_IMAP_URL)
    host = url.hostname or ""
    mailbox: BaseMailBox
    if url.scheme == "imap":
        mailbox = MailBoxUnencrypted(host, url.port or 143, TIMEOUT_SECONDS)
    else:
        kind, port = (MailBox, 993) if url.scheme == "imaps" else (MailBoxStartTls, 143)
        # Without a context of our own, imaplib would accept any certificate.
        context = ssl.create_default_context()
        mailbox = kind(host, url.port or port, TIMEOUT_SECONDS, ssl_context=context)
    try:
        user, password = unquote(url.username or ""), unquote(url.password or "")
        login = mailbox.login if (user + password).isascii() else mailbox.login_utf8
        login(user, password, initial_folder=None)
        yield mailbox
    finally:
        with suppress(*MAILBOX_ERRORS):
            mailbox.logout()


def _folders(mailbox: BaseMailBox) -> list[str]:
    main = unquote(urlsplit(settings.MADN_IMAP_URL).path.strip("/")) or "INBOX"
    spam = [
        folder.name
        for folder in mailbox.folder.list()
        if ("\\Junk" in folder.flags or _SPAM.fullmatch(folder.name))
        and not {"\\noselect", "\\nonexistent"} & {flag.lower() for flag in folder.flags}
    ]
    return list(dict.fromkeys([main, *spam]))


def _read_folder(mailbox: BaseMailBox, name: str) -> int:
    """The place in the folder moves on only after a mail is stored, so a crash loses nothing."""
    url = urlsplit(settings.MADN_IMAP_URL)
    key = sha256(repr((url.hostname, url.username, name)).encode()).hexdigest()
    status = mailbox.folder.status(name, ["UIDVALIDITY", "UIDNEXT"])
    place = MailboxFolder.objects.filter(key=key, uid_validity=status["UIDVALIDITY"]).first()
    if place and status["UIDNEXT"] <= place.last_uid + 1:
        return 0

    mailbox.folder.set(name, readonly=True)
    if place:
        # "5:*" always includes the last mail, even if its number is lower.
        found = map(int, mailbox.uids(f"UID {place.last_uid + 1}:*"))
        uids = sorted(uid for uid in found if uid > place.last_uid)
    else:
        since = (outages.mailbox_read_until() - LOOK_BACK).date()
        uids = sorted(map(int, mailbox.uids(AND(date_gte=since))))
    count = 0
    for uid in uids:
        count += _read_mail(mailbox, uid)
        inbox.mark_folder_read(key, status["UIDVALIDITY"], uid)
    inbox.mark_folder_read(key, status["UIDVALIDITY"], max([status["UIDNEXT"] - 1, *uids]))
    return count


def _read_mail(mailbox: BaseMailBox, uid: int) -> bool:
    """Of other people's mail only the headers are fetched."""
    try:
        if not may_be_ours(_fetch(mailbox, uid, "HEADER")):
            return False
        return receive(_fetch(mailbox, uid, "")) is Receipt.STORED
    except (DatabaseError, *MAILBOX_ERRORS):
        raise
    except Exception:
        logger.exception("Skipped mail %d of the reply mailbox, lest it hold up the others", uid)
        return False


def _fetch(mailbox: BaseMailBox, uid: int, section: str) -> bytes:
    """Return raw bytes, which the library would parse without our limits. Empty if it is gone."""
    status, answer = mailbox.client.uid(
        "FETCH", str(uid), f"(BODY.PEEK[{section}]<0.{MAX_BYTES + 1}>)"
    )
    if status != "OK":
        raise imaplib.IMAP4.error(f"FETCH was refused: {answer}")
    return next((item[1] for item in answer if isinstance(item, tuple)), b"")
