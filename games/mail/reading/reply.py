"""A whole reply as requests, claims about a move and talk, and how sure each of them is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby

from games.engine.cards import Card
from games.mail.reading.claims import Claim, Mention, read_claims
from games.mail.reading.clauses import cut, whole_lines
from games.mail.reading.doubts import Place, is_move_doubtful, is_request_doubtful, second_thoughts
from games.mail.reading.free_text import cut_free_text
from games.mail.reading.occasions import Occasion
from games.mail.reading.requests import ANSWERS, ONLY_SHOWING, Ask, Request, has_cue
from games.mail.reading.sorting import Part, sort, talk_in
from games.mail.reading.strength import OF_DISCARDS, Strength, is_about_cards
from games.mail.reading.vocabulary import HEDGES, SHEDDING, Role
from games.mail.reading.words import Lexicon, cards_named, fold, lexicon_for

MOST_CLAUSES = 150  # a longer letter is all talk
_NOT_TO_TELL = "not|dont|nicht&pass.*|tell|send|forward|weiter.*|sagen|verraten secret|geheim.*"


@dataclass(frozen=True, slots=True)
class Setting:
    """What the reader knows besides the text."""

    today: date
    seats: Mapping[int, str] = field(default_factory=dict)  # the opponents' names
    friends: Sequence[str] = ()  # others whom the writer has played
    is_invitation: bool = False
    writer: str = ""  # the name that may begin a signature
    occasions: Sequence[Occasion] = ()


@dataclass(slots=True)
class Reply:
    requests: list[Request] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    is_move_sure: bool = True
    is_move_slight: bool = False  # it may as well be talk
    talk: str = ""  # what is neither, without greeting and signature
    text: str = ""  # the talk with the move's clauses, for when those turn out to be none
    is_private: bool = False  # the talk may tell of cards, hold a signature or be a secret
    is_hedged: bool = False  # talk comes first, or has a "not", a "maybe" or the like

    @property
    def asks(self) -> set[Ask]:
        return {request.ask for request in self.requests if request.is_sure}

    @property
    def shows(self) -> set[Ask]:
        """Help and the like do no harm, so a guess is enough for them."""
        return {request.ask for request in self.requests} & ONLY_SHOWING

    def without_answers(self) -> "Reply":
        return replace(self, requests=[each for each in self.requests if each.ask not in ANSWERS])

    def without_move(self) -> "Reply":
        """Return the reply in which what looked like a move is talk."""
        return replace(self, claims=[], talk=self.text, is_private=True) if self.claims else self

    @property
    def is_sure_of_something(self) -> bool:
        return bool(self.asks or (self.claims and self.is_move_sure))


def read_reply(passages: Sequence[Sequence[str]], setting: Setting) -> Reply:
    """Read the lines above the quote, and those that are written into it or below it."""
    lexicon = lexicon_for([*setting.seats.values(), *setting.friends])
    top, *below = passages or [()]
    reply = _read(top, setting, lexicon)
    if reply.is_sure_of_something:  # What stands below its quote may be anybody's footer.
        below = [each for each in below if _read(each, setting, lexicon).is_sure_of_something]
    more = [line for passage in below if passage != top for line in passage]
    return _read([*top, *more], setting, lexicon) if more else reply


def _read(passage: Sequence[str], setting: Setting, lexicon: Lexicon) -> Reply:
    lines, free_texts = [], []
    for line in whole_lines(passage):
        rest, requests = cut_free_text(line, lexicon)
        free_texts += requests
        lines += [rest] if rest else []
    if lines and not "".join(lines).strip("?"):
        return Reply([Request(Ask.HELP)])
    clauses = cut(lines, lexicon, setting.writer)
    if len(clauses) > MOST_CLAUSES:
        body = "".join(f"{each.text.strip()} " for each in clauses if not each.is_signature)
        return Reply(talk=body.strip(), is_private=True)
    parts = sort(clauses, setting.today, setting.occasions, is_invitation=setting.is_invitation)
    reply = _with_move(parts, setting.seats)
    talk = {role for clause in talk_in(parts) for role in clause.roles}
    opens_with_talk = any([part.is_talk for part in parts if part.clause.words][:1])
    reply.is_hedged = opens_with_talk or bool(
        talk & {*HEDGES, Role.BUT, Role.CORRECTION, Role.KEEP}
    )
    if talk & {Role.BUT, Role.CORRECTION, Role.NOT}:  # "Call me crazy, but"
        is_command = any(fold(line)[:1] == ["name"] for line in passage)
        free_texts = [
            replace(each, is_sure=each.is_sure and (is_command or each.ask is Ask.SAY))
            for each in free_texts
        ]
    reply.requests = _agreeing([*reply.requests, *free_texts, *_requests(parts, setting)])
    reply.talk, reply.text = _talk(parts, with_moves=False), _talk(parts, with_moves=True)
    reply.is_private = _is_private(parts)
    return reply


def _is_private(parts: list[Part]) -> bool:
    """Lines without a full stop, below other talk, are often a signature that we did not know."""
    talk = talk_in(parts)
    ends = {clause.line: clause.text.rstrip()[-1:] for clause in talk}
    is_loose = len(ends) > 1 and any(map(str.isalnum, ends.values()))
    is_signed = any(
        part.clause.is_signature and part.clause.line < max(ends, default=0) for part in parts[1:]
    )
    is_secret = any(is_about_cards(clause) or has_cue(clause, _NOT_TO_TELL) for clause in talk)
    return is_loose or is_signed or is_secret


def _with_move(parts: list[Part], names: Mapping[int, str]) -> Reply:
    claims, is_sure = _claims(parts, names)
    verbs = {claim.verb for claim in claims}
    if verbs <= {Role.SHOW, Role.KEEP}:
        for part in parts:
            part.move = None
        return Reply([Request(Ask.STATUS)] if Role.SHOW in verbs else [])

    meant = [claim for claim in claims if claim.verb is not Role.KEEP]
    is_bare_card = len(meant) == 1 and not (meant[0].verb or meant[0].choice)
    is_sure &= not is_move_doubtful(parts, is_bare_card=is_bare_card)
    talk = talk_in(parts)
    if not verbs & SHEDDING and any(has_cue(clause, OF_DISCARDS) for clause in talk):
        # Whatever was said of the discard, it is left to the server or left open.
        left = Claim(Role.DISCARD, is_auto=True) if Role.AUTO in verbs else Claim(Role.SHOW)
        claims, is_sure = [*claims, left], False
    is_slight = all(part.strength is Strength.SLIGHT for part in parts if part.move)
    return Reply(claims=claims, is_move_sure=is_sure, is_move_slight=is_slight)


def _claims(parts: list[Part], names: Mapping[int, str]) -> tuple[list[Claim], bool]:
    """Return the claims that are left after all second thoughts, and whether they are sure."""
    claims: list[Claim] = []
    is_sure, is_corrected, sentence = True, False, -1
    for part in parts:
        clause = part.clause
        if claims and (turn := second_thoughts(part)):
            is_corrected = True
            is_sure &= turn is not Role.CORRECTION
        if not part.move:
            continue
        goes_on = clause.is_joined or clause.sentence == sentence or cards_named(part.move)
        before = claims[-1] if goes_on and claims and not is_corrected else None
        new = read_claims(part.move, before, names)
        kept = _still_meant(claims, new, is_corrected=is_corrected)
        is_sure &= kept == claims and part.strength in (Strength.SURE, Strength.SPARING)
        # An unknown word in a block may be a nickname, for somebody whom the card cannot block.
        is_unaimed = any(claim.verb is Role.BLOCK and not claim.seats for claim in new)
        is_sure &= not (is_unaimed and len(names) > 1 and Role.UNKNOWN in clause.roles)
        claims = [*kept, *_with_verb_of(claims, kept, new)]
        is_corrected, sentence = False, clause.sentence
    return claims, is_sure


def _still_meant(claims: list[Claim], new: list[Claim], *, is_corrected: bool) -> list[Claim]:
    """Second thoughts about the discard leave the lay as it was, and the other way round."""
    spared = [claim.card for claim in new if claim.verb is Role.KEEP and claim.card]
    if spared or not is_corrected:
        return [claim for claim in claims if not _is_about(claim, spared)]
    new = _with_verb_of(claims, claims[:-1], new)
    changed = {claim.is_discard for claim in new if claim.verb not in (Role.SHOW, Role.KEEP)}
    return [claim for claim in claims if claim.is_discard not in changed or claim.verb is Role.KEEP]


def _is_about(claim: Claim, spared: list[Mention]) -> bool:
    cards = [card for card in Card if claim.card and claim.card.fits(card)]
    is_move = not claim.choice and claim.verb is not Role.KEEP
    return is_move and any(mention.fits(card) for mention in spared for card in cards)


def _with_verb_of(claims: list[Claim], kept: list[Claim], new: list[Claim]) -> list[Claim]:
    """A card without a verb takes that of the card that it replaces."""
    replaced = [claim for claim in claims if claim not in kept and not claim.choice]
    verb = replaced[-1].verb if replaced else None
    return [claim if claim.verb or claim.choice else replace(claim, verb=verb) for claim in new]


def _requests(parts: list[Part], setting: Setting) -> Iterator[Request]:
    is_turned_down = any(  # "I'd love to, but I have no time"
        part.request == Request(Ask.NO) and Role.BUT in part.clause.roles for part in parts
    )
    for place in Place.all(parts):
        request = place.part.request
        if request and not (is_turned_down and request.ask in (Ask.YES, Ask.OK)):
            is_doubtful = is_request_doubtful(place, is_invitation=setting.is_invitation)
            yield replace(request, is_sure=False) if is_doubtful else request


def _agreeing(requests: list[Request]) -> list[Request]:
    """Return one request of each kind. Where two contradict each other, neither is sure."""
    by_kind: dict[Ask | Request, Request] = {}
    for request in sorted(requests, key=lambda each: not each.is_sure):
        is_disputed = any(_contradicts(other, request) for other in requests)
        kind = request if request.ask is Ask.SAY else request.ask
        by_kind.setdefault(kind, replace(request, is_sure=False) if is_disputed else request)
    return list(by_kind.values())


def _contradicts(other: Request, request: Request) -> bool:
    if {other.ask, request.ask} <= ANSWERS:
        return (other.ask is Ask.NO) != (request.ask is Ask.NO)
    return other.is_sure and other.ask is request.ask is not Ask.SAY and other != request


def _talk(parts: list[Part], *, with_moves: bool) -> str:
    """Return the sentences that hold talk, as they were typed, less whatever else is in them."""

    def is_talk(part: Part) -> bool:
        return part.is_talk or (with_moves and part.move is not None)

    body = [part for part in parts if not part.clause.is_signature]
    sentences = []
    for _, group in groupby(body, lambda part: part.clause.sentence):
        own = [part for part in group if is_talk(part) or not (part.move or part.request)]
        if any(map(is_talk, own)):
            sentences.append("".join(part.clause.text for part in own).strip(" ,;:-–—"))
    return " ".join(" ".join(sentences).split())
