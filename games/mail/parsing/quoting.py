"""Telling what the sender typed from quotes, their headings and signatures."""

import re
import unicodedata

Passage = tuple[str, ...]

MAX_LINE_CHARS = 2000
MAX_TYPED_CHARS = 8000
# A program that wraps a quoted line anew may leave its end without the `>`.
_WRAPPED_FROM = 60
_INVISIBLE = re.compile("[\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffc]")

_SIGNATURE = re.compile(
    r"(--|__|—|–)$|(sent (from|with|via|using)|get outlook|gesendet (von|mit|über|aus)"
    r"|von meine[mr] .*gesendet|diese nachricht wurde .*gesendet|outlook für .*herunterladen)\b",
    re.IGNORECASE,
)
_RULE = re.compile(
    r"[-_=]{5,}|-{2,} ?\w[^-]* ?-{2,}$|begin forwarded message|anfang der weitergeleiteten",
    re.IGNORECASE,
)
# Every mail of ours begins so, which gives away even a quote that nothing else marks.
_MASTHEAD = re.compile(r"\W*Mensch \S{1,9}rgere Dich nicht \S{1,9} Das Kartenspiel\W*$")
_FIELD = re.compile(
    r"\*?(from|sent|date|to|cc|subject|reply-to|von|gesendet|datum|an|betreff|antwort an"
    r"|de|envoyé|à|objet|da|van|aan|verzonden|para|enviado) ?:",
    re.IGNORECASE,
)
_WROTE = re.compile(r"\b(wrote|writes|schrieb|geschrieben|a écrit|escribió|scritto|schreef)\b")
_ADDRESS = re.compile(r"\w@\w")
_DATED = re.compile(
    r"((on|am|le|el|il|op) .{0,30})?(\d{4}|\d[./]\d\d?[./]\d\d|\d:\d\d)", re.IGNORECASE
)
_CHAT = re.compile(r"\b(say|sage?) ?:", re.IGNORECASE)


def typed_passages(text: str) -> tuple[Passage, ...]:
    """Return the typed lines above the first `>` quote, then those below each quote."""
    lines = [_tidy(line) for line in text.splitlines()]
    passages: list[list[str]] = [[]]
    signed = False
    index = typed = 0
    while index < len(lines) and typed < MAX_TYPED_CHARS:
        line = lines[index]
        if not line.startswith(">") and _MASTHEAD.match(line):
            break
        if heading := _heading_length(lines, index):
            index = _past_heading(lines, index + heading)
            if index < len(lines) and not lines[index].startswith(">"):
                break  # Nothing marks where this quote ends.
            continue
        if line.startswith(">"):
            signed = False
            if passages[-1] or len(passages) == 1:
                passages.append([])
        elif _SIGNATURE.match(line):
            signed = True
        elif line and not _is_end_of_quoted_line(lines, index):
            typed += len(line)
            if not signed:
                passages[-1].append(line)
        index += 1
    top, *below = passages
    return (tuple(top), *(tuple(passage) for passage in below if passage))


def _tidy(line: str) -> str:
    line = unicodedata.normalize("NFC", _INVISIBLE.sub("", line[:MAX_LINE_CHARS]))
    return " ".join(line.split())


def _heading_length(lines: list[str], index: int) -> int:
    """Return how many lines from here announce a quote: "On …, Ada wrote:" and its kin."""
    line, following = lines[index], lines[index + 1 : index + 4]
    if not line or line.startswith(">") or _CHAT.search(line):
        return 0
    if _RULE.match(line) or (_FIELD.match(line) and any(map(_FIELD.match, following))):
        return 1
    if not (_DATED.match(line) or _ADDRESS.search(line) or _WROTE.search(line)):
        return 0
    for length, last in enumerate([line, *following[:2]], start=1):
        heading = " ".join(lines[index : index + length])
        if not last or (last.startswith(">") and last != ">:"):
            break
        if last.endswith(":") and (_WROTE.search(heading) or _ADDRESS.search(heading)):
            return length
    return int(bool(_DATED.match(line) and _WROTE.search(line)))


def _past_heading(lines: list[str], index: int) -> int:
    while index < len(lines) and (not lines[index] or _FIELD.match(lines[index])):
        index += 1
    return index


def _is_end_of_quoted_line(lines: list[str], index: int) -> bool:
    if not 0 < index < len(lines) - 1:
        return False
    before, after = lines[index - 1], lines[index + 1]
    return before.startswith(">") and after.startswith(">") and len(before) >= _WRAPPED_FROM
