"""HTML mail as plain text, with `>` before what it quotes."""

import re
from html.parser import HTMLParser

_BLOCKS = frozenset({"div", "p", "li", "tr", "table", "pre", "ul", "ol", "h1", "h2", "h3", "h4"})
# What is struck out was taken back by its writer.
_UNREAD = frozenset({"style", "script", "title", "xml", "s", "strike", "del"})
_RULE = "_" * 10


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.line: list[str] = []
        self.quoted = self.unread = self.preformatted = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self.end_line(even_if_empty=True)
        elif tag == "hr":
            self.end_line()
            self.line.append(_RULE)
            self.end_line()
        else:
            self.cross(tag, +1)

    def handle_endtag(self, tag: str) -> None:
        self.cross(tag, -1)

    def handle_data(self, data: str) -> None:
        if self.unread:
            return
        first, *others = data.split("\n") if self.preformatted else [data]
        self.line.append(first)
        for other in others:
            self.end_line(even_if_empty=True)
            self.line.append(other)

    def cross(self, tag: str, step: int) -> None:
        """Enter (+1) or leave (-1) an element."""
        if tag in _BLOCKS or tag == "blockquote":
            self.end_line()
        if tag == "blockquote":
            self.quoted = max(0, self.quoted + step)
        elif tag == "pre":
            self.preformatted = max(0, self.preformatted + step)
        elif tag in _UNREAD:
            self.unread = max(0, self.unread + step)
        elif tag in ("td", "th"):
            self.line.append(" ")

    def end_line(self, *, even_if_empty: bool = False) -> None:
        text = " ".join("".join(self.line).split())
        self.line = []
        if text or even_if_empty:
            self.lines.append(f"> {text}" if self.quoted else text)


def html_to_text(html: str) -> str:
    reader = _Reader()
    # Word's `<![if ...]>` marks make the parser raise when they are malformed. A last tag stands
    # in for `close()`, which takes quadratic time over tags that are never finished.
    reader.feed(re.sub(r"<!\[", "<!_", re.sub(r"&#(?!\d{1,7}\b|[xX])", "&amp;#", html)) + "<br>")
    return "\n".join(reader.lines)
