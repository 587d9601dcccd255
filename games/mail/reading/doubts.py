"""Whether the talk around a move or a request may be meant to change it, or to take it back."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.mail.reading.clauses import Clause
from games.mail.reading.requests import ANSWERS, ONLY_SHOWING, Ask, has_cue
from games.mail.reading.sorting import Part, Strength, is_about_cards
from games.mail.reading.vocabulary import ACTING, HARMLESS, Role
from games.mail.reading.words import cards_named

_SHORT = 2  # words that say something
_HEARSAY = "says|said|sagt|meint|ruft"
_UNDECIDED = (
    "decide|ueberleg.*|nachdenken|nachfragen|entscheide.*|drueber think&about|over|need"
    " weiss|know&noch|yet antwort&folgt"
)
_PUT_OFF = "erst|later|spaeter|morgen|tomorrow"
_OPENS_A_THOUGHT = "i|im|ich|wir|we|wie|how|was|what|hope|hoffe|sorry|thanks|danke|see|good|viel"


@dataclass(frozen=True)
class Place:
    """A part of a reply, among those before and after it."""

    part: Part
    before: Sequence[Part]
    after: Sequence[Part]

    @classmethod
    def all(cls, parts: Sequence[Part]) -> list["Place"]:
        body = [part for part in parts if part.clause.words]
        return [cls(part, body[:at], body[at + 1 :]) for at, part in enumerate(body)]

    @property
    def clause(self) -> Clause:
        return self.part.clause

    @property
    def talk(self) -> list[Clause]:
        return _talk([*self.before, *self.after])

    @property
    def talk_beside(self) -> list[Clause]:
        return [each for each in self.talk if each.sentence == self.clause.sentence]

    @property
    def runs_on(self) -> bool:
        """Whether the sentence goes on in the next line: "Option 5 / is too mean"."""
        for other in _talk(self.after[:1]):
            is_open = self.clause.text.rstrip()[-1:].isalnum() and other.line > self.clause.line
            is_own_thought = other.words[0].text.split()[0] in _OPENS_A_THOUGHT.split("|")
            is_lower = other.text[:1].islower() and not self.clause.text[:1].islower()
            return is_open and is_lower and not is_own_thought
        return False


def second_thoughts(part: Part) -> Role | None:
    """Return `CORRECTION` if the part takes back what came before, and `RATHER` if it may."""
    clause = part.clause
    if part.request and part.request.ask is Ask.NO and len(clause.words) <= _SHORT:
        return Role.CORRECTION
    if Role.CORRECTION in clause.roles and (part.move or _is_short(clause, Role.CORRECTION)):
        return Role.CORRECTION
    is_rather = Role.RATHER in clause.roles or has_cue(clause, "lieber")
    if is_rather and Role.NOT in clause.roles and _is_short(clause, Role.RATHER):
        return Role.CORRECTION  # "doch nicht"
    return Role.RATHER if is_rather else None


def is_move_doubtful(parts: Sequence[Part], *, is_bare_card: bool) -> bool:
    for place in Place.all(parts):
        part = place.part
        if part.move and part.strength is not Strength.SPARING:
            is_remark = is_bare_card and _is_only_remarked_on(place)
            if is_remark or place.runs_on or _is_number_in_talk(place):
                return True
        elif (part.is_talk or (part.request and not part.request.is_sure)) and _may_change_move(
            place
        ):
            return True
    return False


def is_request_doubtful(place: Place, *, is_invitation: bool) -> bool:
    """Judge a clause's request. "Yes, but not before May" is no sure yes."""
    assert place.part.request is not None
    ask = place.part.request.ask
    if ask in ONLY_SHOWING:
        return False
    if place.runs_on or any(
        second_thoughts(each) is Role.CORRECTION
        for each in place.after
        if not (each.request and ask is Ask.NO)
    ):
        return True
    if ask is Ask.NO:
        return False
    if ask in ANSWERS and any(has_cue(each, _UNDECIDED) for each in place.talk):
        return True
    if ask in ANSWERS and any(has_cue(each, "weiss|know&nicht|dont") for each in place.talk_beside):
        return not any(Role.WH in each.clause.roles for each in place.after)  # "… how it works"
    for other in [*place.talk_beside, *_talk(place.after[:1])]:
        is_beside, first = other.sentence == place.clause.sentence, other.words[0].role
        is_denial = (
            Role.NOT in other.roles
            and _is_short(other, Role.BUT)
            and (not is_beside or ask in ANSWERS)
        )
        is_limit = first is Role.BUT and (not is_invitation or has_cue(other, _PUT_OFF))
        is_unreal = other.is_joined and Role.UNREAL in other.roles and ask not in ANSWERS
        is_hedge = is_beside and (
            is_unreal or Role.MAYBE in other.roles or has_cue(other, _HEARSAY)
        )
        if is_denial or is_limit or is_hedge:
            return True
    return False


