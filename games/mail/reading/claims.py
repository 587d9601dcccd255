"""What a clause says about a move: each card or verb becomes a claim, as vague as it was typed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from games.engine.cards import Card, Colour
from games.mail.reading.vocabulary import JOKERS, PICKING, PILES, SHEDDING, VERBS, Role
from games.mail.reading.words import Word, cards_named

# A clause is spelt with one letter a word, so that regular expressions can find its cards.
_LETTERS = {
    Role.COLOUR: "c",
    Role.NUMBER: "n",
    Role.JOKER: "j",
    Role.SUPER_JOKER: "s",
    Role.SEAT: "t",
    Role.ON: "o",
    Role.WITH: "w",
}
# "1 rot 2 rot" has the numbers first, and "2 rot 5" does not.
_NAMED = re.compile(r"nc(?=(?:nc)*(?![ncj]))|c[njs]|[js]c(?![nj])|tn|.")
# These verbs hold for the cards after them too. "Lege Rot 2, Grün 5" may end in a discard.
_LASTING = VERBS - {Role.KEEP, Role.PLAY}
_MOST_DRAWS = 3
_TWO_JOKERS = ("zwei", Role.SUPER_JOKER)


@dataclass(frozen=True, slots=True)
class Mention:
    """A card as typed, perhaps in part: "red 4", "the 4", "a joker"."""

    colour: Colour | None = None
    number: int | None = None
    joker: Role | None = None
    spelling: tuple[str, ...] = ()

    def fits(self, card: Card) -> bool:
        if self.joker is Role.SUPER_JOKER:
            return card is Card.SJ
        return (
            self.colour in (None, card.colour)
            and self.number in (None, card.number)
            and (card.is_joker or not self.joker)
        )


@dataclass(frozen=True, slots=True)
class Claim:
    """Something that the turn must contain. With both `choice` and `card`, a number is either."""

    verb: Role | None = None
    card: Mention | None = None
    seats: frozenset[int] = frozenset()  # several, if they share the name that was typed
    row: Mention | None = None
    choice: int | None = None
    is_plain: bool = False  # "5" and "Nummer 5", unlike "die 5" and "five"
    is_auto: bool = False  # the server is to pick the discard
    is_vague: bool = False  # "take a card" is said of both piles
    is_carried: bool = False  # the verb is that of the claim before
    is_pair: bool = False  # "both blues"

    @property
    def is_discard(self) -> bool:
        return self.verb in SHEDDING


def read_claims(words: list[Word], before: Claim | None, names: Mapping[int, str]) -> list[Claim]:
    """Return a clause's claims. `before` is the claim that the clause may continue."""
    claims: list[Claim] = []
    words = [word for word in words if word.role not in (Role.FILLER, Role.WISH, Role.PRAISE)]
    for verb, own in _by_verb(_with_pairs(words)):
        claims += _claims(verb, own, claims[-1] if claims else before, names)
    return claims


def _with_pairs(words: list[Word]) -> list[Word]:
    """Read "red 4 twice", "zwei Super-Joker" and "two threes" as "both"."""
    for at, (word, after) in enumerate(pairwise(words)):
        is_twice = after.role is Role.TIMES and cards_named(words[:at] + words[at + 2 :])
        is_plural = after.text.endswith(("s", "en")) and after.role in (Role.NUMBER, *JOKERS)
        is_count = word.number == 2 and not (at and words[at - 1].colour)
        if is_count and (is_twice or is_plural or (word.text, after.role) == _TWO_JOKERS):
            return [*words[:at], Word(Role.BOTH), *words[at + 1 + bool(is_twice) :]]
    return words


def _by_verb(words: list[Word]) -> Iterator[tuple[Role | None, list[Word]]]:
    """Cut a clause at its verbs, which lead ("lege rot 1") or trail ("rot 1 legen")."""
    places = [index for index, word in enumerate(words) if word.role in VERBS]
    if len(places) > 1:  # "I choose to block"
        choosing = [at for at in places if words[at].role is Role.CHOOSE]
        idle = [at for at in choosing if not any(w.number for w in words[at + 1 : at + 3])]
        places = [at for at in places if at not in idle] or places[:1]
    if spared := _card_spared(words):
        yield Role.KEEP, words[spared]
        yield from _by_verb(words[: spared.start] + words[spared.stop :])
    elif lead := _lead(words, places):
        yield None, words[:lead]
        yield from _by_verb(words[lead:])
    elif not places:
        yield None, words
    elif places[0] and len(places) > 1 and not any(map(_is_named, words[places[-1] :])):
        starts = [0, *(place + 1 for place in places)]
        for start, place in zip(starts, places, strict=False):
            yield words[place].role, words[start : place if place != places[-1] else None]
    else:
        ends = [*places[1:], len(words)]
        for start, place, end in zip([0, *places[1:]], places, ends, strict=True):
            yield words[place].role, words[start:end]


