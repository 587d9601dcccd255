"""Parsing raw mail within limits, and decoding it whatever it claims about itself."""

import codecs
import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32, Policy
from email.utils import getaddresses

MAX_BYTES = 10 * 1024 * 1024
MAX_LINES = 200_000
MAX_PARTS = 100
MAX_DEPTH = 10
MAX_HEADERS = 1000
MAX_HEADER_CHARS = 32 * 1024
# Python needs quadratic time for the parameters of these headers, and no honest one is longer.
CONTENT_HEADER_CHARS = 1000
# Only the start of a text is looked at: beyond it there is nothing but older mail, quoted.
TEXT_BYTES = 512 * 1024

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class OverLimit(Exception):
    """The mail is too large or too intricate to be a reply."""


class _Part(Message):
    """Stops the parser as soon as the tree of parts outgrows the limits."""

    def __init__(self, policy: Policy) -> None:
        super().__init__(policy)
        self.root = self
        self.depth = 0
        self.parts = 1

    def attach(self, payload: Message | str) -> None:
        assert isinstance(payload, _Part)
        payload.root, payload.depth = self.root, self.depth + 1
        self.root.parts += 1
        if payload.depth > MAX_DEPTH:
            raise OverLimit(f"nested more than {MAX_DEPTH} deep")
        if self.root.parts > MAX_PARTS:
            raise OverLimit(f"more than {MAX_PARTS} parts")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if len(self) >= MAX_HEADERS:
            raise OverLimit(f"more than {MAX_HEADERS} headers")
        super().set_raw(name, value)


class _Policy(Compat32):
    """The old policy, because the new one raises on many a malformed header."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        if len(value) > MAX_HEADER_CHARS:
            raise OverLimit(f"a header of more than {MAX_HEADER_CHARS} characters")
        return name, value[:CONTENT_HEADER_CHARS] if name.lower().startswith("content-") else value

    def header_fetch_parse(self, name: str, value: str) -> str:
        return " ".join(decode(value.encode("utf-8", "surrogateescape")).split())


def parse(raw: bytes) -> Message:
    if len(raw) > MAX_BYTES:
        raise OverLimit(f"more than {MAX_BYTES} bytes")
    if max(raw.count(b"\n"), raw.count(b"\r")) > MAX_LINES:
        raise OverLimit(f"more than {MAX_LINES} lines")
    parser = BytesParser(policy=_Policy(message_factory=_Part))
    try:
        return parser.parsebytes(raw.removeprefix(codecs.BOM_UTF8).lstrip())
    except (ValueError, TypeError) as error:  # from a boundary in broken RFC 2231 form
        raise OverLimit("a structure that cannot be parsed") from error


def decode(data: bytes, charset: str = "") -> str:
    """Decode text. What is valid UTF-8 beyond ASCII is UTF-8, whatever the label says."""
    guesses = [charset, "utf-8"] if data.isascii() else ["utf-8", charset]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        guesses = ["utf-16"]
    elif charset.lower().startswith("utf-16"):
        guesses = [charset]
    elif "puny" in charset.lower():  # no charset of mail, and very slow
        guesses = ["utf-8"]
    for guess in guesses:
        with suppress(LookupError, ValueError):
            return _UNSTORABLE.sub("", data.decode(guess))
    # One stray byte, or a character cut in two, must not garble all the others.
    repaired = data.decode("utf-8", "ignore")
    text = data.decode("cp1252", "replace") if repaired.isascii() else repaired
    return _UNSTORABLE.sub("", text)


def parameter(part: Message, name: str) -> str:
    """Return a parameter of the part's Content-Type in lower case, or ""."""
    found = re.search(
        rf';\s*{name}\s*=\s*"?([\w.:-]+)', part.get("Content-Type", ""), re.IGNORECASE
    )
    return found[1].lower() if found else ""


def text_of(part: Message) -> str:
    data = part.get_payload(decode=True)
    return decode(data[:TEXT_BYTES], parameter(part, "charset")) if isinstance(data, bytes) else ""


def subject_of(message: Message) -> str:
    subject: str = message.get("Subject", "")[:CONTENT_HEADER_CHARS]
    try:
        pieces = decode_header(subject)
    except HeaderParseError:
        return subject
    texts = (
        decode(text, charset or "") if isinstance(text, bytes) else text for text, charset in pieces
    )
    return " ".join("".join(texts).split())


def sender_of(message: Message) -> str:
    """Return the address in From, or "" unless there is exactly one."""
    headers = message.get_all("From", [])
    if len(headers) != 1:
        return ""
    # Programs forget to quote names such as "Meier, Erna", which spoils the strict reading.
    found = re.findall(r"<\s*([^<>\s]+)\s*>", re.sub(r'"[^"]*"|\([^()]*\)', "", headers[0][:1000]))
    if not found:
        with suppress(RecursionError):
            found = [address for _, address in getaddresses([headers[0][:1000]]) if address]
    return found[0] if len(found) == 1 else ""
