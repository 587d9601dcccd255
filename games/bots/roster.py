"""The bots that can take a seat."""

import random
from collections.abc import Sequence
from enum import StrEnum

from games.bots import easy, steady
from games.engine.actions import Action, Move
from games.engine.view import View


class Bot(StrEnum):
    EASY = "easy"
    STEADY = "steady"


def choose(bot: Bot, view: View, log: Sequence[Move], rng: random.Random) -> Action:
    """Return the next action of the seat on turn, in any phase. `log` is the whole game so far."""
    match bot:
        case Bot.EASY:
            return easy.choose(view, rng)
        case Bot.STEADY:
            return steady.choose(view)
