"""Ratings. A seat's place counts for its owner, whoever played it and however it ended."""

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from games.models import Game, Rating, RatingChange, Seat

# It compares every pair at the table, so a worse place never pays. Under openskill's usual
# Plackett-Luce, resigning into third place can earn more than staying for a shared second.
_MODEL = BradleyTerryFull()
STARTING_POINTS = 1000
_POINTS_PER_MU = 20


def is_rated(game: Game) -> bool:
    """Whether the game counts. That is settled at the deal; before it, this is a forecast."""
    return game.rated if game.is_dealt else is_among_people(game)


def is_among_people(game: Game) -> bool:
    return not any(_is_program(seat) for seat in game.seat_list)


def apply_result(game: Game) -> None:
    """Rate a locked game that has just finished. A second call changes nothing."""
    if not game.rated or RatingChange.objects.filter(seat__game=game).exists():
        return
    ratings = _lock_ratings(sorted(seat.owner_id for seat in game.seat_list if seat.owner_id))
    stored = [ratings.get(seat.owner_id or 0) for seat in game.seat_list]
    # An erased opponent counts as a newcomer, so that erasing robs nobody of a win.
    teams = [[_MODEL.rating(r.mu, r.sigma) if r else _MODEL.rating()] for r in stored]
    results = _MODEL.rate(teams, ranks=[float(seat.place or 0) for seat in game.seat_list])
    for seat, rating, (skill,) in zip(game.seat_list, stored, results, strict=True):
        if rating:
            _store(rating, skill if _counts(rating, skill, seat) else None, seat)


def _counts(rating: Rating, skill: BradleyTerryFullRating, seat: Seat) -> bool:
    """A game that nobody won earns nobody points, and costs only those who resigned.

    The model would pay for a tie, since every game makes it surer of a player.
    """
    return not seat.game.is_draw or (not seat.has_drawn and _points(skill) < rating.points)


def _is_program(seat: Seat) -> bool:
    return seat.owner.is_bot if seat.owner else bool(seat.bot)


def _lock_ratings(player_keys: list[int]) -> dict[int, Rating]:
    """Make and lock the rows in the order of their keys: games that end at once cannot deadlock."""
    start = _MODEL.rating()
    Rating.objects.bulk_create(
        [
            Rating(player_id=key, mu=start.mu, sigma=start.sigma, points=STARTING_POINTS)
            for key in player_keys
        ],
        ignore_conflicts=True,
    )
    locked = Rating.objects.select_for_update().filter(pk__in=player_keys).order_by("pk")
    return {rating.pk: rating for rating in locked}


def _store(rating: Rating, skill: BradleyTerryFullRating | None, seat: Seat) -> None:
    before = rating.points
    if skill is not None:
        rating.mu, rating.sigma, rating.points = skill.mu, skill.sigma, _points(skill)
    rating.games += 1
    rating.draws += seat.has_drawn
    rating.save()
    RatingChange.objects.create(
        seat_id=seat.pk, player_id=rating.pk, before=before, after=rating.points
    )


def _points(skill: BradleyTerryFullRating) -> int:
    """Return points from mu less one sigma. With the usual three, a loss could raise them."""
    lead = skill.ordinal(z=1) - _MODEL.rating().ordinal(z=1)
    return STARTING_POINTS + round(_POINTS_PER_MU * lead)
