"""One mail for all the games that wait for a player, each of which can be played from it."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.mail.blocks import Block, Items, Title
from games.mail.board import Board
from games.mail.letter import Letter, writes
from games.mail.subjects import game_title
from games.mail.tokens import side_token
from games.models import Delivery, EventKind, Game, Seat
from games.services.notifying.turn_mail import supersede_other_digests
from games.wording.times import word_moment


@writes(EventKind.DIGEST)
def digest(delivery: Delivery) -> Letter | None:
    player = delivery.event.recipient
    if player is None or not supersede_other_digests(delivery):
        return None
    games = Game.objects.on_turn_of(player).with_seats().order_by("deadline", "pk")
    seats = [seat for game in games if (seat := game.seat_on_turn) and not game.is_broken]
    if not seats:
        return None

    count = len(seats)
    subject = ngettext("Your turn in %(count)d game", "Your turn in %(count)d games", count)
    subject %= {"count": count}
    if count == 1:
        return Letter(
            subject, [Title(capfirst(game_title(seats[0]))), Board(seats[0], delivery.key)]
        )

    body: list[str | Block | Board] = [
        Title(subject),
        Items([_due(seat) for seat in seats]),
        _("The most urgent game comes first. Tap a choice, and send the mail that opens."),
    ]
    for seat in seats:
        body.append(Title(capfirst(game_title(seat))))
        body.append(Board(seat, side_token(delivery, seat), one_of_many=True))
    return Letter(subject, body)


def _due(seat: Seat) -> str:
    assert seat.game.deadline is not None
    facts = {"game": capfirst(game_title(seat)), "deadline": word_moment(seat.game.deadline)}
    return _("%(game)s: by %(deadline)s") % facts
