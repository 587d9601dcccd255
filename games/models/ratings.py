from django.db import models

from accounts.models import User
from games.models.seat import Seat


class Rating(models.Model):
    """A player's strength as openskill estimates it. It exists from their first rated game on."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(db_index=True)  # what players see; follows from mu and sigma
    games = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)  # among those games

    def __str__(self) -> str:
        return str(self.points)


class RatingChange(models.Model):
    """What one game did to one player's points. A seat has at most one, so none counts twice."""

    seat = models.OneToOneField(
        Seat, models.CASCADE, primary_key=True, related_name="rating_change"
    )
    player = models.ForeignKey(User, models.CASCADE, related_name="rating_changes")
    before = models.IntegerField()
    after = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.gain:+d}"

    @property
    def gain(self) -> int:
        return self.after - self.before
