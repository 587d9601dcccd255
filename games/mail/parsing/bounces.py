"""Finding, in a bounce, what the mail server said and whether it has given up."""

import re
from dataclasses import dataclass
from email.message import Message

from games.mail.parsing.failures import Verdict, is_mailbox_full, verdict_on
from games.mail.parsing.mime import text_of

_REPORT_CHARS = 8000
# From here on a bounce repeats our own mail, whose words say nothing about the failure.
_RETURNED = re.compile(
    r"^[> ]*(received|return-path|message-id|dkim-signature):|Das Kartenspiel"
    r"|^-{3,} ?(the header of the original|this is a copy of|original message (headers|follows))",
    re.IGNORECASE | re.MULTILINE,
)
_STILL_TRYING = re.compile(
    r"warning( message)? only|(has been|is) delayed|not yet been delivered|will be retried"
    r"|still being retried|will continue (to (try|attempt|be made)|for some)|verzögert",
    re.IGNORECASE,
)
_FAILED = re.compile(
    r"fail|undeliver|not (be )?deliver|unable|error|reject|refus|\b[45]\d\d\b|unzustell|nicht zuge",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Failure:
    verdict: Verdict
    words: str  # the server's. They may repeat the token
    is_final: bool = True  # otherwise the mail may yet arrive


def failure_in(report: str) -> Failure | None:
    """Read a bounce's `report_text`. Return None if it tells of success."""
    prose = _RETURNED.split(report, maxsplit=1)[0][:_REPORT_CHARS]
    action, status, said = (
        _field(name, report) for name in ("action", "status", "diagnostic-code")
    )
    if status.startswith("2.") and not action.startswith(("failed", "delayed")):
        return None
    said = re.sub(r"^[\w-]+; ?", "", said)
    is_final = not (action.startswith("delayed") if action else _STILL_TRYING.search(prose))
    verdict = verdict_on(said, status, prose)
    # Sendmail adds "5.1.1 User unknown" to any refusal, so the other server's answer must agree.
    is_unconfirmed = said[:3].isdigit() and verdict_on(said) is not Verdict.GONE
    if verdict is Verdict.GONE and (is_unconfirmed or status.startswith("4.") or not is_final):
        verdict = Verdict.LATER
    if verdict is Verdict.LATER and not (status or _FAILED.search(prose) or is_mailbox_full(prose)):
        is_final = False
    return Failure(verdict, said or " ".join(f"{status} {prose}".split()), is_final)


def report_text(part: Message) -> str:
    """Return all the text of a bounce, with the headers of the mail that it returns."""
    if not part.is_multipart():
        is_text = part.get_content_maintype() in ("text", "message", "multipart")
        return text_of(part) if is_text else ""
    children = [child for child in part.get_payload() if isinstance(child, Message)]
    if part.get_content_maintype() == "message":
        fields = (f"{name}: {value}" for child in children for name, value in child.items())
        return "\n".join([*fields, *map(report_text, children)])
    return "\n".join(map(report_text, children))


def _field(name: str, report: str) -> str:
    """Return a field of the delivery status (RFC 3464), or ""."""
    found = re.search(rf"(?im)^{name}:[ \t]*(.*(?:\n[ \t]+\S.*){{0,10}})", report)
    return " ".join(found[1][:_REPORT_CHARS].split()) if found else ""
