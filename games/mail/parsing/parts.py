"""Cutting a line into its parts: between commas, full stops, "and" and "und"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from games.mail.parsing.commands import Keyword, Rename, Request, Say, Vacation
from games.mail.parsing.spelling import LETTERS
from games.mail.parsing.suspicion import is_mistyped_verb, names_card
from games.mail.parsing.vocabulary import (
    COURTESIES,
    FIGURES_OF_SPEECH,
    KEYWORDS,
    NOTHING_TO_LAY,
    VERBS,
    Role,
)
from games.mail.parsing.words import Lexicon, Word, fold, read_words

ALL_VERBS = VERBS | {Role.CHOOSE}

_START = r"(?:^|(?<=[,;.!] )|(?<=[,;])|(?<=\band )|(?<=\bund ))"
# A name or a date runs until the sentence ends or goes on. "Dr. Erna" and "3. Januar" are whole.
_GOES_ON = r"(?<=[^\W\d]{3})\. | (?:and|und) (?-i:[a-z\d])| (?:please|bitte)\b"
_FREE_TEXT = re.compile(
    r"\b(?:say|sage?) ?: ?(?P<say>.*)"
    rf"|{_START}(?:my name is|mein name ist|ich hei(?:ß|ss)e|nenne? mich"
    r"|name(?: ist?\b)?+\b ?+:?+) ?+"
    rf"(?!(?:an?|your|dich|euch) )(?P<name>(?:(?!{_GOES_ON})[^,;!?])+)"
    rf"|{_START}(?:(?:i am |i['’]m )?on |(?:ich )?(?:bin im|bin in|habe|mache) )?"
    r"(?:vacation|holidays?|urlaub|ferien):? (?:until|till|bis)\b ?"
    rf"(?P<until>(?:(?!{_GOES_ON})[^,;]|, ?(?=\d))*)",
    re.IGNORECASE,
)
_KEYWORDS = {
    tuple(fold(entry)): keyword
    for keyword, entries in KEYWORDS.items()
    for entry in entries.split()
}
_COURTESIES = frozenset(COURTESIES.split())
_OPENING_ANSWERS = ("yes", "ja", "ok", "okay", "nein")  # not "no": "no idea"
_GLADLY = (["gern"], ["gerne"], ["sehr", "gern"], ["sehr", "gerne"])
_OF_MOVES = frozenset({*ALL_VERBS, *LETTERS, Role.FILLER})
_TELLING = _OF_MOVES - {Role.FILLER, Role.PLAYER, Role.SEAT, Role.NUMBER, Role.ON, Role.WITH}
_STRANGERS = (Role.UNKNOWN, Role.PLAYER, Role.GREETING)


@dataclass(frozen=True, slots=True)
class Part:
    line: str
    words: list[Word]
    request: Request | None = None
    opens_line: bool = False
    is_question: bool = False

    @property
    def meant(self) -> list[Word]:
        return [word for word in self.words if word.role is not Role.FILLER]

    @property
    def is_move(self) -> bool:
        """Whether all its words belong to moves. "Player one" has such words, but says nothing."""
        roles = {word.role for word in self.meant}
        if all(len(word.text) == 1 and word.number is None for word in self.meant):
            return False  # an initial, or a kiss
        says_something = bool(roles & _TELLING) or roles == {Role.NUMBER}
        return not self.request and roles <= _OF_MOVES and says_something


def read_parts(line: str, lexicon: Lexicon, *, past_greeting: bool) -> Iterator[Part]:
    if line.strip("?") == "":
        yield Part(line, [], Keyword.HELP)
        return
    start = 0
    for found in (*_FREE_TEXT.finditer(line), None):
        words = read_words(line[start : found.start() if found else None], lexicon)
        if past_greeting and not start:
            words = _past_greeting(words)
        for index, (part, is_question) in enumerate(_split(words)):
            yield from _with_keywords(Part(line, part, None, not start and not index, is_question))
        if found:
            start = found.end()
            yield from (Part(line, [], request) for request in _free_text(found))


def _free_text(found: re.Match[str]) -> Iterator[Request]:
    if found["say"]:
        yield Say(found["say"])
    elif found["name"]:
        yield Rename(found["name"].strip(" .\"'„“”"))
    elif found["until"] is not None:
        yield Vacation(found["until"].strip())


def _past_greeting(words: list[Word]) -> list[Word]:
    """Drop "Hallo Lena,". With no mark after it, only one word can be trusted to be a name."""
    if not words or words[0].role not in (Role.GREETING, Role.REMARK):
        return words
    end = next((i for i, word in enumerate(words) if word.role is Role.STOP), len(words))
    if end == 1 and all(_is_name(word) for word in words[2:3]):
        after = [word.role for word in words[3:4]]
        end = 3 if after in ([], [Role.STOP]) else end  # "Hallo, Lena!"
    if _keyword(words[:end]):  # "Lieber nicht"
        return words
    greeting = words[1:end]
    if not (names_card(greeting) or any(_is_more_than_greeting(word) for word in greeting)):
        return words[end:]
    if words[0].role is Role.REMARK:  # "Danke für die 2" is no choice.
        return words
    rest = words[1:]
    while rest and rest[0].role is Role.GREETING:
        rest = rest[1:]
    return rest[1:] if rest and _is_name(rest[0]) else rest


def _is_name(word: Word) -> bool:
    return word.role in _STRANGERS and not _is_more_than_greeting(word)


def _is_more_than_greeting(word: Word) -> bool:
    telling = word.role in (*ALL_VERBS, Role.NUMBER, Role.AUTO, Role.HEDGE)
    return telling or (word.text,) in _KEYWORDS or is_mistyped_verb(word)


def _split(words: list[Word]) -> Iterator[tuple[list[Word], bool]]:
    """Yield the words of each part, and whether a question mark ends it."""
    part: list[Word] = []
    for word in (*words, Word(Role.STOP)):
        if word.role in (Role.AND, Role.STOP, Role.QUESTION, Role.CLOSING):
            if part:
                yield part, word.role is Role.QUESTION
            part = [word] if word.role is Role.CLOSING else []
        else:
            part.append(word)


def _with_keywords(part: Part) -> Iterator[Part]:
    """Yield the part as the keyword that it is, or as "yes" and what follows, or as it stands."""
    first, *rest = part.words
    if keyword := _keyword(part.words):
        yield replace(part, words=[], request=keyword)
    elif "_".join(_core(part.words)) in NOTHING_TO_LAY.split():
        return
    elif "_".join(_core(part.words)) in FIGURES_OF_SPEECH.split():
        yield replace(part, words=[*part.words, Word(Role.UNKNOWN)])
    elif first.text in _OPENING_ANSWERS:
        yield replace(part, words=[], request=_KEYWORDS[first.text,])
        yield replace(part, words=rest, request=_keyword(rest), opens_line=False)
    else:
        yield part


def _keyword(words: list[Word]) -> Keyword | None:
    is_glad = [word.text for word in words] in _GLADLY
    return Keyword.YES if is_glad else _KEYWORDS.get(_core(words))


def _core(words: list[Word]) -> tuple[str, ...]:
    pieces = (piece for word in words for piece in word.text.split())
    return tuple(piece for piece in pieces if piece not in _COURTESIES)
