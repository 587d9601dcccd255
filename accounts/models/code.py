from datetime import timedelta
from typing import ClassVar

from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models.user import User

# Greylisting can hold a first mail back for a quarter of an hour.
CODE_LIFETIME = timedelta(minutes=30)


_SALT = "accounts.models.code"  # stored digests depend on it


def keyed_digest(*parts: object) -> str:
    """Codes and addresses are short enough to guess, so a plain hash would not hide them."""
    return salted_hmac(_SALT, repr(parts), algorithm="sha256").hexdigest()


class OneTimeCodeManager(models.Manager["OneTimeCode"]):
    def issue(self, code: str, purpose: str, user: User | None = None) -> None:
        expires_at = timezone.now() + CODE_LIFETIME
        self.create(digest=keyed_digest(code, purpose), user=user, expires_at=expires_at)

    def find(self, code: str, purpose: str) -> "OneTimeCode | None":
        live = self.filter(expires_at__gt=timezone.now())
        return live.filter(digest=keyed_digest(code, purpose)).first()


class OneTimeCode(models.Model):
    """A mailed code or the key of a sign-in link. Neither it nor its address is stored."""

    digest = models.CharField(max_length=64, db_index=True, editable=False)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField(db_index=True)

    objects: ClassVar[OneTimeCodeManager] = OneTimeCodeManager()

    def __str__(self) -> str:
        return f"code {self.pk}"

    def use_up(self) -> bool:
        """Return whether this call was the one to use it: of racing requests only one is."""
        deleted, _by_model = OneTimeCode.objects.filter(pk=self.pk).delete()
        return bool(deleted)