def _talk(parts: Sequence[Part]) -> list[Clause]:
    return [part.clause for part in parts if part.has_talk and not part.clause.is_signature]


def _is_short(clause: Clause, *ignored: Role) -> bool:
    return sum(word.role not in (*HARMLESS, *ignored) for word in clause.words) <= _SHORT


def _is_only_remarked_on(card: Place) -> bool:
    """Whether a card with no verb is like "Oh, ein roter Joker!" or "Grün 4. Die behalte ich"."""
    clause = card.clause
    if has_cue(clause, "ein|eine|a|want|will|like|moechte") and not has_cue(clause, "be|have"):
        return True
    if card.talk and (has_cue(clause, ".*joker|sj") or "!" in clause.text):
        return True
    near = [each for each in card.talk if each.sentence - clause.sentence in (0, 1)]
    return any(each.roles & {*ACTING, Role.KEEP, Role.PRAISE} for each in near)


def _is_number_in_talk(place: Place) -> bool:
    """Whether a bare number may belong to its neighbour: "1. Danke für das Paket", "3 / Fragen"."""
    clause = place.clause
    if len(clause.words) > 1 or not clause.words[0].number:
        return False
    is_list_mark = clause.text.strip().removesuffix(".").isdigit() and "." in clause.text
    for other in _talk(place.after[:1]):
        is_listed = is_list_mark and other.line == clause.line and not place.before
        if is_listed or other.words[0].role is Role.UNIT:
            return True
    return any(
        other.sentence == clause.sentence
        and (clause.is_joined or not other.roles & {Role.REMARK, Role.PRAISE})
        for other in _talk(place.before[-1:])
    )


def _may_change_move(talk: Place) -> bool:
    clause, roles = talk.clause, talk.clause.roles
    if clause.is_signature:
        return bool(cards_named(clause.words))
    is_later = any(each.move for each in talk.before)
    is_hearsay = has_cue(clause, _HEARSAY)
    picks_number = Role.NUMBER in roles and roles & {Role.CHOOSE, Role.TAKE}
    if is_about_cards(clause) or (picks_number and not roles & {Role.AT, Role.UNIT}):
        is_bygone = roles & {Role.UNREAL, Role.ELSEWHEN, Role.NOT} and not clause.is_question
        return is_later or is_hearsay or not is_bygone

    is_short = _is_short(clause)
    if any(
        each.move and each.clause.sentence == clause.sentence
        for each in [*talk.before, *talk.after]
    ):
        if (
            is_hearsay
            or Role.MAYBE in roles
            or (is_short and roles & {Role.NOT, Role.ELSEWHEN, Role.KEEP})
        ):
            return True
    if talk.before and talk.before[-1].move:
        goes_on = clause.is_joined and (is_short or roles & {Role.MORE, Role.CARD, *ACTING})
        if goes_on or clause.words[0].role in (Role.MAYBE, Role.BUT):
            return True
    is_hedged_move = roles & ACTING and roles & {
        Role.ELSEWHEN,
        Role.MAYBE,
        Role.NOT,
        Role.CARD,
        Role.COLOUR,
    }
    is_loose_end = is_short and roles & {Role.MORE, Role.MAYBE, Role.COLOUR, Role.CARD, Role.KEEP}
    is_order = clause.words[0].role in ACTING and not clause.is_question
    return is_later and bool(
        is_hedged_move or is_order or is_loose_end or has_cue(clause, _UNDECIDED)
    )
