"""The engine's refusals in a player's words: which rule stands in the way, and what would fit."""

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.engine.refusals import Reason, Refusal
from games.wording.names import card_name, row_name

_SENTENCES = {
    Reason.GAME_OVER: _("The game is over."),
    Reason.SEAT_HAS_LEFT: _("You have left this game."),
    Reason.NOT_YOUR_TURN: _("It is not your turn."),
    Reason.NO_STANDSTILL: _(
        "A draw can be agreed only when nobody has laid a card for three rounds."
    ),
    Reason.NOT_A_MOVE: _("A draw is not a move. Propose it, so that the others can agree."),
    Reason.LAYING_IS_OVER: _(
        "You cannot lay any more this turn: you lay at most two cards, and only before you draw."
    ),
    Reason.NEEDS_WHOLE_LAY: _(
        "That takes both cards of a turn, and you have laid one already. "
        "Lay one more single card, or draw."
    ),
    Reason.DRAW_FIRST: _("You must draw before you discard. Cards still to draw: %(number)s."),
    Reason.DRAWING_IS_OVER: _("You have drawn all your cards for this turn. Now discard one."),
    Reason.DISCARD_PILE_EMPTY: _("The discard pile is empty. Draw from the stock instead."),
    Reason.NOT_IN_HAND: _("%(card)s is not in your hand."),
    Reason.ONLY_ONE_IN_HAND: _("That takes %(card)s twice, and you hold it only once."),
    Reason.UNSEEN_CARD: _(
        "%(card)s is not among the cards you have seen. "
        "Discard one you hold already, or draw first and discard afterwards."
    ),
    Reason.ROW_LIMIT: _(
        "You cannot open another row: each player has at most %(number)s in this game. "
        "Build on the rows you have."
    ),
    Reason.TABLE_COLOUR_LIMIT: _(
        "This game allows only %(number)s colours on the table. Build in one that is there already."
    ),
    Reason.ROW_BLOCKED: _(
        "Your %(row)s is blocked. To free it, lay two cards at once: "
        "the %(number)s of that colour and any other %(number)s, or jokers in their place."
    ),
    Reason.DOES_NOT_FIT: _("%(card)s does not fit: your %(row)s needs a %(number)s."),
    Reason.SUPER_JOKER_AS_SIX: _(
        "A super joker cannot be the 6: your %(row)s needs the 6 or the joker of its colour."
    ),
    Reason.TOO_MANY_JOKERS: _(
        "A row may never hold more jokers than number cards. Your %(row)s needs a real "
        "%(number)s, or, if it is not blocked, the joker together with the %(following)s."
    ),
    Reason.PAIR_NOT_NEEDED: _("%(card)s fits on its own here. Lay the two cards one by one."),
    Reason.NO_SUCH_OPPONENT: _(
        "You can only block an opponent who is still playing, and seat %(number)s holds none."
    ),
    Reason.NO_ROW_TO_BLOCK: _("That player has no %(row)s. Only an opened row can be blocked."),
    Reason.ALREADY_BLOCKED: _("That %(row)s is blocked already, and a row takes only one blocker."),
    Reason.SIX_CANNOT_BE_BLOCKED: _("The 6 can never be blocked, only the positions 2 to 5."),
    Reason.SUPER_JOKER_CANNOT_BLOCK: _(
        "A super joker cannot block. Use the row's next number or a joker, in another colour."
    ),
    Reason.BLOCKER_HAS_ROW_COLOUR: _("To block that %(row)s you need a card of another colour."),
    Reason.BLOCKER_DOES_NOT_FIT: _(
        "%(card)s cannot block that %(row)s: it takes a %(number)s of another colour."
    ),
    Reason.BLOCKING_JOKER_TOO_MANY: _(
        "That %(row)s would hold more jokers than number cards. "
        "Block it with a %(number)s of another colour."
    ),
    Reason.NOT_BLOCKED: _("Your %(row)s is not blocked, so there is nothing to free."),
    Reason.EXTRA_DOES_NOT_FIT: _(
        "%(card)s cannot be the extra card: freeing takes a %(number)s of any colour, or a joker."
    ),
}


def word_refusal(refusal: Refusal) -> str:
    sentence = _SENTENCES[refusal.reason] % {
        "card": refusal.card and card_name(refusal.card),
        "row": refusal.colour and row_name(refusal.colour),
        "number": refusal.number,
        "following": (refusal.number or 0) + 1,
    }
    return str(capfirst(sentence))
