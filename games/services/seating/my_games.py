"""The seats of an account and of its wards, in the order in which they need attention."""

from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from accounts.models import User
from games.models import Game, Seat
from games.services.seating import invitees

_ON_TURN = Q(game__status=Game.Status.ACTIVE, game__turn_seat=F("number"), bot="")


@dataclass(frozen=True)
class Overview:
    on_turn: list[Seat]
    invited: list[Seat]
    under_way: list[Seat]
    ended: QuerySet[Seat]


def overview_of(user: User) -> Overview:
    seats = _seats_of(user).prefetch_related(Prefetch("game", Game.objects.with_seats()))
    unfinished = seats.filter(game__ended_at=None).order_by("game__deadline", "game__created_at")
    taken = unfinished.filter(status=Seat.Status.TAKEN)
    blocked_host = Seat.objects.filter(
        game=OuterRef("game"), number=1, owner__blocked_by__player=OuterRef("owner")
    )
    return Overview(
        on_turn=list(taken.filter(_ON_TURN)),
        invited=[
            *unfinished.filter(~Exists(blocked_host), status=Seat.Status.INVITED),
            *Seat.objects.filter(invitation__in=invitees.waiting_for(user)),
        ],
        under_way=list(taken.exclude(_ON_TURN)),
        ended=seats.filter(game__ended_at__isnull=False, game__started_at__isnull=False).order_by(
            "-game__ended_at", "pk"
        ),
    )


def next_seat(user: User, but: Seat | None) -> Seat | None:
    """Return the seat on turn whose deadline is nearest."""
    seats = _seats_of(user).filter(_ON_TURN).order_by("game__deadline")
    return next((seat for seat in seats[:2] if seat != but), None)


def _seats_of(user: User) -> QuerySet[Seat]:
    players = [user.pk, *user.wards.values_list("pk", flat=True)]
    return Seat.objects.filter(owner__in=players).select_related("owner")