def _is_named(word: Word) -> bool:
    return bool(word.number or word.colour or word.role in JOKERS)


def _card_spared(words: list[Word]) -> slice | None:
    """Return where "instead of the red 4" stands."""
    at = next((i for i, word in enumerate(words) if word.role is Role.INSTEAD_OF), None)
    if at is None:
        return None
    return slice(at, at + (3 if any(word.colour for word in words[at + 1 : at + 2]) else 2))


def _lead(words: list[Word], places: list[int]) -> int:
    """Return how many words stand for themselves: "2 discard green 5", "red 1 discard green 5"."""
    if places and places[0] and words[places[0]].role in PICKING | SHEDDING:
        rest = words[places[0] : places[1] if len(places) > 1 else None]
        if cards_named(words[: places[0]]) and cards_named(rest) and words[-1].role not in VERBS:
            return places[0]
    lead = 2 if words and words[0].role is Role.OPTION and not words[0].number else 1
    if len(words) <= lead or not words[lead - 1].number:
        return 0
    rest = words[lead:]
    if rest[0].role in (Role.CARD, Role.TIMES, Role.ON, Role.OPTION):
        return 0
    spelt = _spell(rest)
    if re.fullmatch("(nc)+", f"n{spelt}"):
        return 0
    is_counted = rest[0].role is Role.NUMBER and Role.CARD in {word.role for word in rest}
    goes_on = cards_named(rest) or is_counted or (lead in places and any(map(_is_named, rest)))
    return lead if goes_on or {word.role for word in rest} & {Role.SHOW, Role.AUTO} else 0


def _claims(
    verb: Role | None, words: list[Word], before: Claim | None, names: Mapping[int, str]
) -> list[Claim]:
    roles = {word.role for word in words}
    verb = own_verb = _verb_meant(verb, words)
    if Role.AUTO in roles:
        is_discard = verb in (*SHEDDING, Role.PUT_DOWN, Role.DOWN)
        return [Claim(Role.DISCARD, is_auto=True) if is_discard else Claim(Role.AUTO)]
    if Role.SHOW in roles:
        rest = [word for word in words if word.role is not Role.SHOW]
        return [
            *(_claims(verb, rest, before, names) if any(map(_is_named, rest)) else []),
            Claim(Role.SHOW),
        ]
    if verb is None and before and not before.choice and before.verb in _LASTING:
        verb = before.verb
    cards, target = _cards_and_target(verb, words, names)
    if not cards and (
        ordinals := [word for word in words if word.role is Role.OPTION and word.number]
    ):
        chosen = [] if verb is Role.KEEP else ordinals
        return [Claim(choice=word.number, is_plain=True) for word in chosen]
    if verb in PICKING and (picks := _picks(verb, words, is_first=before is None)):
        return picks if own_verb or roles & PILES else []
    if (
        not cards
        and target.row
        and verb not in (Role.BLOCK, Role.FREE)
        and "oc" not in _spell(words)
    ):
        cards, target = [target.row], replace(target, row=None)  # "die gelbe"
    if not cards:
        is_told = target.row or target.seats or own_verb not in (None, Role.CHOOSE)
        return [target] if is_told else []

    claims: list[Claim] = []
    for card in cards * (2 if Role.BOTH in roles and len(cards) == 1 else 1):
        last = claims[-1] if claims else None if own_verb else before
        claim = replace(target, card=card, is_carried=verb != own_verb, is_pair=Role.BOTH in roles)
        if card.joker is Role.SUPER_JOKER and card.colour:
            claim = replace(claim, card=replace(card, colour=None), row=Mention(card.colour))
        elif card.number and not card.colour and Role.BOTH not in roles:
            claim = _bare_number(claim, own_verb, words, last)
        claims.append(claim)
    return claims


