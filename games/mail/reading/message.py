"""A raw mail, reduced to what the server needs of it."""

from dataclasses import dataclass
from hashlib import sha256

from games.mail.reading.body import body_text
from games.mail.reading.machines import Kind, kind_of, report_text
from games.mail.reading.mime import parse, sender_of, subject_of
from games.mail.reading.quoting import Passage, typed_passages
from games.mail.reading.tokens import tokens_in_headers, tokens_returned


@dataclass(frozen=True, slots=True)
class Incoming:
    kind: Kind
    sender: str
    subject: str
    message_id: str
    tokens: tuple[str, ...]
    passages: tuple[Passage, ...]  # none unless a person wrote
    fingerprint: str  # the same for each delivery of one mail


def read_message(raw: bytes, recipient: str = "") -> Incoming:
    """Read any bytes, or raise `OverLimit`. `recipient` is the envelope's, if it is known."""
    message = parse(raw)
    kind, sender, subject = kind_of(message), sender_of(message), subject_of(message)
    tokens = tokens_in_headers(message, recipient)
    if kind.is_bounce:
        tokens = tokens_returned(report_text(message)) or tokens
    passages = typed_passages(body_text(message)) if kind is Kind.HUMAN else ()
    message_id = message.get("Message-ID", "")
    # Headers that servers add on the way are left out: they differ from one delivery to the next.
    identity = (kind.value, sender, message_id or message.get("Date", ""), subject, passages)
    fingerprint = sha256(ascii(identity).encode()).hexdigest()
    return Incoming(kind, sender, subject, message_id, tokens, passages, fingerprint)


def same_mailbox(one: str, other: str) -> bool:
    return _canonical(one) == _canonical(other)


def _canonical(address: str) -> str:
    local, _, domain = address.lower().rpartition("@")
    return f"{local}@{'gmail.com' if domain == 'googlemail.com' else domain}"
