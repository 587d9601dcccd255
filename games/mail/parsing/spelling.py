"""A clause spelt with one letter a word, so that its grammar can be regular expressions."""

import re
from collections.abc import Iterator

from games.mail.parsing.vocabulary import Role
from games.mail.parsing.words import Word

LETTERS = {
    Role.COLOUR: "c",
    Role.NUMBER: "n",
    Role.JOKER: "j",
    Role.SUPER_JOKER: "s",
    Role.PLAYER: "p",
    Role.SEAT: "t",
    Role.OPTION: "#",
    Role.AUTO: "a",
    Role.CARD: "k",
    Role.TIMES: "x",
    Role.DISCARD_PILE: "D",
    Role.STOCK: "S",
    Role.SOME_PILE: "P",
    Role.ON: "o",
    Role.WITH: "w",
    Role.AWAY: "-",
    Role.AND: ",",
    Role.STOP: ",",
}


class Ungrammatical(Exception):
    pass


def spell(words: list[Word]) -> str:
    return "".join(LETTERS.get(word.role, "?") for word in words)


def without(words: list[Word], letters: str) -> list[Word]:
    return [word for word in words if LETTERS.get(word.role, "?") not in letters]


def scan(pattern: str, words: list[Word]) -> Iterator[dict[str, list[Word]]]:
    """Cut all of `words` into matches of `pattern`, and yield the words of each named group."""
    spelt, start = spell(words), 0
    while start < len(spelt):
        if spelt[start] == ",":
            start += 1
            continue
        found = re.compile(pattern).match(spelt, start)
        if not found or found.end() == start:
            raise Ungrammatical
        yield {name: words[slice(*found.span(name))] for name in found.groupdict()}
        start = found.end()