def _bare_number(claim: Claim, verb: Role | None, words: list[Word], last: Claim | None) -> Claim:
    """The 3 of "Rot 2 und 3" is red. Any other may be a choice, unless a row is named for it."""
    assert claim.card is not None
    is_option = any(word.role is Role.OPTION for word in words)
    if last and last.card and last.card.colour and last.verb is not Role.KEEP and not is_option:
        return replace(claim, card=replace(claim.card, colour=last.card.colour))
    if claim.row or claim.seats or claim.verb in (Role.BLOCK, Role.FREE, Role.KEEP):
        return claim
    is_digit = any(word.text.isdigit() and not word.has_article for word in words)
    verb = Role.CHOOSE if is_option and verb is Role.PLAY else verb  # "play number 2"
    return Claim(verb, claim.card, choice=claim.card.number, is_plain=is_option or is_digit)


def _verb_meant(verb: Role | None, words: list[Word]) -> Role | None:
    """A particle or a pile can outweigh the verb, or stand in for it."""
    roles = [word.role for word in words]
    pile = next((at for at, role in enumerate(roles) if role in PILES), None)
    if verb in (None, Role.PLAY, Role.PUT_DOWN, Role.CHOOSE):
        if Role.AWAY in roles or (pile and roles[pile - 1] is Role.ON):
            return Role.DISCARD
        if Role.DOWN in roles:
            return Role.PUT_DOWN if verb else Role.DOWN
    return Role.TAKE if verb in (None, Role.CHOOSE) and pile is not None else verb


def _cards_and_target(
    verb: Role | None, words: list[Word], names: Mapping[int, str]
) -> tuple[list[Mention], Claim]:
    """Tell the cards of the hand from the row that they go to: "on red 1", "Tom's red 2 with"."""
    seats = {seat for word in words for seat in names if names[seat] in word.names}
    words = [word for word in words if word.role in _LETTERS]
    spelt = _spell(words)
    tools_from = spelt.find("w") if verb in (Role.BLOCK, Role.FREE) else -1
    cards: list[Mention] = []
    row = None
    for found in _NAMED.finditer(spelt):
        start, mention = found.start(), _mention(words[found.start() : found.end()])
        is_target = start < tools_from or (
            spelt[start - 1 : start] == "o" and cards and (verb or mention.colour)
        )
        if found[0] == "tn" or (verb is Role.BLOCK and is_target and re.match("nc?w", spelt)):
            seats = {mention.number or 0}
        if found[0] in ("o", "w", "t", "tn"):
            continue
        if found[0] != "c" and not (is_target and verb not in PICKING | SHEDDING):
            cards.append(mention)
        elif mention.colour:
            row = row or replace(mention, number=None, joker=None)
    is_aimed = verb is Role.BLOCK or (verb in (None, Role.PLAY, Role.PUT_DOWN) and "o" in spelt)
    return cards, Claim(verb, seats=frozenset(seats if is_aimed else ()), row=row)


def _spell(words: list[Word]) -> str:
    return "".join(_LETTERS.get(word.role, "") for word in words)


def _mention(words: list[Word]) -> Mention:
    return Mention(
        next((word.colour for word in words if word.colour), None),
        next((word.number for word in words if word.number), None),
        next((word.role for word in words if word.role in JOKERS), None),
        tuple(word.text for word in words),
    )


def _picks(verb: Role, words: list[Word], *, is_first: bool) -> list[Claim]:
    """Read "take" and "draw" where they name no card. The pile outweighs the verb."""
    roles = {word.role for word in words}
    count = next((word for word in words if word.number), None)
    if roles & {Role.OPTION, Role.COLOUR, *JOKERS} or (count and count.has_article):
        return []
    is_uncounted = count and verb is Role.TAKE and not roles & {Role.CARD, Role.TIMES, Role.STOCK}
    if is_uncounted and (is_first or Role.DISCARD_PILE in roles):
        return []  # "I'll take 2", "die offene 2"
    claim = Claim(verb, is_vague=verb is Role.TAKE and bool(roles & {Role.CARD, Role.SOME_PILE}))
    if roles & {Role.DISCARD_PILE, Role.STOCK}:
        claim = Claim(Role.DRAW if Role.STOCK in roles else Role.TAKE)
    return [claim] * min(count.number or 1 if count else 1, _MOST_DRAWS + 1)
