"""Taking each clause for what explains the most of it: a request, part of a move, or talk."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from games.mail.reading.clauses import Clause
from games.mail.reading.details import Text, detailed_request, is_only_opponents
from games.mail.reading.occasions import Occasion, request_on
from games.mail.reading.requests import ANSWERS, ONLY_SHOWING, Ask, Request, has_cue
from games.mail.reading.strength import LAYING_NOTHING, USING, Strength, as_move
from games.mail.reading.vocabulary import ACTING, VERBS, Role
from games.mail.reading.words import Word, cards_named

_TAKING_THAT = "die|den|das|that&nehme?n?|take&ich|ill|wir"


@dataclass(slots=True, eq=False)
class Part:
    """A clause, and what it has been found to be. With neither request nor move it is talk."""

    clause: Clause
    move: list[Word] | None = None  # empty if it belongs to the move and adds nothing
    strength: Strength = Strength.SURE
    request: Request | None = None

    @property
    def is_talk(self) -> bool:
        """A request that is only guessed may be talk as well."""
        if self.request:
            return not self.request.is_sure
        says_something = self.clause.roles - {Role.FILLER, Role.PLAYER, Role.RATHER}
        return bool(says_something) and self.move is None


def talk_in(parts: Sequence[Part]) -> list[Clause]:
    return [part.clause for part in parts if part.is_talk and not part.clause.is_signature]


def sort(
    clauses: Sequence[Clause], today: date, occasions: Collection[Occasion], *, is_invitation: bool
) -> list[Part]:
    text = Text(clauses, today)
    parts = [_sort(clause, text, occasions, is_invitation) for clause in clauses]
    asking = [part for part in parts if part.request and part.request.ask is Ask.NEW_GAME]
    if games := {part.clause.sentence for part in asking}:
        for part in parts:  # "… mit Tom und Lena"
            if (
                not part.request
                and part.clause.sentence in games
                and is_only_opponents(part.clause)
            ):
                part.clause, part.move = replace(part.clause, words=[], text=""), None
    _share_hedges([part for part in parts if part.clause.words])
    _drop_weak_moves([part for part in parts if part.move])
    return parts


def _sort(clause: Clause, text: Text, occasions: Collection[Occasion], is_invitation: bool) -> Part:
    is_whole_line = all(other.line != clause.line for other in text.clauses if other is not clause)
    names_card = cards_named(clause.words)
    if not clause.words or (clause.is_signature and not (is_whole_line or names_card)):
        return Part(clause)
    found = None if is_invitation else as_move(clause)
    part = Part(clause, *found) if found else Part(clause)
    request = detailed_request(clause, text) or request_on(occasions, clause)
    if request is None or (names_card and request.ask not in ONLY_SHOWING):
        return part
    if request.ask in ANSWERS and not is_invitation:  # "pass" is a move, "ist ja nett" no answer
        is_request = request.is_sure and not found
    else:
        is_move = found and part.strength is not Strength.SLIGHT
        is_request = request.is_sure or not (is_move or clause.is_signature)
    return Part(clause, request=request) if is_request else part


def _share_hedges(parts: list[Part]) -> None:
    """Both cards are put off in "morgen lege ich Blau 3 und Blau 4"."""
    joined = [pair for pair in pairwise(parts) if pair[1].clause.is_joined]
    for hedged, bare in [*joined, *(pair[::-1] for pair in joined)]:
        is_bare = bare.move and cards_named(bare.move) and not bare.clause.roles & {*VERBS, *USING}
        is_undone = hedged.move is None or hedged.strength is Strength.SPARING
        if is_bare and is_undone and hedged.clause.roles & {*ACTING, Role.KEEP}:
            bare.strength = Strength.SLIGHT


def _drop_weak_moves(moves: list[Part]) -> None:
    """Beside a real move, what might have been one is talk."""
    has_move = any(part.strength in (Strength.SURE, Strength.LIKELY) for part in moves)
    for part in moves:
        is_echo = len(part.clause.words) <= 3 and has_cue(part.clause, _TAKING_THAT)
        if is_echo and part is not moves[0]:  # "Vorschlag 1 gefällt mir, den nehme ich"
            part.move = []
        elif part.strength is Strength.SLIGHT and has_move:
            part.move = [] if part.move == LAYING_NOTHING else None  # "I can't play, draw"
            part.strength = Strength.SURE
