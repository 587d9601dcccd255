"""How surely a clause is part of a move. The more of one it names, the more may be strange."""

from enum import Enum, auto

from games.mail.reading.clauses import Clause
from games.mail.reading.requests import has_cue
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

OF_DISCARDS = "discard.*|throw|abw[eu]rf.*|abgeworfen|wegwerfen"
USING = frozenset({*ACTING, Role.AWAY, Role.DOWN})

_OF_MOVES = frozenset(
    {*USING, *VERBS, *JOKERS, *PILES, *HARMLESS, Role.AUTO, Role.SHOW, Role.COLOUR, Role.NUMBER}
    | {Role.SEAT, Role.OPTION, Role.CARD, Role.TIMES, Role.BOTH, Role.INSTEAD_OF}
)
# Without a card or a number, only these are a move. "Let's play" is none.
_ENOUGH = frozenset({*ACTING, *PILES, Role.AUTO, Role.SHOW, Role.COLOUR} - {Role.PLAY, Role.SPARE})
_RARE_IN_TALK = frozenset({*SHEDDING, *PILES, Role.BLOCK, Role.FREE, Role.DRAW, Role.AUTO})
_BETWEEN_CLAUSES = frozenset({Role.CORRECTION, Role.RATHER, Role.BUT, Role.GREETING})
_LET_THE_BOT = (
    "du|you|mach|spiel|play|do|choose|pick&fuer|for&mich|me"
    " bot|computer|server&play|do|take|move|spielen?|handle|finish|ueberneh.*|ziehen|mach.*"
)
_SHOW_FIRST = (
    "show|see|look|zeig.*|sehen|ansehen|anschauen|schauen|gucken"
    "&first|before|erst|zuerst|vorher|cards?|karten?"
)
_NOT_NEEDED = "not|dont|nicht?|ned|net&need|want|like|brauche?|will|mag"
_OPEN_QUESTION = "whats?|why|how|which|who|warum|wieso|welche[nr]?|wer|if|wenn|falls"
_MOST_STRAY_WORDS = 4


class Strength(Enum):
    SURE = auto()
    LIKELY = auto()
    SLIGHT = auto()  # a move only if the reply holds no other
    SPARING = auto()  # names cards that are not to be used


LAYING_NOTHING = [Word(Role.DRAW)]


def as_move(clause: Clause) -> tuple[list[Word], Strength] | None:
    """Return the words of the move that the clause may be, with its typos mended."""
    typed = without_quantities([word for word in clause.words if word.role not in _BETWEEN_CLAUSES])
    words = mended(typed)
    is_name = clause.is_signature and clause.text.istitle()  # "Fred" is no "free"
    if (is_name or _stray(words)) and not cards_named(words):
        words = typed
    if not is_about_cards(clause) and (found := _without_cards(clause, words)):
        return found
    if cards_named(words) and has_cue(clause, _NOT_NEEDED) and not clause.roles & ACTING:
        return [Word(Role.SPARE), *_but_verbs(words)], _sure_if(
            _stray(words) == 1 and words == typed and not clause.is_question
        )
    if _spares_cards(clause, words):
        return [Word(Role.KEEP), *_but_verbs(words)], Strength.SPARING
    strength = _strength(clause, words)
    if strength is Strength.SURE and words != typed:
        return words, Strength.LIKELY
    return (words, strength) if strength else None


def is_about_cards(clause: Clause) -> bool:
    words = without_quantities(clause.words)
    is_pointed_at = any(word.number and word.has_article for word in words)
    return bool(cards_named(words)) or is_pointed_at


def _without_cards(clause: Clause, words: list[Word]) -> tuple[list[Word], Strength] | None:
    """Know "ich kann nichts legen", "play for me", "you pick the discard" and "show me first"."""
    roles = {word.role for word in words}
    if Role.NOT in roles:
        is_bare = _stray(words) == 1 and not any(word.number or word.colour for word in words)
        lays_nothing = is_bare and (roles & {*LAYING, Role.CHOOSE} or has_cue(clause, "kann"))
        return (LAYING_NOTHING, Strength.SLIGHT) if lays_nothing else None
    if has_cue(clause, _LET_THE_BOT):
        is_hedged = roles & {Role.MAYBE, Role.WH, Role.ELSEWHEN} or has_cue(clause, "even|sogar")
        is_sure = _stray(words) <= _MOST_STRAY_WORDS and not is_hedged
        return [Word(Role.AUTO)], _sure_if(is_sure)
    if Role.AUTO in roles and has_cue(clause, OF_DISCARDS):
        return [Word(Role.DISCARD), Word(Role.AUTO)], Strength.SURE
    if has_cue(clause, _SHOW_FIRST) and not any(word.number for word in words):
        return [Word(Role.SHOW)], Strength.SURE
    return None


