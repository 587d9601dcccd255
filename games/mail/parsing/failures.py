"""What a failure to deliver says about the address. SMTP answers, bounces and webhooks all ask."""

import re
from enum import Enum, auto


class Verdict(Enum):
    GONE = auto()  # there is no such mailbox
    LATER = auto()  # a full mailbox, a busy server, and all that is unclear
    OURS = auto()  # our sending limit, address, reputation, DNS records or content


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


def _status(pattern: str) -> str:
    """Match an enhanced status code (RFC 3463), but no part of an IP address."""
    return rf"(?<![\d.]){pattern}(?!\.?\d)"


_ADDRESS_OR_LINK = re.compile(r"(?<![^\s<:])[^\s<:]+(@\w|://)\S*")
# An answer of several lines repeats its codes at the start of each.
_REPEATED_CODES = re.compile(r"(?<=[a-z,] )[45]\d\d-([45]\.\d+\.\d+ )?(?=[a-z])")

_FULL = _any(
    _status(r"[45]\.2\.2"),
    r"(box|folder) (is )?full|over ?quota|out of storage|postfach (ist )?voll",
    r"(insufficient|not enough) (disk|storage)|(storage|disk|mailbox|user) quota|exceeded storage",
)
_SENDER = _any(
    _status(r"5\.1\.[78]"),
    r"sender( address)? (is |was )?(rejected|refused|denied|unknown|invalid|not |verif)",
    r"(bad|invalid|unknown|unroute?able|unauthori[sz]ed|of) sender",
    r"send ?as ?denied|from:? (address|domain)",
    r"sender('s)? (domain|address \w+ not)|not owned by|not allowed to send|absender(adresse)? ",
    r"sender mismatch|(to send|sending) (as|from)|relaying disallowed as|verification failed for",
    r"\bin mail from|(return-path|reply-to) (address|domain)",
)
# A refusal that comes before the recipient is named cannot be about the recipient.
_TOO_EARLY = _any(
    r"(after|reply to|like our|server for) (pipelined )?(mail:|mail from|mail comm|ehlo|helo)",
    r"after initial connection|refused to talk to me|>>> mail from\W+(size=\d+\W+)?5",
)
_OURS = _any(
    _status(r"[45]\.[67]\.\d+"),
    _status(r"5\.(2\.3|3\.4|4\.5)"),
    r"rate.?limit|too many (mess|e?-?mail|conn|rec)",
    r"(daily|hourly|send\w*|relay) (\w+ )?(limit|quota)",
    r"throttl|\bspam|unsolicited|\bblocked|(block|black|deny).?list|dnsbl|\brbl\b|reputation|banned",
    r"\b(spf|dkim|dmarc|ptr|rdns|helo)\b|reverse dns|authenticat|polic(y|ies)|virus|content rej",
    r"relay(ing)? (access |is )?(denied|not|prohib)|(unable|permitted|allowed) to relay",
    r"not relay\b",
    r"too (large|big)|size limit|client host rejected",
    r"invalid ip|failure sending mail|is not verified",
    r"your account (is|was|has been)|disabled for (smtp|send)|not logged in|smtputf8",
    r"max(imum)? (e?-?mails|messages)",
)
_GREYLISTED = _any(r"gr[ae]y.?list")
_FOR_NOW = _any(
    r"^\W*4\d\d\b", r"try (\w+ )?again later|not found, try again", r"temporar|vorübergehend"
)
_WHO = r"(user|recipient|mailbox|account|address|addressee|alias|domain|host|name)"
_GONE = _any(
    _status(r"5\.1\.(1|2|3|6|10)"),
    rf"(no such|invalid|bad|not (our|a valid|a known)|non-?existent) (\w+ ){{0,2}}{_WHO}",
    r"unknown (or illegal |local )?(user|recipient|mailbox|account|alias|host|domain|local.part)",
    rf"{_WHO} (is |was |has been )?(unknown|disabled|deleted|deactivated|discontinued|closed)",
    rf"{_WHO}( \S+){{0,6}} (does ?n['’o]t|not|no longer) exists?\b",
    rf"{_WHO}( \S+)? (is |was |could )?(not|wasn['’]t|couldn['’]t) (be )?"
    r"(found|known|recogni|listed)",
    r"not our customer|no mailbox (here|by)|(doesn't|does not) have an? \S+ account",
    r"unroute?able (address|(mail )?domain)|does not accept mail|null mx",
    r"find (a mail exch|any host)|illegal host|not accepting network messages",
    r"account that you tried to reach is (inactive|disabled)",
    r"(empf(ä|ae)nger|benutzer|postfach|adresse)\w* (ist |wurde )?"
    r"(unbekannt|existiert nicht|nicht gefunden)",
    r"unbekannter (empfänger|benutzer)|destinataire invalide",
    # Microsoft's words for an address that is not in the directory.
    r"5\.4\.1 recipient address rejected: access denied",
    # GMX and Outlook say this of an unknown user. With any more words it has another cause.
    r"550 (5\.5\.0 )?requested action not taken: mailbox unavailable\W*(\(\w+\).*)?$",
)


def verdict_on(*reports: str) -> Verdict:
    """Judge by the first report that tells. Give a server's own words before any prose on them."""
    texts = [_words(report) for report in reports]
    if any(_TOO_EARLY.search(text) and not _FOR_NOW.search(text) for text in texts):
        return Verdict.OURS
    for text in texts:
        if _FULL.search(text) or _GREYLISTED.search(text):
            return Verdict.LATER
        if _SENDER.search(text) or _OURS.search(text):
            return Verdict.OURS
        if _FOR_NOW.search(text):
            return Verdict.LATER
        if _GONE.search(text):
            return Verdict.GONE
    return Verdict.LATER


def refuses_sender(report: str) -> bool:
    return bool(_SENDER.search(_words(report)))


def is_mailbox_full(report: str) -> bool:
    return bool(_FULL.search(_words(report)))


def _words(report: str) -> str:
    """Return it as one line, without addresses and links, which may hold any word."""
    return _REPEATED_CODES.sub("", " ".join(_ADDRESS_OR_LINK.sub(" ", report).split()))
