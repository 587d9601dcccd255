from django.db import models

from games.models.game import Game


class Rematch(models.Model):
    """The one game that follows `game`, however many of its players ask for it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="rematch")
    sequel = models.OneToOneField(Game, models.CASCADE, related_name="rematch_of")

    def __str__(self) -> str:
        return f"{self.game_id} → {self.sequel_id}"
