"""The move in a reply: whether its mail is still current, what it comes to, and making it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from games.bots.roster import Bot
from games.engine.actions import Lay, Take
from games.engine.notation import parse_wish
from games.engine.table import Phase
from games.engine.view import View
from games.mail.inbound.answers import Reason, ReplyError
from games.mail.reading.claims import Claim
from games.mail.reading.costs import GUESS
from games.mail.reading.refusals import rule_against
from games.mail.reading.reply import Reply
from games.mail.reading.requests import ANSWERS, Ask
from games.mail.reading.turns import LEFT_OUT, Plan, is_sure, weigh
from games.mail.reading.vocabulary import PICKING, Role
from games.models import Game, ReplyToken, Seat, Via
from games.services.playing import play
from games.services.playing.bots import rest_of_turn
from games.wording.names import card_name
from games.wording.refusals import word_refusal


@dataclass(frozen=True)
class Verdict:
    """The plans that may be meant, best first. With no plan and no reason, it was no move."""

    plans: list[Plan]
    is_sure: bool = False
    why_not: str = ""  # what stands against the move as it was typed


def judge_move(token: ReplyToken, seat: Seat, reply: Reply, offered: Plan | None) -> Verdict:
    """Weigh the reply's claims. `offered` is the move that the mail asked about."""
    assert seat.owner is not None
    claims, is_clear = list(reply.claims), reply.is_move_sure
    view = current_view(token, seat, claims)
    shown = [] if has_acted_since(token, seat) else token.choices
    choices = [[parse_wish(wish) for wish in choice] for choice in shown]
    is_lay = offered and any(isinstance(wish, Lay | Take) for wish in offered.wishes)
    if offered and is_lay and Ask.NO not in reply.asks and all(map(_may_follow_a_lay, claims)):
        choices.append(list(offered.wishes))  # "yes, and discard red 5"
        claims.insert(0, Claim(choice=len(choices)))
        is_clear &= bool(reply.asks & ANSWERS)

    fits = weigh(view, claims, choices, german=seat.owner.language == "de")
    plans = [fit.plan for fit in fits]
    if reply.is_move_slight:
        return Verdict(plans if len(fits) == 1 and fits[0].cost < LEFT_OUT else [])
    if fits and fits[0].cost < GUESS:
        return Verdict(plans, is_clear and is_sure(fits))
    if refusal := rule_against(view, claims, fits):
        return Verdict(plans, why_not=word_refusal(refusal))
    if plans or not reply.is_move_sure:
        return Verdict(plans)
    return Verdict([], why_not=_why_nothing_fits(view, claims, len(shown)))


def make_move(seat: Seat, player: User, plan: Plan) -> Game:
    """Play for a seat of a locked game, and return the game as it is then."""
    game = seat.game
    if plan.wishes:
        game = play.submit(game.pk, player, game.version, plan.wishes, Via.EMAIL)
    if plan.autoplay:
        # One by one, since no request may name a card that it draws itself.
        for action in rest_of_turn(game, game.seat(seat.number), Bot.STEADY):
            game = play.submit(game.pk, player, game.version, [action], Via.EMAIL)
    return game


def has_acted_since(token: ReplyToken, seat: Seat) -> bool:
    return seat.game.log.filter(number__gt=token.version, seat=seat).exists()


def current_view(token: ReplyToken, seat: Seat, claims: Sequence[Claim] = ()) -> View:
    """Return the seat's view, or raise `ReplyError` if the token's mail is outdated."""
    play.require_active(seat.game)
    view = seat.game.view(seat.number)
    if view.turn is None:
        if token.turn is None:
            raise ReplyError(Reason.STALE, _("It is not your turn."))
        raise ReplyError(Reason.STALE, _("You answered the mail of a turn that is over."))
    if token.turn != view.turn.number:
        raise ReplyError(
            Reason.STALE,
            _("You answered an older mail, and the table has changed since. Answer this one."),
        )
    if has_acted_since(token, seat) and not _is_only_a_discard(claims, view.turn.phase):
        raise ReplyError(
            Reason.STALE,
            _("You have played part of this turn since that mail. Go on from this one."),
        )
    return view


def _is_only_a_discard(claims: Sequence[Claim], phase: Phase) -> bool:
    match [claim for claim in claims if claim.verb is not Role.KEEP]:
        case [Claim(verb=Role.DISCARD)]:
            return True
        case [Claim(verb=Role.AUTO | Role.PUT_DOWN | Role.DOWN)]:
            return phase is Phase.DISCARD
    return False


def _may_follow_a_lay(claim: Claim) -> bool:
    return claim.is_discard or claim.verb in (*PICKING, Role.SHOW, Role.PUT_DOWN, Role.DOWN)


def _why_nothing_fits(view: View, claims: Sequence[Claim], choices: int) -> str:
    top = view.table.top_discard
    if any(claim.choice and claim.choice > choices for claim in claims):
        return _("That mail had no choice with this number.")
    if top and any(claim.verb in PICKING and claim.card for claim in claims):
        only = _("You can only take the top card of the discard pile, and that is %(card)s.")
        return only % {"card": card_name(top)}
    return _("No move of that kind is possible with your cards now.")
