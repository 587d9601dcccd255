"""Shuffles that anyone can repeat, in any language, once the secret is published."""

from collections.abc import Iterable
from hashlib import sha256

from games.engine.cards import Card, Cards

SALT_PATTERN = r"^[A-Za-z0-9_-]{0,64}\Z"


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def commitment_to(secret: str) -> str:
    return _hash(secret)


def seed_from(secret: str, salts: Iterable[str]) -> str:
    return _hash(":".join([secret, *salts]))


def shuffle(cards: Iterable[Card], seed: str, number: int) -> Cards:
    """Return shuffle `number` of a game (0 is the deal), top card first."""
    keyed = ((_hash(f"{seed}:{number}:{i}"), card) for i, card in enumerate(sorted(cards)))
    return tuple(card for _, card in sorted(keyed))


def starting_seat(seed: str, players: int) -> int:
    return 1 + int(_hash(f"{seed}:start"), 16) % players
