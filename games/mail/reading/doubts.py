"""Whether the talk around a move or a request may be meant to change it, or to take it back."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.mail.reading.clauses import Clause
from games.mail.reading.requests import ANSWERS, ONLY_SHOWING, Ask, has_cue
from games.mail.reading.sorting import Part, talk_in
from games.mail.reading.strength import Strength, is_about_cards
from games.mail.reading.vocabulary import ACTING, HARMLESS, JOKERS, PILES, Role
from games.mail.reading.words import cards_named, without_quantities

_SHORT = 2  # words that say something
_HEARSAY = "says|said|told|sagt|gesagt|meint|ruft"
_UNDECIDED = (
    "decide|ueberleg.*|nachdenken|nachfragen|entscheide.*|drueber think&about|over|need"
    " weiss|know&noch|yet antwort&folgt"
)
_COURTESY = "wuensche?|hoffe|gruesse?|freue?|danke|hope|wish|luck|fun|love|thanks|sorry"
_OF_THE_GAME = frozenset(
    {*ACTING, *PILES, *JOKERS, Role.COLOUR, Role.CARD, Role.NUMBER, Role.AWAY, Role.MORE}
)
_LATER_THEN = "but|aber&next|naechste.?|later|spaeter|gerne?"
_NEW_TO_IT = "how|wie&works?|geht|play|spielt rules|regeln explain|erklaer.* patient|geduld"
_OPENS_A_THOUGHT = "i im ich wir we wie how was what hope hoffe sorry thanks danke see good viel"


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
        return talk_in([*self.before, *self.after])

    @property
    def talk_beside(self) -> list[Clause]:
        return [each for each in self.talk if each.sentence == self.clause.sentence]

    @property
    def runs_on(self) -> bool:
        """Whether the sentence goes on in the next line: "Option 5 / is too mean"."""
        for other in talk_in([each for each in self.after[:1] if not each.request]):
            is_open = self.clause.text.rstrip()[-1:].isalnum() and other.line > self.clause.line
            is_own_thought = other.words[0].text.split()[0] in _OPENS_A_THOUGHT.split()
            is_own_thought = is_own_thought or other.words[0].role is Role.IDIOM
            line = [each.clause for each in self.before if each.clause.line == self.clause.line]
            is_lower = other.text[:1].islower() and not [*line, self.clause][0].text[:1].islower()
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
        if place.part.move and place.part.strength is not Strength.SPARING:
            is_remark = is_bare_card and _is_only_remarked_on(place)
            if is_remark or place.runs_on or _is_number_in_talk(place) or _follows_talk(place):
                return True
        elif place.part.is_talk and _may_change_move(place):
            return True
    return False


def is_request_doubtful(place: Place, *, is_invitation: bool) -> bool:
    """Judge a clause's request. "Yes, but not before May" is no sure yes."""
    assert place.part.request is not None
    ask = place.part.request.ask
    if ask in ONLY_SHOWING:
        return False
    later = [each for each in place.after if not (each.request and ask is Ask.NO)]
    if place.runs_on or Role.CORRECTION in map(second_thoughts, later):
        return True
    if ask is Ask.NO:  # "No time this week, but next week"
        is_postponed = any(has_cue(each.clause, _LATER_THEN) for each in place.after)
        is_unsure = is_postponed or any(Role.MAYBE in each.clause.roles for each in place.before)
        return is_unsure and len(place.clause.words) > _SHORT
    if ask in ANSWERS and any(has_cue(each, _UNDECIDED) for each in place.talk):
        return True
    later_clauses = [each.clause for each in place.after]
    near = [*place.talk_beside, *talk_in(place.after[:1])]
    if (
        is_invitation
        and ask in ANSWERS
        and any(has_cue(each, _NEW_TO_IT) for each in later_clauses)
    ):
        return any(Role.MAYBE in each.roles for each in near)  # "but I don't know how it works"
    return any(_limits_request(place, other) for other in near)


