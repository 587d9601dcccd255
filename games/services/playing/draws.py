"""Ending a stalled game by agreement.

Consents are kept on the seats and leave the version alone, so that a proposal outdates nobody's
turn. Only the last one reaches the log, as the action that ends the game.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.errors import Conflict, Forbidden
from accounts.models import User
from games.engine.actions import Agree
from games.engine.refusals import Reason, Refusal
from games.engine.table import Ending
from games.models import Delivery, EventKind, Game, Seat, Via
from games.services.access import lock_seat
from games.services.notifying.outbox import notify_seat
from games.services.playing.play import append, require_active
from games.wording.refusals import word_refusal


@transaction.atomic
def agree(game_id: str, player: User, via: Via) -> Game:
    """Propose a draw, or agree to the one proposed. A repeat changes nothing."""
    game, seat = lock_seat(game_id, player)
    if game.has_cards and game.table.ending is Ending.AGREED and seat.number in game.table.playing:
        return game
    _require_a_say(seat)
    if not game.table.is_stalled:
        raise Conflict(word_refusal(Refusal(Reason.NO_STANDSTILL)), "no_standstill")

    is_proposal = not agreed_seats(game)
    if is_proposal:
        _forget_answers(game)
    _answer(seat, True)
    if not (awaited := awaited_seats(game)):
        append(game, seat, [Agree()], via)
    elif is_proposal:
        for other in awaited:
            if not _was_asked_this_round(other):
                notify_seat(other, EventKind.DRAW_PROPOSED)
    return game


@transaction.atomic
def refuse(game_id: str, player: User) -> Game:
    """Withdraw or say no, which ends the proposal. With none open, nothing changes."""
    game, seat = lock_seat(game_id, player)
    _require_a_say(seat)
    if seat not in _deciders(game):
        _answer(seat, None)  # Who need not agree cannot stand in the way.
    elif agreed_seats(game):
        _forget_answers(game)
        _answer(seat, False)
    return game


def settle(game: Game) -> None:
    """End a locked game if its proposal waits for nobody any more, as when a bot took a seat."""
    agreed = agreed_seats(game)
    if agreed and game.status == Game.Status.ACTIVE and not awaited_seats(game):
        append(game, agreed[0], [Agree()], Via.BOT)


def is_stalled(game: Game) -> bool:
    return not game.has_ended and game.has_cards and game.table.is_stalled


def may_agree(seat: Seat) -> bool:
    """Whether the seat's owner can propose, agree or refuse now, whatever they said before."""
    is_own = seat.owner_id is not None and (not seat.stand_in or seat.may_be_taken_back)
    is_active = seat.game.status == Game.Status.ACTIVE
    return is_own and is_active and seat.place is None and is_stalled(seat.game)


def may_refuse(seat: Seat) -> bool:
    """Whether a proposal is open that the seat's owner is part of or is asked about."""
    is_asked = seat in awaited_seats(seat.game) and bool(agreed_seats(seat.game))
    return may_agree(seat) and (bool(seat.wants_draw) or is_asked)


def is_last_word(seat: Seat) -> bool:
    """Whether the seat's consent would end a stalled game at once."""
    return awaited_seats(seat.game) in ([], [seat])


def agreed_seats(game: Game) -> list[Seat]:
    """Return who is for the draw that is proposed now."""
    return [seat for seat in game.seat_list if seat.wants_draw and is_stalled(game)]


def awaited_seats(game: Game) -> list[Seat]:
    """Return who has yet to agree before a stalled game ends."""
    return [seat for seat in _deciders(game) if not seat.wants_draw]


def _deciders(game: Game) -> list[Seat]:
    """A program may never answer, so it is asked only where no person is left to decide."""
    present = [seat for seat in game.seat_list if seat.place is None and not seat.bot]
    return [seat for seat in present if seat.owner and not seat.owner.is_bot] or present


def _require_a_say(seat: Seat) -> None:
    require_active(seat.game)
    if seat.place is not None:
        raise Conflict(_("You have left this game."), "seat_has_left")
    if seat.stand_in and not seat.may_be_taken_back:
        raise Forbidden(_("A moderator has given your seat to a bot."))


def _answer(seat: Seat, wants_draw: bool | None) -> None:
    if seat.wants_draw is not wants_draw:
        seat.wants_draw = wants_draw
        seat.save(update_fields=["wants_draw"])


def _forget_answers(game: Game) -> None:
    for seat in game.seat_list:
        _answer(seat, None)


def _was_asked_this_round(seat: Seat) -> bool:
    """A proposal that was withdrawn before its mail went out does not count."""
    game = seat.game
    round_ago = (game.turn_number or 0) - len(game.table.playing)
    asked = game.events.filter(kind=EventKind.DRAW_PROPOSED, seat=seat, turn__gt=round_ago)
    dropped = Delivery.objects.filter(
        event__in=asked, channel=Delivery.Channel.MAIL, fate=Delivery.Fate.SUPERSEDED
    )
    return asked.exclude(pk__in=dropped.values("event")).exists()
