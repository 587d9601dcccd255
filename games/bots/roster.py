"""The bots that can take a seat."""

import logging
import random
import traceback
from collections.abc import Sequence
from enum import StrEnum

from games.bots import easy, steady
from games.bots.strong import search
from games.engine.actions import Action, Move
from games.engine.rules import check_request
from games.engine.table import MIN_PLAYERS
from games.engine.view import View

logger = logging.getLogger(__name__)


class Bot(StrEnum):
    EASY = "easy"
    STEADY = "steady"
    STRONG = "strong"


def choose(bot: Bot, view: View, log: Sequence[Move], rng: random.Random) -> Action:
    """Return the next action of the seat on turn, in any phase. `log` is the whole game so far."""
    match bot:
        case Bot.EASY:
            return easy.choose(view, rng)
        case Bot.STEADY:
            return steady.choose(view)
        case Bot.STRONG if steady.is_stuck(view) and len(view.table.seats) > MIN_PLAYERS:
            # The search looks one round ahead, in which holding on always seems best. A table for
            # two has no row limit and cards to spare, so it gets going again by itself.
            return steady.choose(view)
        case Bot.STRONG:
            return _search_or_steady(view, log, rng)


def _search_or_steady(view: View, log: Sequence[Move], rng: random.Random) -> Action:
    try:
        action = search.choose(view, log, rng)
        check_request(view, [action])
    except Exception as error:
        # Only the kind of error and its place are logged: a message may name a card in the hand.
        place = "".join(traceback.format_tb(error.__traceback__))
        logger.error("Search failed with %s, so steady moves\n%s", type(error).__name__, place)
        return steady.choose(view)
    return action