def _spares_cards(clause: Clause, words: list[Word]) -> bool:
    """Whether it is like "keep the joker", "don't play the 4" or "red 5 next time"."""
    roles = {word.role for word in words}
    if not is_about_cards(clause) or clause.is_question or Role.MAYBE in roles:
        return False
    if Role.KEEP in roles:
        return not (roles & {Role.NOT, *USING} or _needs_a_card(clause))
    if Role.NOT in roles:
        return bool(roles & USING) or _stray(words) == 1
    return Role.ELSEWHEN in roles and not roles & SHEDDING  # "afterwards" may be in this turn


def _needs_a_card(clause: Clause) -> bool:
    """That may be in order to keep it, or to take it."""
    return has_cue(clause, "need|brauche?") and not clause.roles & USING


def _strength(clause: Clause, words: list[Word]) -> Strength | None:
    roles, stray, cards = {word.role for word in words}, _stray(words), cards_named(words)
    has_number, is_acting = any(word.number for word in words), bool(roles & USING)
    is_initial = all(len(word.text) == 1 and not word.number for word in words)
    if is_initial or Role.NOT in roles or _needs_a_card(clause):
        return None
    if not (cards or has_number or roles & _ENOUGH):
        return None
    is_hedged = _is_hedged(clause, words)
    if not (stray or is_hedged):
        return Strength.SURE
    if clause.is_signature:
        return None

    if is_hedged:
        is_open = Role.REMARK in roles or has_cue(clause, _OPEN_QUESTION)
        is_pointed = not is_open and (is_acting or has_number or bool(cards))
    elif (cards and is_acting) or cards > 1:
        is_sure = stray <= _MOST_STRAY_WORDS and Role.MORE not in roles
        return _sure_if(is_sure)
    elif _is_number_chosen(clause, words):
        return Strength.SURE
    elif cards or (has_number and Role.OPTION in roles):
        return Strength.LIKELY
    else:
        is_pointed = has_number or bool(roles & _RARE_IN_TALK)
    return Strength.SLIGHT if is_pointed and (cards or stray <= _MOST_STRAY_WORDS) else None


def _is_hedged(clause: Clause, words: list[Word]) -> bool:
    """Besides doubts and questions there are "nice block" and "Tom plays red 2"."""
    roles, cards = {word.role for word in words}, cards_named(words)
    is_acting = bool(roles & USING)
    is_praise = not is_acting if cards else not any(word.number for word in words)
    has_other = words[0].role is Role.PLAYER or (Role.PLAYER in roles and Role.TAKE in roles)
    is_theirs = has_other and is_acting and not roles & {Role.BLOCK, Role.ON}
    is_remark = Role.PRAISE in roles and is_praise
    return bool(roles & HEDGES) or clause.is_question or is_remark or is_theirs


def _is_number_chosen(clause: Clause, words: list[Word]) -> bool:
    """Whether it is like "heute Abend nehme ich die 2", and not "ich nehme den Bus Nummer 2"."""
    telling = [word for word in words if word.role not in HARMLESS]
    if not (telling[-1].number and _stray(words) <= 2 and has_cue(clause, "i|ill|ich|we|wir")):
        return False
    verb = next((word for word in telling[-2::-1] if word.role is not Role.OPTION), None)
    return verb is not None and verb.role in (Role.CHOOSE, Role.TAKE) and verb.text != "have"


def _sure_if(is_sure: bool) -> Strength:
    return Strength.SURE if is_sure else Strength.LIKELY


def _but_verbs(words: list[Word]) -> list[Word]:
    return [word for word in words if word.role not in VERBS]


def _stray(words: list[Word]) -> int:
    return sum(word.role not in _OF_MOVES for word in words)
