"""The commands in what a person typed: read from the top, and never by halves."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from games.mail.parsing.clauses import read_clause
from games.mail.parsing.commands import ANSWERS, Command, Keyword, Say, Step
from games.mail.parsing.errors import Doubt, Unclear
from games.mail.parsing.parts import ALL_VERBS, Part, read_parts
from games.mail.parsing.quoting import Passage
from games.mail.parsing.spelling import Ungrammatical
from games.mail.parsing.suspicion import GAME_WORDS, corrects_number, looks_like_move, names_card
from games.mail.parsing.vocabulary import Role
from games.mail.parsing.words import Lexicon, Word, lexicon_for

MAX_COMMANDS = 12

_LIST_MARK = re.compile(r"\d[.)] (?=\D)")
_ONLY_ASKING = (Keyword.HELP, Keyword.STATUS)


@dataclass(slots=True)
class _Clause:
    line: str
    verb: Role | None
    words: list[Word] = field(default_factory=list)


def read_commands(passages: Sequence[Passage], names: Mapping[int, str]) -> list[Command]:
    """Return the commands of a reply, perhaps none, or raise `Unclear`. `names` are the seats'."""
    lexicon = lexicon_for(names)
    top, *below = passages or [()]
    commands = _read_passage(top, lexicon)
    began_at_top = bool(commands)
    for passage in below:
        try:
            commands += _read_passage(passage, lexicon) if passage != top else []
        except Unclear:
            # What stands below the quote of a reply written above it may be anybody's footer.
            if not began_at_top:
                raise
    if len(commands) > MAX_COMMANDS:
        raise Unclear(Doubt.MORE_THAN_A_TURN)
    return commands


def _read_passage(lines: Passage, lexicon: Lexicon) -> list[Command]:
    if sum(bool(_LIST_MARK.match(line)) for line in lines) > 1:
        lines = tuple(line[3:] if _LIST_MARK.match(line) else line for line in lines)
    understood: list[Part] = []
    rest: list[Part] = []
    for line in lines:
        for part in read_parts(line, lexicon, past_greeting=not understood and not rest):
            if not rest and (part.request or part.is_move):
                understood.append(part)
            elif rest or part.meant:
                rest.append(part)
    commands = list(_commands(understood))
    _check_rest(rest, understood, commands)
    return commands


def _commands(parts: list[Part]) -> Iterator[Command]:
    moved = False
    for item in _clauses(parts):
        if isinstance(item, _Clause):
            moved = True
            try:
                yield from read_clause(item.verb, item.words)
            except Ungrammatical:
                raise Unclear(Doubt.NOT_UNDERSTOOD, text=item.line) from None
        elif item.request is Keyword.NO and moved:  # "play R1, no, R2"
            raise Unclear(Doubt.NOT_UNDERSTOOD, text=item.line)
        elif item.request:
            yield item.request


def _clauses(parts: list[Part]) -> list[_Clause | Part]:
    """Give each verb its words. A part with no verb continues the clause before it."""
    items: list[_Clause | Part] = []
    for part in parts:
        if part.is_question and (part.is_move or part.request in (*ANSWERS, Keyword.RESIGN)):
            raise Unclear(Doubt.NOT_UNDERSTOOD, text=part.line)
        if part.request:
            items.append(part)
            continue
        for verb, words, verb_last in _by_verb(part.meant):
            last = items[-1] if items and isinstance(items[-1], _Clause) else None
            if last and not verb and not _stands_alone(words, part, last):
                last.words += [Word(Role.AND), *words]
            elif last and verb_last and not last.verb and any(word.hue for word in last.words):
                last.verb, last.words = verb, [*last.words, Word(Role.AND), *words]
            else:
                items.append(_Clause(part.line, verb, words))
    return items


def _by_verb(words: list[Word]) -> Iterator[tuple[Role | None, list[Word], bool]]:
    """Cut a part at its verbs, which lead ("lege rot 1") or trail ("rot 1 legen")."""
    places = [index for index, word in enumerate(words) if word.role in ALL_VERBS]
    if not places and "weg" in (words[0].text, words[-1].text):  # "grün 5 weg"
        yield Role.PUT_DOWN, words, words[-1].text == "weg"
    elif not places:
        yield None, words, False
    elif words[0].role is Role.NUMBER and places[0] == 1 and len(words) > 2:  # "2 discard G5"
        yield None, words[:1], False
        yield from _by_verb(words[1:])
    elif places[0] and len(places) > 1 and places[-1] == len(words) - 1:
        for before, place in zip([-1, *places], places, strict=False):
            yield words[place].role, words[before + 1 : place], True
    else:
        for start, place, end in zip(
            [0, *places[1:]], places, [*places[1:], len(words)], strict=True
        ):
            yield words[place].role, words[start:place] + words[place + 1 : end], start < place


def _stands_alone(words: list[Word], part: Part, last: _Clause) -> bool:
    roles = [word.role for word in words]
    if not last.verb and [word.role for word in last.words] == [Role.NUMBER] and names_card(words):
        return True  # "1, green 5"
    is_choice = Role.OPTION in roles or (roles == [Role.NUMBER] and part.opens_line)
    return is_choice or roles == [Role.AUTO]


def _check_rest(rest: list[Part], understood: list[Part], commands: list[Command]) -> None:
    """Raise `Unclear` if the text from the first non-command on may have been meant to count."""
    moves = any(isinstance(command, Step) for command in commands)
    only_answers = bool(commands) and all(command in ANSWERS for command in commands)
    only_asks = bool(commands) and all(command in _ONLY_ASKING for command in commands)
    closed = False
    for part in rest:
        if _would_count(part):
            doubt = Doubt.NOT_UNDERSTOOD if part.line == rest[0].line else Doubt.BELOW_OTHER_TEXT
            raise Unclear(doubt, text=part.line)
        roles = {word.role for word in part.words}
        beside = bool(understood) and part.line == understood[-1].line and not only_asks
        if only_answers:  # "Ja, ich freue mich aufs Spielen"
            doubtful = beside and Role.HEDGE in roles and Keyword.NO not in commands
        else:
            is_signature = closed and roles == {Role.UNKNOWN}
            doubtful = (looks_like_move(part.words) and not is_signature) or (
                beside and (Role.HEDGE in roles or (moves and bool(roles & GAME_WORDS)))
            )
        if doubtful or names_card(part.words):
            raise Unclear(Doubt.NOT_UNDERSTOOD, text=part.line)
        closed = Role.CLOSING in roles
    for line, parts in groupby(rest if moves else (), lambda part: part.line):
        if corrects_number([word for part in parts for word in part.words]):
            raise Unclear(Doubt.NOT_UNDERSTOOD, text=line)


def _would_count(part: Part) -> bool:
    """Whether the part is a command that is only in the wrong place."""
    if part.request:
        return isinstance(part.request, Say) or part.request in (Keyword.NO, Keyword.RESIGN)
    roles = {word.role for word in part.meant}
    alone = part.line.strip(" .!").isdigit()
    return part.is_move and (
        alone or roles == {Role.AUTO} or Role.OPTION in roles or looks_like_move(part.words)
    )