def _limits_request(request: Place, talk: Clause) -> bool:
    is_denial = Role.NOT in talk.roles and _is_short(talk, Role.BUT)
    if talk.words[0].role is Role.BUT:
        return True
    if talk.sentence != request.clause.sentence:
        return is_denial
    if Role.MAYBE in talk.roles or has_cue(talk, _HEARSAY):
        return True
    is_answer = request.part.request is not None and request.part.request.ask in ANSWERS
    if is_answer:
        return is_denial
    return not has_cue(request.clause, "please|bitte") or bool(talk.roles & {Role.NOT, Role.UNREAL})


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


def _follows_talk(move: Place) -> bool:
    """Whether it is like "Um 4 kommt Besuch, danach ziehe ich"."""
    beside = [each for each in talk_in(move.before[-1:]) if each.sentence == move.clause.sentence]
    return bool(beside) and move.clause.is_joined and not is_about_cards(move.clause)


def _is_number_in_talk(place: Place) -> bool:
    """Whether a bare number may belong to its neighbour: "1. Danke für das Paket", "3 / Fragen"."""
    clause = place.clause
    if len(clause.words) > 1 or not clause.words[0].number:
        return False
    if any(each.clause.is_joined and each.clause.words[0].number for each in place.after[:1]):
        return not cards_named(place.after[0].clause.words)  # "1 and 2 both look good"
    is_list_mark = clause.text.strip().removesuffix(".").isdigit() and "." in clause.text
    for other in talk_in(place.after[:1]):
        is_listed = is_list_mark and other.line == clause.line and not place.before
        if is_listed or other.words[0].role is Role.UNIT:
            return True
    return any(
        other.sentence == clause.sentence
        and (clause.is_joined or not other.roles & {Role.REMARK, Role.PRAISE})
        for other in talk_in(place.before[-1:])
    )


def _may_change_move(talk: Place) -> bool:
    clause, roles = talk.clause, talk.clause.roles
    if clause.is_signature:
        return bool(cards_named(clause.words))
    moves = [each for each in (*talk.before, *talk.after) if each.move]
    beside = [each for each in moves if each.clause.sentence == clause.sentence]
    if beside and _qualifies(clause, leads=beside[-1] in talk.after):
        return True
    is_later = moves[0] in talk.before
    picks_number = Role.NUMBER in roles and roles & {Role.CHOOSE, Role.TAKE}
    if is_about_cards(clause) or (picks_number and not roles & {Role.AT, Role.UNIT}):
        is_bygone = roles & {Role.UNREAL, Role.ELSEWHEN, Role.NOT} and not clause.is_question
        return is_later or not is_bygone or has_cue(clause, _HEARSAY)
    is_next = is_later and talk.before[-1] in moves
    return (is_next and _continues(clause)) or (is_later and _is_afterthought(clause))


def _qualifies(clause: Clause, *, leads: bool) -> bool:
    """Judge talk in a move's own sentence: any word of the game may be part of the move."""
    roles = {word.role for word in without_quantities(clause.words)}
    if roles & {*_OF_THE_GAME, Role.MAYBE} or has_cue(clause, _HEARSAY):
        return True
    if leads:  # "Stell dir vor,", "Had I been braver,"
        return bool(roles & {Role.UNREAL, Role.ELSEWHEN}) and Role.REMARK not in roles
    return _is_short(clause) and bool(roles & {Role.NOT, Role.ELSEWHEN, Role.KEEP})


def _continues(clause: Clause) -> bool:
    """Whether it is like "und dann noch die nächste" or "Oder was meinst du?"."""
    is_more = clause.is_joined and not (has_cue(clause, _COURTESY) or clause.is_question)
    return is_more or clause.words[0].role in (Role.MAYBE, Role.BUT)


def _is_afterthought(clause: Clause) -> bool:
    """Whether it is like "ich spiele erst morgen", "the other one" or "need to think"."""
    roles = clause.roles
    hedges = {Role.ELSEWHEN, Role.MAYBE, Role.NOT, Role.CARD, Role.COLOUR}
    loose_ends = {Role.MORE, Role.MAYBE, Role.COLOUR, Role.CARD, Role.KEEP}
    return bool(
        (roles & ACTING and roles & hedges)
        or (clause.words[0].role in ACTING or (clause.is_question and roles & ACTING))
        or (_is_short(clause) and roles & loose_ends)
        or has_cue(clause, _UNDECIDED)
    )
