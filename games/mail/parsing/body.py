"""The text of a mail, from whichever of its parts carry it."""

from email.message import Message

from games.mail.parsing.markup import html_to_text
from games.mail.parsing.mime import TEXT_BYTES, parameter, text_of


def body_text(message: Message) -> str:
    """Return what a mail program would show: the plain text, unless it has lost its line breaks."""
    plain, html = (_text(_shown(message, kind)) for kind in ("text/plain", "text/html"))
    first, shorter = (" ".join(text.strip().partition("\n")[0].split()) for text in (plain, html))
    rest = first.removeprefix(shorter)
    is_glued = shorter and rest != first and rest[:1].strip()
    return html if is_glued else plain


def _text(parts: list[Message]) -> str:
    """Apple Mail cuts a text in two where a picture stands."""
    texts, left = [], TEXT_BYTES
    for part in parts:
        text = text_of(part)[:left]
        left -= len(text)
        if part.get_content_subtype() == "html":
            text = html_to_text(text)
        elif parameter(part, "format") == "flowed":
            text = _unflow(text, delete_space=parameter(part, "delsp") == "yes")
        texts.append(text)
    return "\n".join(texts)


def _shown(part: Message, preferred: str) -> list[Message]:
    """Return the parts with text, of the preferred type if there is a choice. No attachment."""
    disposition = part.get("Content-Disposition", "").lower()
    if disposition.startswith("attachment"):
        return []
    if part.get_content_type() in ("text/plain", "text/html"):
        return [part] if "filename" not in disposition and text_of(part).strip() else []
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        return []
    children = [child for child in part.get_payload() if isinstance(child, Message)]
    if part.get_content_subtype() == "alternative":
        children.sort(key=lambda child: child.get_content_type() != preferred)
        return next(filter(None, (_shown(child, preferred) for child in children)), [])
    return [shown for child in children for shown in _shown(child, preferred)]


def _unflow(text: str, *, delete_space: bool) -> str:
    """Join the lines that the sender's program wrapped (RFC 3676)."""
    pieces: list[str] = []
    open_depth = None
    for line in text.splitlines():
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if depth != open_depth or content == "-- ":
            pieces.append("\n> " if depth else "\n")
        flows = content.endswith(" ") and content != "-- "
        pieces.append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "".join(pieces).removeprefix("\n")
