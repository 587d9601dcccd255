"""How far the claims of a reply must be stretched to mean a given turn.

Each claim must be about one of the turn's actions, and each action must be claimed or be part of
the chosen number. Only draws from the stock go without saying.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product

from games.engine.actions import Block, Discard, Draw, Free, Lay, Play, Take, Wish
from games.engine.cards import Card, Colour
from games.engine.rules import single_lays
from games.engine.table import Phase
from games.engine.view import View
from games.mail.reading.claims import Claim, Mention
from games.mail.reading.vocabulary import LAST, PICKING, SHEDDING, Role

Choices = Sequence[Sequence[Wish]]

MOST_READINGS = 4 * 3**3  # of one turn: two cards that are alike, and three draws
OUT_OF_ORDER = 0.05
GUESS = 2.0  # a turn that costs as much is only offered
STRETCH = 4.0

# What it costs to mean a kind of action by a verb and a card. A missing kind cannot be meant.
_VERBLESS = {"play": 0, "free": 0, "take": GUESS, "block": STRETCH, "discard": STRETCH}
_KINDS: dict[Role | None, dict[str, float]] = {
    None: _VERBLESS,
    Role.CHOOSE: _VERBLESS,
    Role.PLAY: {"play": 0, "free": STRETCH, "block": STRETCH},
    Role.PUT_DOWN: {"play": 0, "free": 0, "block": GUESS, "discard": 0.5},
    Role.DOWN: {"play": 0, "discard": 0},
    Role.BLOCK: {"block": 0, "play": STRETCH, "free": STRETCH},
    Role.FREE: {"free": 0},
    Role.TAKE: {"take": 0, "play": STRETCH, "free": STRETCH, "block": STRETCH + 1},
    Role.DRAW: {"take": 0},
    Role.DISCARD: {"discard": 0},
    Role.SPARE: {"discard": GUESS},
}
# The same, once the question is "which card do you discard?".
_AS_DISCARD: dict[Role | None, float] = {
    **dict.fromkeys([None, Role.CHOOSE, Role.PUT_DOWN, Role.DOWN, *SHEDDING], 0),
    **dict.fromkeys([Role.TAKE, Role.PLAY], GUESS),
}
# These verbs may leave it to the rules which cards are meant.
_IMPLYING = frozenset({Role.BLOCK, Role.FREE, *PICKING})


@dataclass(frozen=True, slots=True)
class _Slot:
    """One card's way in a turn, or a draw."""

    index: int  # of its action
    kind: str
    card: Card | None
    colour: Colour | None
    seat: int | None


