"""Taking each clause for what explains the most of it: a request, part of a move, or talk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from itertools import pairwise

from games.mail.reading.clauses import Clause
from games.mail.reading.details import detailed_request, is_only_opponents
from games.mail.reading.requests import ANSWERS, ONLY_SHOWING, Ask, Request, best_request, has_cue
from games.mail.reading.vocabulary import (
    ACTING,
    HARMLESS,
    HEDGES,
    JOKERS,
    LAYING,
    PILES,
    SHEDDING,
    VERBS,
    Role,
)
from games.mail.reading.words import Word, cards_named, mended, without_quantities

_OF_MOVES = frozenset(
    {*VERBS, *JOKERS, *PILES, *HARMLESS, Role.AUTO, Role.SHOW, Role.COLOUR, Role.NUMBER}
    | {Role.SEAT, Role.OPTION, Role.CARD, Role.TIMES, Role.BOTH, Role.DOWN, Role.AWAY}
    | {Role.INSTEAD_OF}
)
# Without a card or a number, only these are a move. "Let's play" is none.
_ENOUGH = frozenset({*ACTING, *PILES, Role.AUTO, Role.SHOW, Role.COLOUR} - {Role.PLAY, Role.SPARE})
_TELLING_USE = frozenset({*VERBS, Role.AWAY, Role.DOWN})
OF_DISCARDS = "discard.*|throw|abw[eu]rf.*|abgeworfen|wegwerfen"
_TAKING_THAT = "die|den|das|that&nehme?|take&ich|ill"
_LET_THE_BOT = (
    "du|you|mach|spiel|play|do|choose|pick&fuer|for&mich|me"
    " bot|computer|server&play|do|take|move|spielen?|handle|ueberneh.*|ziehen|machen"
)
_SHOW_FIRST = "show|see|look|zeig.*|sehen|ansehen|anschauen|schauen|gucken&first|before|erst|zuerst|vorher|cards?|karten?"
_OPEN_QUESTION = "whats?|why|how|which|who|warum|wieso|welche[nr]?|wer|if|wenn|falls"
_MOST_STRAY_WORDS = 4  # beside a verb and its card


class Strength(Enum):
    SURE = auto()
    LIKELY = auto()
    SLIGHT = auto()  # a move only if the reply holds no other
    SPARING = auto()  # names cards that are not to be used


@dataclass(slots=True)
class Part:
    """A clause, and what it has been found to be. With neither request nor move it is talk."""

    clause: Clause
    request: Request | None = None
    move: list[Word] | None = None
    strength: Strength = Strength.SURE

    @property
    def is_talk(self) -> bool:
        says_something = self.clause.roles - {Role.FILLER, Role.PLAYER, Role.RATHER}
        return bool(says_something) and self.move is None and not self.request

    @property
    def has_talk(self) -> bool:
        """A guessed request may be talk, and "Ich verstehe die Regeln nicht" is more than one."""
        if self.request is None:
            return self.is_talk
        is_long = self.request.ask in ONLY_SHOWING and len(self.clause.words) > _MOST_STRAY_WORDS
        return is_long or not self.request.is_sure


def sort(clauses: Sequence[Clause], today: date, *, is_invitation: bool) -> list[Part]:
    parts = [_sort(clause, clauses, today, is_invitation) for clause in clauses]
    has_game = any(part.request and part.request.ask is Ask.NEW_GAME for part in parts)
    for one, other in pairwise(part for part in parts if part.clause.words):
        # Both cards are put off in "morgen lege ich Blau 3 und Blau 4".
        for hedged, bare in ((one, other), (other, one)) if other.clause.is_joined else ():
            is_bare = bare.move and cards_named(bare.move) and not bare.clause.roles & _TELLING_USE
            if (
                is_bare
                and hedged.clause.roles & ACTING
                and (hedged.move is None or hedged.strength is Strength.SPARING)
            ):
                bare.strength = Strength.SLIGHT
    has_move = any(
        part.move and part.strength in (Strength.SURE, Strength.LIKELY) for part in parts
    )
    moves = [part for part in parts if part.move]
    for part in parts:
        if has_game and not part.request and is_only_opponents(part.clause):
            part.clause, part.move = replace(part.clause, words=[], text=""), None
        elif (
            part in moves[1:] and len(part.clause.words) <= 3 and has_cue(part.clause, _TAKING_THAT)
        ):
            part.move = []  # "Vorschlag 1 gefällt mir, den nehme ich"
        elif part.strength is Strength.SLIGHT and has_move:
            part.move = [] if part.move == [Word(Role.DRAW)] else None  # "I can't play, draw"
            part.strength = Strength.SURE
    return parts


def is_about_cards(clause: Clause) -> bool:
    words = without_quantities(clause.words)
    is_pointed_at = any(word.number and word.has_article for word in words)
    return bool(cards_named(words)) or is_pointed_at


def _sort(clause: Clause, clauses: Sequence[Clause], today: date, is_invitation: bool) -> Part:
    if not clause.words:
        return Part(clause)
    request = detailed_request(clause, clauses, today) or best_request(clause)
    is_whole_line = all(other.line != clause.line for other in clauses if other is not clause)
    if clause.is_signature and not (is_whole_line or cards_named(clause.words)):
        return Part(clause)
    part = Part(clause) if is_invitation else _as_move(clause)
    if request is None or (clause.is_signature and not request.is_sure):
        return part
    is_move = part.move is not None and part.strength is not Strength.SLIGHT
    if request.ask in ANSWERS and not is_invitation:
        # "pass" is a move, and "das ist ja nett" no answer.
        return Part(clause, request) if request.is_sure and part.move is None else part
    if (is_move and not request.is_sure) or (
        cards_named(clause.words) and request.ask not in ONLY_SHOWING
    ):
        return part
    return Part(clause, replace(request, is_sure=True) if request.ask in ONLY_SHOWING else request)


def _as_move(clause: Clause) -> Part:
    turns = (Role.CORRECTION, Role.RATHER, Role.BUT, Role.GREETING)
    typed = without_quantities([word for word in clause.words if word.role not in turns])
    words = mended(typed)
    is_name = clause.is_signature and clause.text.istitle()  # "Fred" is no "free"
    if (is_name or _stray(words)) and not cards_named(words):
        words = typed
    roles = {word.role for word in words}
    if not is_about_cards(clause) and Role.NOT not in roles:
        if has_cue(clause, _LET_THE_BOT):
            is_sure = _stray(words) <= _MOST_STRAY_WORDS and not roles & {
                Role.MAYBE,
                Role.WH,
                Role.ELSEWHEN,
            }
            return Part(
                clause, None, [Word(Role.AUTO)], Strength.SURE if is_sure else Strength.LIKELY
            )
        if Role.AUTO in roles and has_cue(clause, OF_DISCARDS):
            return Part(clause, None, [Word(Role.DISCARD), Word(Role.AUTO)])
        if has_cue(clause, _SHOW_FIRST) and not any(word.number for word in words):
            return Part(clause, None, [Word(Role.SHOW)])
    if (
        Role.NOT in roles
        and roles & {*LAYING, Role.CHOOSE}
        and _stray(words) == 1
        and not any(word.number or word.colour or word.role in JOKERS for word in words)
    ):
        return Part(clause, None, [Word(Role.DRAW)], Strength.SLIGHT)  # "ich kann nichts legen"
    strength = _strength(clause, words)
    if strength is Strength.SURE and words != typed:
        strength = Strength.LIKELY
    if strength is Strength.SPARING:
        words = [Word(Role.KEEP), *(word for word in words if word.role not in VERBS)]
    return Part(clause, None, words, strength) if strength else Part(clause)


def _strength(clause: Clause, words: list[Word]) -> Strength | None:
    """Judge how surely the words are part of a move. The more they name, the more may be strange."""
    roles, stray, cards = {word.role for word in words}, _stray(words), cards_named(words)
    has_number = any(word.number for word in words)
    is_initial = all(len(word.text) == 1 and not word.number for word in words)
    if is_initial or not (cards or has_number or roles & _ENOUGH):
        return None
    is_acting = bool(roles & {*ACTING, Role.AWAY, Role.DOWN})
    if cards and has_cue(clause, "need|brauche?") and not is_acting:
        return None  # to keep, or to take?
    if cards or is_about_cards(clause):
        is_denied = Role.NOT in roles and Role.KEEP not in roles and (is_acting or stray == 1)
        is_put_off = Role.NOT not in roles and roles & {Role.ELSEWHEN, Role.KEEP}
        if (
            is_denied or (is_put_off and not (Role.KEEP in roles and is_acting))
        ) and not clause.is_question:
            return Strength.SPARING
    if Role.NOT in roles:
        return None

    is_remark = Role.PRAISE in roles and (cards or not has_number) and not (cards and is_acting)
    is_theirs = words[0].role is Role.PLAYER and not roles & {Role.BLOCK, Role.ON} and is_acting
    if roles & HEDGES or clause.is_question or is_remark or is_theirs:
        is_faint = (
            roles & {Role.REMARK}
            or has_cue(clause, _OPEN_QUESTION)
            or not (is_acting or (has_number and not cards))
        )
        return (
            None
            if is_faint or clause.is_signature or stray > _MOST_STRAY_WORDS
            else Strength.SLIGHT
        )
    if not stray:
        return Strength.SURE
    if clause.is_signature:
        return None
    if (cards and is_acting) or cards > 1:
        is_sure = stray <= _MOST_STRAY_WORDS and Role.MORE not in roles
        return Strength.SURE if is_sure else Strength.LIKELY
    if _is_number_chosen(words) and stray <= 2 and has_cue(clause, "i|ill|ich|we|wir"):
        return Strength.SURE
    if cards or (has_number and Role.OPTION in roles):
        return Strength.LIKELY
    is_pointed = has_number or roles & {
        Role.BLOCK,
        Role.FREE,
        Role.DRAW,
        Role.AUTO,
        *SHEDDING,
        *PILES,
    }
    return Strength.SLIGHT if is_pointed and stray <= _MOST_STRAY_WORDS else None


def _is_number_chosen(words: list[Word]) -> bool:
    """Whether it is like "ich nehme die 2", and not like "ich nehme den Bus Nummer 2"."""
    telling = [word for word in words if word.role not in HARMLESS]
    if not telling or not telling[-1].number:
        return False
    verb = next((word for word in telling[-2::-1] if word.role is not Role.OPTION), None)
    return verb is not None and verb.role in (Role.CHOOSE, Role.TAKE) and verb.text != "have"


def _stray(words: list[Word]) -> int:
    return sum(word.role not in _OF_MOVES for word in words)
