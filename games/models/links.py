from django.db import models

from accounts.models import User


class LinkRevocation(models.Model):
    """How often a player has revoked their seat links. The count goes into every link's key."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    count = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"link revocations of player {self.pk}"
