"""The top of a board: whom the game waits for and until when, or how it ended."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.engine.table import Ending
from games.mail.blocks import Block, Items, Note, Paragraph
from games.models import Game, Pause, RatingChange, Seat
from games.services.notifying import addresses
from games.services.timekeeping import clocks
from games.wording.cards import all_of
from games.wording.players import seat_name
from games.wording.times import word_moment


def where_things_stand(seat: Seat) -> Iterator[Block]:
    game = seat.game
    if game.status == Game.Status.ABORTED:
        yield Note(_("This game was called off. It has no winner."))
    elif game.status == Game.Status.WAITING:
        yield Paragraph(_("The cards are dealt as soon as every seat is taken."))
        yield Items([_attendance(other) for other in game.seat_list])
    elif game.is_broken:
        yield Note(_("This game is damaged. Tell a moderator."))
    elif game.status == Game.Status.FINISHED:
        yield Note(_ending(game))
        if change := RatingChange.objects.filter(seat=seat).first():
            points = {"points": change.after, "gain": change.gain}
            yield Paragraph(_("Your rating is now %(points)d (%(gain)+d).") % points)
    elif game.status == Game.Status.PAUSED:
        yield Note(_("A moderator has paused the game. Its clock stands still."))
    else:
        yield Note(" ".join(_clock(seat)))


def remarks_on(seat: Seat) -> list[str]:
    """Return what the table should know of a player in a dealt game."""
    if seat.place is not None:
        place = _("place %(place)d") % {"place": seat.place}
        return [place, _("resigned")] if seat.number in seat.game.table.resigned else [place]
    if seat.stand_in:
        return [_("a bot is standing in")]
    if addresses.is_out_of_reach(seat):
        return [_("cannot be reached by mail")]
    return []


def _attendance(seat: Seat) -> str:
    sentences: dict[str, str] = {
        Seat.Status.OPEN: _("Seat %(number)d is open to anybody."),
        Seat.Status.INVITED: _("%(name)s is invited."),
        Seat.Status.DECLINED: _("%(name)s has declined."),
        Seat.Status.TAKEN: _("%(name)s is playing."),
    }
    return sentences[seat.status] % {"name": seat_name(seat), "number": seat.number}


def _ending(game: Game) -> str:
    winners = {"name": all_of(seat_name(seat) for seat in game.seat_list if seat.place == 1)}
    if game.table.finished:
        return _("%(name)s was first to complete a row from 1 to 6, and wins.") % winners
    if game.table.ending is Ending.RESIGNATION:
        return _("%(name)s wins, since nobody else is left.") % winners
    return _("Nobody has laid a card for ten rounds, so %(name)s share first place.") % winners


def _clock(seat: Seat) -> Iterator[str]:
    game, on_turn = seat.game, seat.game.seat_on_turn
    assert on_turn is not None
    clock = clocks.Clock(game)  # the stored deadline may lag a sweep behind a credit
    facts = {"name": seat_name(on_turn), "deadline": word_moment(clock.deadline)}
    if seat.stand_in and seat.place is None:
        yield _("A bot is playing for you.")
        if seat.may_be_taken_back:
            yield _("Reply “back” to take your seat again.")
    if on_turn.bot:
        yield _("It is %(name)s’s turn.") % facts
    elif on_turn == seat:
        yield _("Please move by %(deadline)s.") % facts
    else:
        yield _("It is %(name)s’s turn, until %(deadline)s.") % facts
    if not on_turn.bot and (stop := clock.current_stop):
        yield _("The clock stands still until %(moment)s: %(reason)s.") % {
            "moment": word_moment(stop.ends_at),
            "reason": Pause.Reason(stop.reason).label,
        }
