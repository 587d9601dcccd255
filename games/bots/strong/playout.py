"""Quick play for every seat of a world. Each seat judges by its own hand and the table alone."""

from operator import itemgetter

from games.bots.strong.prospects import builds, freeing_cards, prospect
from games.bots.strong.suits import BLOCKED, HELD, ROW_BITS, SUPERS, after_building, length
from games.bots.strong.threats import threats
from games.bots.strong.world import World
from games.engine.actions import Action, Block, Discard, Draw, Free, Lay, Take
from games.engine.cards import HIGHEST, Card, Colour
from games.engine.table import CARDS_PER_LAY

# Gains are shares of the sum of the seat's prospects.
LEAST_PROSPECT = 0.017
FRESH_CARD = 0.19  # each card laid is replaced
WORTH_TAKING = 0.41
PER_CARD_DUG = 0.12
KEEP_JOKER = 0.13
KEEP_TO_FREE = 0.26
KEEP_IN_CASE = 0.075
WHEN_CLOSING = 1.2
WHEN_BOTH_CARDS = 0.44
WHEN_FREEING = 0.87

DRAW, TAKE = Draw(), Take()
_DISCARDS = {card: Discard(card) for card in Card}
_gain = itemgetter(0)


def strength(world: World, seat: int) -> float:
    return LEAST_PROSPECT + sum(map(prospect, world.suits[seat].values()))


def play_turn(world: World, *, may_lay: bool = True) -> None:
    """Play the rest of the turn under way."""
    judge = lay_cards(world) if may_lay else Judge(world)
    if world.winner:
        return
    while world.draws_left:
        world.apply(TAKE if world.discard and judge.taking() > 0 else DRAW)
    world.apply(max(judge.discards(), key=_gain)[1])


def lay_cards(world: World) -> "Judge":
    """Lay whatever is worth laying, and return a judge of the position then reached."""
    judge = Judge(world)
    while world.laid < CARDS_PER_LAY and not world.winner and (lays := judge.lays()):
        gain, lay = max(lays, key=_gain)
        if gain <= 0:
            break
        world.apply(lay)
        judge = Judge(world)
    return judge


class Judge:
    """Estimates what each action gains for the seat on turn. It holds until a card is laid."""

    __slots__ = ("hand", "keep", "strength", "suits", "threats", "world")

    def __init__(self, world: World) -> None:
        self.world, self.hand, self.suits = world, world.hands[world.seat], world.suits[world.seat]
        self.strength = strength(world, world.seat)
        rivals = world.rivals[world.seat]
        self.threats = threats(
            tuple([suit & ROW_BITS for seat in rivals for suit in world.suits[seat].values()])
        )
        # By number, with jokers at 0: what a card is worth for blocking and freeing.
        self.keep = keep = self.threats.keep.copy()
        keep[0] = KEEP_JOKER
        for suit in self.suits.values():
            if suit & ROW_BITS and (position := length(suit) + 1) < HIGHEST:
                need = KEEP_TO_FREE if suit & BLOCKED else KEEP_IN_CASE
                keep[position] += need * prospect(suit) / self.strength

    def lays(self) -> list[tuple[float, Lay]]:
        """Return every legal action that lays cards, some more than once, each with its gain."""
        world = self.world
        found: list[tuple[float, Lay]] = []
        for colour, suit in self.suits.items():
            if suit & BLOCKED:
                if not world.laid:
                    found += self._frees(colour)
                continue
            for action, cards, gain, supers in builds(suit, colour):
                if world.laid + cards > CARDS_PER_LAY:
                    continue
                cost = supers and supers * self._super_joker_loss(but=colour)
                if not suit & ROW_BITS:
                    for closed in world.closed_by_opening(colour):
                        cost += WHEN_CLOSING * prospect(self.suits[closed])
                net = (gain - cost) / self.strength + cards * FRESH_CARD
                found.append((net if cards == 1 else net * WHEN_BOTH_CARDS, action))
        for rival, colour, blockers, gain in self.threats.targets:
            for card in self.hand:
                if card in blockers:
                    block = Block(world.rivals[world.seat][rival], colour, card)
                    found.append((gain - self._loss(card) + FRESH_CARD, block))
        return found

    def taking(self) -> float:
        """Return the gain of taking over drawing, be it for the top discard or one beneath."""
        best, bar = -WORTH_TAKING, WORTH_TAKING
        for card in self.world.discard[: -self.world.draws_left - 1 : -1]:
            assert card.colour is not None  # jokers never reach the pile
            suit = self.suits[card.colour]
            gain = (prospect(suit + HELD[card]) - prospect(suit)) / self.strength
            best = max(best, gain + self.keep[card.number or 0] - bar)
            bar += PER_CARD_DUG
        return best

    def discards(self) -> list[tuple[float, Action]]:
        gifts = self.threats.gifts
        return [(-self._loss(card) - gifts.get(card, 0), _DISCARDS[card]) for card in self.hand]

    def _frees(self, colour: Colour) -> list[tuple[float, Lay]]:
        suit = self.suits[colour]
        found: list[tuple[float, Lay]] = []
        for card in freeing_cards(suit, colour):
            freed = after_building(suit, card) - BLOCKED
            for extra in self.hand:
                if extra.number not in (length(freed), None):
                    continue
                if extra is card and self.hand.count(card) < 2:
                    continue
                if extra.colour and extra.colour is not colour:
                    other = self.suits[extra.colour]
                    gain = prospect(freed) + prospect(other - HELD[extra]) - prospect(other)
                else:
                    gain = prospect(freed - HELD[extra])
                if supers := (card, extra).count(Card.SJ):
                    gain -= supers * self._super_joker_loss(but=colour)
                net = WHEN_FREEING * (gain - prospect(suit)) / self.strength + 2 * FRESH_CARD
                found.append((net, Free(colour, card, extra)))
        return found

    def _loss(self, card: Card) -> float:
        if card.colour is None:
            loss = self._super_joker_loss()
        else:
            suit = self.suits[card.colour]
            loss = prospect(suit) - prospect(suit - HELD[card])
        return loss / self.strength + self.keep[card.number or 0]

    def _super_joker_loss(self, but: Colour | None = None) -> float:
        loss = 0.0
        for colour, suit in self.suits.items():
            if colour is not but:
                loss += prospect(suit) - prospect(suit - SUPERS)
        return loss