@dataclass(frozen=True)
class Costs:
    view: View
    choices: Choices
    german: bool

    @property
    def must_discard(self) -> bool:
        return self.view.turn is not None and self.view.turn.phase is Phase.DISCARD

    def meanings(self, claim: Claim) -> list[tuple[Claim, float]]:
        """Return a number as a choice and as a card, each with its cost."""
        if claim.choice is None:
            return [(claim, 0)]
        number = len(self.choices) if claim.choice == LAST else claim.choice
        chosen = self.choices[number - 1] if 0 < number <= len(self.choices) else None
        as_choice, as_card = self._number_costs(claim, chosen)
        meanings = [
            (Claim(choice=number), as_choice if chosen else None),
            (replace(claim, choice=None), as_card if claim.card else None),
        ]
        return [(meaning, cost) for meaning, cost in meanings if cost is not None]

    def _number_costs(
        self, claim: Claim, chosen: Sequence[Wish] | None
    ) -> tuple[float | None, float | None]:
        if claim.verb in (None, Role.CHOOSE, Role.TAKE):
            if chosen and (claim.is_plain or (claim.verb is Role.TAKE and Take() in chosen)):
                return 0, None
            return 0, 0 if self.must_discard or claim.verb is Role.TAKE else STRETCH
        if claim.is_discard or claim.verb in (Role.PUT_DOWN, Role.DOWN):
            return (0 if claim.is_plain else STRETCH) if self.must_discard else None, 0
        is_held = any(card.number == claim.choice for card in self.view.hand)
        return GUESS if is_held or claim.verb is Role.DRAW or self.must_discard else 0, 0

    def is_claimed(self, wish: Wish, claims: Sequence[Claim]) -> bool:
        pairs = product(claims, self._slots([wish]))
        return any(self._price(claim, slot) is not None for claim, slot in pairs)

    def of_turn(
        self, wishes: Sequence[Wish], claims: Sequence[Claim], chosen: Sequence[Wish]
    ) -> float | None:
        """Return the cost of the best way to read the claims as this turn, if there is any."""
        added, dropped = [], list(chosen)
        for index, wish in enumerate(wishes):
            if wish in dropped:
                dropped.remove(wish)
            elif wish != Draw():
                added.append(index)
        # A number may be followed by a take and a discard. Any other change to it is doubtful.
        cost = GUESS if chosen and any(isinstance(wishes[index], Lay) for index in added) else 0
        if Take() in dropped or (chosen and chosen[0] not in wishes):
            cost += STRETCH
        if tuple(wishes[:1]) != tuple(chosen[:1]) and chosen:
            cost += OUT_OF_ORDER
        if not chosen and [claim.verb for claim in claims] == [Role.PUT_DOWN]:
            cost += STRETCH * self._wastes_a_card(wishes)

        slots = self._slots(wishes)
        options = [
            [slot for slot in slots if self._price(each, slot) is not None] for each in claims
        ]
        readings = islice(product(*options), MOST_READINGS)
        costs = (self._of_reading(wishes, slots, claims, own, added) for own in readings)
        return min((cost + each for each in costs if each is not None), default=None)

    def _of_reading(
        self,
        wishes: Sequence[Wish],
        slots: list[_Slot],
        claims: Sequence[Claim],
        places: Sequence[_Slot],
        added: list[int],
    ) -> float | None:
        """Return the cost of giving each claim its slot, unless an action lacks a claim."""
        pairs = list(zip(claims, places, strict=True))
        single = [(id(slot), not c.card) for c, slot in pairs if c.card or c.verb in PICKING]
        if len(set(single)) < len(single) or set(added) - {slot.index for slot in places}:
            return None
        order = [[*map(id, slots)].index(id(slot)) for slot in places]
        cost = OUT_OF_ORDER * sum(one > other for one, other in combinations(order, 2))
        cost += sum(self._price(claim, slot) or 0 for claim, slot in pairs if slot.kind == "draw")
        for index in added:
            own = [(claim, slot) for claim, slot in pairs if slot.index == index]
            prices = [self._price(claim, slot) or 0 for claim, slot in own]
            verbs = {claim.verb for claim, _ in own}
            # In "play red 3 to block Tom", the one verb makes good the other.
            cost += min(prices) if len(verbs) > 1 and own[0][1].kind != "play" else max(prices)
            named = sum(bool(claim.card) for claim, _ in own)
            if named < sum(slot.index == index and bool(slot.card) for slot in slots):
                cost += self._of_unnamed_cards(wishes[index]) if verbs & _IMPLYING else STRETCH
        return cost

    def _wastes_a_card(self, wishes: Sequence[Wish]) -> bool:
        """Nobody lays nothing and discards a card that would extend a row."""
        plays = (lay for lay in single_lays(self.view) if isinstance(lay, Play))
        return any(Discard(play.card) in wishes for play in plays)

    def _of_unnamed_cards(self, wish: Wish) -> float:
        """A bare "block Tom" means the block that the mail offers, if it offers one of that row."""
        offered = [each for choice in self.choices for each in choice if _aim(each) == _aim(wish)]
        return STRETCH if _aim(wish) and offered and wish not in offered else 0

    def _slots(self, wishes: Sequence[Wish]) -> list[_Slot]:
        pile, slots = [*self.view.table.discard], []
        for index, wish in enumerate(wishes):
            cards: Sequence[Card | None] = wish.cards if isinstance(wish, Lay | Discard) else [None]
            if isinstance(wish, Free):
                pile = [*self.view.after(wish).table.discard]
            elif isinstance(wish, Take):
                cards = [pile.pop()]
            colour = wish.colour if isinstance(wish, Lay) else None
            seat = wish.seat if isinstance(wish, Block) else None
            slots += [_Slot(index, str(wish).split()[0], card, colour, seat) for card in cards]
        return slots

    def _price(self, claim: Claim, slot: _Slot) -> float | None:
        """Return what it costs to read the claim as that slot, or None if it cannot be."""
        is_auto = slot.kind == "discard" and slot.card is None
        if claim.is_auto != is_auto or (claim.seats and slot.seat not in claim.seats):
            return None
        prices = [self._verb_price(claim, slot.kind)]
        if prices == [None] and claim.is_carried and slot.kind in _VERBLESS:
            prices = [_VERBLESS[slot.kind] + GUESS]
        if claim.row:
            of_colour = Card.joker(slot.colour) if slot.colour else None
            prices.append(self._card_price(claim.row, of_colour))
        if claim.card:
            prices.append(self._card_price(claim.card, slot.card))
        return None if None in prices else sum(filter(None, prices))

    def _verb_price(self, claim: Claim, kind: str) -> float | None:
        if self.must_discard:
            is_chosen = claim.verb is Role.TAKE and claim.card and claim.card.number
            return 0 if is_chosen else _AS_DISCARD.get(claim.verb)
        if claim.is_vague:
            return {"draw": GUESS, "take": GUESS + 1}.get(kind)
        if claim.verb in PICKING and not claim.card:
            return 0 if kind == claim.verb.name.lower() else None
        price = _KINDS[claim.verb].get(kind)
        if price and kind == "block" and (claim.seats or claim.row):
            return 0
        if claim.card is None:
            return None if price else price
        # "Play red" does not say how many.
        is_partial = kind == "play" and not (claim.card.number or claim.card.joker or claim.is_pair)
        return price if price is None else price + GUESS * is_partial

    def _card_price(self, mention: Mention, card: Card | None) -> float | None:
        if card is None:
            return None
        if mention.fits(card):
            return 0
        if self.german and "g" in mention.spelling:  # Gelb
            return GUESS if replace(mention, colour=Colour.YELLOW).fits(card) else None
        if "one" in mention.spelling and mention.colour:  # "the green one"
            return STRETCH if mention.colour is card.colour else None
        return None


def _aim(wish: Wish) -> tuple[int | None, Colour] | None:
    if isinstance(wish, Block):
        return wish.seat, wish.colour
    return (None, wish.colour) if isinstance(wish, Free) else None
