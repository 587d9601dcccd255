from django.db import models
from django.utils import timezone


class Attempt(models.Model):
    """A try at signing in or a request for a code, kept for a short while to be counted."""

    action = models.CharField(max_length=16)
    # Keyed digests of the mail address that was named and of the network address that asked.
    address = models.CharField(max_length=64, db_index=True)
    client = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.action
