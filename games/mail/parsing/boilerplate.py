"""The text that programs and employers add to a reply: banners, signatures, footers, PGP armour."""

import re
from itertools import takewhile

_PGP_SIGNED = re.compile(r"^-{5}BEGIN PGP SIGNED MESSAGE-{5}\s*\n(?:\w+: .*\n)*", re.MULTILINE)
_PGP_SIGNATURE = re.compile(r"^-{5}BEGIN PGP SIGNATURE-{5}", re.MULTILINE)

_OUTSIDE = r"\b(ext[eé]r[nin]\w*|outside|au(ß|ss)erhalb|buiten)"
_BANNER = re.compile(
    r"\W*(warning|caution|attention|notice|achtung|vorsicht|warnung|hinweis|let op|varning)\b"
    rf"(\W*$|.*({_OUTSIDE}|\blinks?\b.*\b(attach|anh[aä]ng|anlage)|sender\b|phishing))"
    rf"|\W*((this|diese|dies ist eine|ce) )?(e?-?mail|message|nachricht|courriel)\b"
    rf".*({_OUTSIDE}|untrusted sender)"
    rf"|\W*(this is an |dies ist eine )?{_OUTSIDE}"
    r"(\W*$|\W+(e?-?mail|sender|absender|message|nachricht)|:.*\b[ck]lick)"
    r"|.{0,70}(n['’]t often get e-?mail|nicht (häufig|oft) e-mails) |\w+BannerStart$",
    re.IGNORECASE,
)
_MORE_BANNER = re.compile(
    rf"{_OUTSIDE}|\blinks?\b|attach|anh[aä]ng|anlage|sender\b|phishing|organi[sz]ation|\bsafe\b"
    r"|suspicious|verdächtig|vertrau|passwor|kennwort|learn why|erfahren sie|banner|^[\W_]*$",
    re.IGNORECASE,
)
# Dropping a line of the move would run the rest without it.
_MAY_NAME_A_CARD = re.compile(r"(?<![\w@/=])[a-z]?\d\d?(?![\w@/]|[.-]\w)|joker", re.IGNORECASE)
_TAG = re.compile(r"^\[ext(ern\w*)?\] ?", re.IGNORECASE)

_SIGNATURE = re.compile(
    r"(--|__|—|–)$|(sent (from|with|via|using)|get outlook|gesendet (von|mit|über|aus)"
    r"|von meine[mr]\b.*gesendet|diese nachricht wurde .*gesendet|outlook für .*herunterladen)\b"
    r"|\W*(\w+ )?(disclaimer|confidentiality notice|haftungsausschluss)\W*$",
    re.IGNORECASE,
)
_GLUED = re.compile(
    r"(?<=\S)(?= ?(?:Sent from my |Von meinem[\w ./-]{1,40} gesendet|(?<!-)-{8} \w[\w ]+ -{8}))"
)
_NAME_FIELD = re.compile(r"name\b ?(:?)", re.IGNORECASE)
_CONTACT = re.compile(
    r"\W*(tel(efon|ephone)?|phone|mobile?|handy|fax|e?-?mail|add?ress|firma|company|abteilung"
    r"|department|position|funktion|title)e?\b",
    re.IGNORECASE,
)
_YES = re.compile(r"(yes|ja)\b", re.IGNORECASE)

_FOOTER_START = re.compile(
    r"\W*(this|these|the (info|cont)|if you|should you|confidential|disclaimer|notice|important"
    r"|legal|privileged|diese|der inhalt|die (in|info)|(wenn|sollten|falls) sie|vertraulich"
    r"|hinweis|wichtig|rechtlich|haftung)",
    re.IGNORECASE,
)
# A legal footer speaks of at least two of these.
_FOOTER_TOPICS = [
    re.compile(topic, re.IGNORECASE)
    for topic in (
        r"addressee|recipient|intended (only|solely|for)|adressat|empfänger",
        r"confidential|privileged|vertraulich|geschützt",
        r"in error|by mistake|erroneously|irrtümlich|versehentlich",
        r"(notify|inform|contact) (us|the sender)|absender",
        r"prohibited|unauthori[sz]ed|unlawful|nicht gestattet|untersagt|unbefugt|unerlaubt",
    )
]
_FOOTER_LINES = 15


def unwrap(text: str) -> str:
    """Take PGP's armour off, and put back the line break that Samsung's app leaves out."""
    if signed := _PGP_SIGNED.search(text):
        inside = _PGP_SIGNATURE.split(text[signed.end() :], maxsplit=1)[0]
        text = text[: signed.start()] + re.sub(r"(?m)^- ", "", inside)
    return _GLUED.sub("\n", text)


def below_banner(lines: list[str]) -> list[str]:
    """Return the lines below a gateway's warning that the mail comes from outside."""
    start = next((i for i, line in enumerate(lines) if any(map(str.isalnum, line))), 0)
    lines = [_TAG.sub("", line) if i == start else line for i, line in enumerate(lines)]
    if not (lines and _BANNER.match(lines[start])) or _MAY_NAME_A_CARD.search(lines[start]):
        return lines
    end = start + 1
    while end < len(lines) and not lines[end].startswith(">") and _is_banner(lines, end):
        end += 1
    return lines[end:]


def _is_banner(lines: list[str], index: int) -> bool:
    before, line = lines[index - 1], lines[index]
    is_wrapped = len(before) > 50 and before[-1].isalpha() and line.endswith(".")
    is_heading = "@" in line and line.endswith(":")
    if is_heading or _MAY_NAME_A_CARD.search(line):
        return False
    return is_wrapped or bool(_MORE_BANNER.search(line))


def starts_signature(lines: list[str], index: int, typed: list[str]) -> bool:
    """Whether the sender's own words end before this line. `typed` are those so far."""
    line = lines[index]
    paragraph = list(takewhile(bool, lines[index : index + _FOOTER_LINES]))
    if name := _NAME_FIELD.match(line):  # "name Erna" is a command, and so is "yes / Name: Erna"
        follows_more = bool(name[1] and typed) and not _YES.match(typed[-1])
        return follows_more or any(map(_CONTACT.match, paragraph[1:]))
    if _FOOTER_START.match(line):
        text = " ".join(takewhile(lambda each: not each.startswith(">"), paragraph))
        if sum(bool(topic.search(text)) for topic in _FOOTER_TOPICS) >= 2:
            return True
    return bool(_SIGNATURE.match(line))
