"""A suit is all that one seat has in one colour, row and hand, packed into one integer.

Playouts meet the same few thousand suits over and over, so whatever follows from one is cached.
"""

from games.engine.cards import HIGHEST, Card, Colour
from games.engine.rows import Row

Suit = int

# From the lowest bit: two bits each count the held 1s to 6s and colour jokers. Then come these.
LENGTH = 1 << 14  # three bits
JOKERS = 1 << 17  # two bits: how many of the row's cards are jokers
BLOCKED = 1 << 19
CLOSED = 1 << 20  # the row limit forbids this colour
GONE = 1 << 21  # one bit a number: every copy lies on the table
SUPERS = 1 << 27  # three bits: the super jokers held, counted in each of the seat's suits

ROW_BITS = CLOSED - LENGTH

# What holding a card adds to a suit, and what building with it adds.
HELD = {
    card: SUPERS if card is Card.SJ else 1 << 2 * ((card.number or HIGHEST + 1) - 1)
    for card in Card
}
BUILT = {card: LENGTH + JOKERS * card.is_joker for card in Card}


def pack(row: Row) -> Suit:
    return sum(BUILT[card] for card in row.cards) + BLOCKED * bool(row.blocker)


def length(suit: Suit) -> int:
    return suit // LENGTH & 7


def joker_room(suit: Suit) -> int:
    """How many more number cards than jokers the row holds."""
    return length(suit) - 2 * (suit // JOKERS & 3)


def holds(suit: Suit, card: Card) -> bool:
    return bool(suit // HELD[card] & (7 if card is Card.SJ else 3))


def gone_bit(number: int) -> int:
    return GONE << number - 1


def after_building(suit: Suit, card: Card) -> Suit:
    return suit - HELD[card] + BUILT[card]


def fitting(suit: Suit, colour: Colour, *, in_a_pair: bool = False) -> list[Card]:
    """Return the held cards that can fill the row's next position, a blocker aside."""
    position = length(suit) + 1
    if position > HIGHEST or suit & CLOSED:
        return []
    cards = [Card.numbered(colour, position)]
    if joker_room(suit) + in_a_pair > 0:
        cards.append(Card.joker(colour))
        if position < HIGHEST:
            cards.append(Card.SJ)
    return [card for card in cards if holds(suit, card)]
