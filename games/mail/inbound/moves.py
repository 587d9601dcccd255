"""Making the move that a reply asks for, if the mail that it answers still holds."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from games.bots.roster import Bot
from games.engine.notation import parse_wish
from games.engine.refusals import IllegalAction
from games.engine.table import Phase
from games.mail.inbound.answers import Reason, Refuse
from games.mail.inbound.wording import word_doubt
from games.mail.reading.commands import Autoplay, DiscardCard, Step
from games.mail.reading.doubts import Unclear
from games.mail.reading.lookahead import Plan
from games.mail.reading.planning import plan_turn
from games.models import Game, ReplyToken, Seat, Via
from games.services.playing import play
from games.services.playing.bot_turns import rest_of_turn
from games.wording.refusals import word_refusal


def make_move(token: ReplyToken, seat: Seat, player: User, steps: Sequence[Step]) -> Game:
    """Run the steps for a seat of a locked game, and return the game as it is then."""
    game = seat.game
    plan = _plan(token, seat, player, steps)
    if plan.wishes:
        game = play.submit(game.pk, player, game.version, plan.wishes, Via.EMAIL)
    if plan.autoplay:
        # One by one, since no request may name a card that it draws itself.
        for action in rest_of_turn(game, game.seat(seat.number), Bot.STEADY):
            game = play.submit(game.pk, player, game.version, [action], Via.EMAIL)
    return game


def has_acted_since(token: ReplyToken, seat: Seat) -> bool:
    return seat.game.log.filter(number__gt=token.version, seat=seat).exists()


def _plan(token: ReplyToken, seat: Seat, player: User, steps: Sequence[Step]) -> Plan:
    game = seat.game
    play.require_active(game)
    view = game.view(seat.number)
    if view.turn is None:
        if token.turn is None:
            raise Refuse(Reason.STALE, _("It is not your turn."))
        raise Refuse(Reason.STALE, _("You answered the mail of a turn that is over."))
    if token.turn != view.turn.number:
        raise Refuse(
            Reason.STALE,
            _("You answered an older mail, and the table has changed since. Answer this one."),
        )
    choices = [[parse_wish(wish) for wish in choice] for choice in token.choices]
    if has_acted_since(token, seat):
        choices = []
        if not _is_only_a_discard(steps, view.turn.phase):
            raise Refuse(
                Reason.STALE,
                _("You have played part of this turn since that mail. Go on from this one."),
            )
    try:
        return plan_turn(view, steps, choices, german=player.language == "de")
    except Unclear as unclear:
        raise Refuse(Reason.UNCLEAR, word_doubt(unclear), unclear.options) from None
    except IllegalAction as illegal:
        raise Refuse(Reason.ILLEGAL, word_refusal(illegal.refusal)) from None


def _is_only_a_discard(steps: Sequence[Step], phase: Phase) -> bool:
    match steps:
        case [DiscardCard()]:
            return True
        case [Autoplay()]:
            return phase is Phase.DISCARD
    return False
