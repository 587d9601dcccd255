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
from imap_tools.errors import ImapToolsError, MailboxFolderSelectError, MailboxFolderStatusError

from games.mail.inbound.receive import Receipt, may_be_ours, receive
from games.mail.parsing.mime import MAX_BYTES
from games.mail.parsing.tokens import tokens_in
from games.models import Delivery, Heartbeat, MailboxFolder, ReplyToken
from games.services import inbox
from games.services.timekeeping import outages

logger = logging.getLogger(__name__)

MAILBOX_ERRORS = (OSError, imaplib.IMAP4.error, ImapToolsError)
TIMEOUT_SECONDS = 20
# How far before the last good poll a folder is read when there is no place to go on from.
LOOK_BACK = timedelta(days=3)
# A mail that cannot be fetched holds the clocks for this many polls. It is tried for `LOOK_BACK`.
POLLS_HELD = 3
# More such mails than this are the mailbox's fault, and hold the clocks for as long as they fail.
MOST_UNFETCHED = 3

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
        outages.note_error(Heartbeat.Part.MAILBOX, str(error) or type(error).__name__)
        return 0


def read_mailbox() -> int:
    started = timezone.now()
    with _signed_in() as mailbox:
        main, *others = (_Folder(mailbox, name) for name in _folder_names(mailbox))
        count = main.read_new_mail()
        for folder in others:
            try:
                count += folder.read_new_mail()
            except (MailboxFolderStatusError, MailboxFolderSelectError) as error:
                logger.warning("Skipped a folder of the reply mailbox: %s", error)
        failures = [n for folder in (main, *others) for n in folder.place.unfetched.values()]
        if len(failures) <= MOST_UNFETCHED and all(n >= POLLS_HELD for n in failures):
            outages.beat(Heartbeat.Part.MAILBOX, started)
        else:
            outages.note_error(Heartbeat.Part.MAILBOX, "Some mail cannot be fetched.")
        # Last, since some servers hang up over such a mail.
        with suppress(*MAILBOX_ERRORS):
            for folder in (main, *others):
                count += folder.retry_unfetched()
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


def _folder_names(mailbox: BaseMailBox) -> list[str]:
    """Return the main folder, those for spam, and those into which a host files our plus tags."""
    main = unquote(urlsplit(settings.MADN_IMAP_URL).path.strip("/")) or "INBOX"
    folders = [
        folder
        for folder in mailbox.folder.list()
        if not {"\\noselect", "\\nonexistent"} & {flag.lower() for flag in folder.flags}
    ]
    spam = [each.name for each in folders if "\\Junk" in each.flags or _SPAM.fullmatch(each.name)]
    tagged = {each.name: tag for each in folders for tag in tokens_in([each.name])}
    ours = {
        *ReplyToken.objects.filter(pk__in=tagged.values()).values_list("pk", flat=True),
        *Delivery.objects.filter(key__in=tagged.values()).values_list("key", flat=True),
    }
    return list(dict.fromkeys([main, *spam, *(name for name in tagged if tagged[name] in ours)]))


class _Folder:
    """Its place moves on only after a mail is stored or noted, so a crash loses nothing."""

    def __init__(self, mailbox: BaseMailBox, name: str) -> None:
        url = urlsplit(settings.MADN_IMAP_URL)
        self.mailbox, self.name = mailbox, name
        self.place = MailboxFolder(
            sha256(repr((url.hostname, url.username, name)).encode()).hexdigest()
        )
        self.earlier_failures: list[str] = []

    def read_new_mail(self) -> int:
        status = self.mailbox.folder.status(self.name, ["UIDVALIDITY", "UIDNEXT"])
        self.place.uid_validity = status["UIDVALIDITY"]
        known = MailboxFolder.objects.filter(pk=self.place.pk, uid_validity=status["UIDVALIDITY"])
        if place := known.first():
            self.place, self.earlier_failures = place, list(place.unfetched)
            if status["UIDNEXT"] <= place.last_uid + 1:
                return 0
            criteria = f"UID {place.last_uid + 1}:*"  # always includes the last mail
        else:
            criteria = str(AND(date_gte=(outages.mailbox_read_until() - LOOK_BACK).date()))

        self.mailbox.folder.set(self.name, readonly=True)
        found = sorted(map(int, self.mailbox.uids(criteria, charset=None)))  # Yahoo refuses one
        count = sum(self._read(uid) for uid in found if uid > self.place.last_uid)
        self.place.last_uid = max(self.place.last_uid, status["UIDNEXT"] - 1)
        inbox.mark_folder_read(self.place)
        return count

    def retry_unfetched(self) -> int:
        if self.earlier_failures:
            self.mailbox.folder.set(self.name, readonly=True)
        uids = sorted(self.earlier_failures, key=self.place.unfetched.get)
        return sum(self._read(int(uid)) for uid in uids)

    def _read(self, uid: int) -> bool:
        place = self.place
        place.last_uid = max(place.last_uid, uid)
        failures = place.unfetched.pop(str(uid), 0) + 1
        try:
            is_stored = _read_mail(self.mailbox, uid)
        except MAILBOX_ERRORS as error:
            if failures <= POLLS_HELD:
                logger.warning("Mail %d of the reply mailbox cannot be fetched: %s", uid, error)
            if failures * settings.MADN_SWEEP_SECONDS < LOOK_BACK.total_seconds():
                place.unfetched[str(uid)] = failures
            inbox.mark_folder_read(place)
            if isinstance(error, OSError | imaplib.IMAP4.abort):
                raise  # The connection is lost. The next poll goes on behind this mail.
            return False
        inbox.mark_folder_read(place)
        return is_stored


def _read_mail(mailbox: BaseMailBox, uid: int) -> bool:
    """Of other people's mail only the headers are fetched."""
    is_ours = settings.MADN_IMAP_MAILBOX == "own"
    try:
        if not may_be_ours(_fetch(mailbox, uid, "HEADER"), is_ours=is_ours):
            return False
        return receive(_fetch(mailbox, uid, ""), is_ours=is_ours) is Receipt.STORED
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
