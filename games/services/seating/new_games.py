"""Making a game."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, is_dataclass
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.credentials import lock_account
from accounts.errors import Conflict, Invalid
from accounts.models import User
from accounts.permissions import check_acts_for
from games.engine.table import MAX_PLAYERS, Rules
from games.models import DEFAULT_TURN_SECONDS, MAX_TURN_SECONDS, Game, Seat
from games.services.seating.lobby import Opponent, check_quota, offer, start_if_full

# The fields that `Terms`, `Rules` and `Invitee` were released with. Never add to them.
_FIRST_FIELDS = {
    *("rules", "turn_seconds", "skip_weekends", "public"),
    *("play_on", "colour_limit"),
    *("address", "name", "language", "time_zone"),
}


@dataclass(frozen=True)
class Terms:
    rules: Rules = Rules()  # noqa: RUF009
    turn_seconds: int = DEFAULT_TURN_SECONDS
    skip_weekends: bool = False
    public: bool = False


@transaction.atomic
def create_game(
    creator: User,
    opponents: Sequence[Opponent],
    terms: Terms = Terms(),
    idempotency_key: str = "",
    by: User | None = None,
) -> Game:
    """Make a game with the creator in seat 1. With a key, a retry returns the first one's game."""
    check_acts_for(creator, by)
    # The lock makes a creator's requests take turns, for the key and for the quota.
    lock_account(creator)
    key = asked = ""
    if idempotency_key:
        key = digest(creator.pk, idempotency_key)
        asked = digest([o.pk if isinstance(o, User) else o for o in opponents], terms)
        if earlier := Game.objects.exclude(request_key="").filter(request_key=key).first():
            require_same_request(earlier.request_digest, asked)
            return earlier
    if not 1 <= len(opponents) < MAX_PLAYERS:
        raise Invalid(_("A game needs one to three opponents."))
    check_turn_seconds(terms.turn_seconds)
    check_quota(creator)

    game = Game.objects.create(
        rules_version=terms.rules.version,
        **terms.rules.to_json(),
        turn_seconds=terms.turn_seconds,
        weekend_zone=creator.time_zone if terms.skip_weekends else "",
        public=terms.public,
        due_at=timezone.now() + timedelta(days=settings.MADN_WAITING_DAYS),
        request_key=key,
        request_digest=asked,
    )
    game.seat_list = [game.seats.create(number=1, owner=creator, status=Seat.Status.TAKEN)]
    for number, opponent in enumerate(opponents, start=2):
        game.seat_list.append(Seat(game=game, number=number))
        offer(game.seat(number), opponent)
    start_if_full(game)
    return game


def stable_repr(value: object) -> str:
    """Return `repr(value)`, less every newer field that has its default.

    Stored idempotency keys are digests of this, so adding an option must not change it.
    """
    if is_dataclass(value):
        items = (
            f"{field.name}={stable_repr(getattr(value, field.name))}"
            for field in fields(value)
            if field.name in _FIRST_FIELDS or getattr(value, field.name) != field.default
        )
        return f"{type(value).__name__}({', '.join(items)})"
    if isinstance(value, list | tuple):
        inner = ", ".join(map(stable_repr, value))
        return f"[{inner}]" if isinstance(value, list) else f"({inner})"
    return repr(value)


def require_same_request(earlier_digest: str, new_digest: str) -> None:
    if earlier_digest != new_digest:
        raise Conflict(_("This Idempotency-Key was used for another request."), "key_reused")


def digest(*parts: object) -> str:
    return sha256(stable_repr(parts).encode()).hexdigest()


def check_turn_seconds(turn_seconds: int) -> None:
    if not settings.MADN_MIN_TURN_SECONDS <= turn_seconds <= MAX_TURN_SECONDS:
        raise Invalid(
            _("A turn may last from %(shortest)d to %(longest)d seconds.")
            % {"shortest": settings.MADN_MIN_TURN_SECONDS, "longest": MAX_TURN_SECONDS}
        )
