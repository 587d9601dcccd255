"""The keys to an account: its password, its sessions and its API tokens."""

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.errors import Conflict, NotFound
from accounts.models import ApiToken, OneTimeCode, User
from games.services.notifying.outbox import AccountTopic, send_account_notice

MAX_TOKENS = 20


def lock_account(player: User) -> User:
    """Return the account as it is now. Changes to it take turns until the transaction ends."""
    account = User.objects.locked().filter(pk=player.pk).first()
    if account is None:
        raise NotFound(_("This account has been erased."))
    return account


@transaction.atomic
def issue_token(player: User, name: str, *, make_room: bool = False) -> tuple[ApiToken, str]:
    """Return a new token and its secret. `make_room` revokes the one unused for longest."""
    lock_account(player)
    tokens = list(player.api_tokens.all())
    if settings.MADN_RATE_LIMITS and len(tokens) >= MAX_TOKENS:
        if not make_room:
            detail = _("An account can have %(count)d tokens. Revoke one first.")
            raise Conflict(detail % {"count": MAX_TOKENS}, "too_many_tokens")
        min(tokens, key=lambda token: token.last_used_at or token.created_at).delete()
    return ApiToken.objects.issue(player, name)


def revoke_token(player: User, token_id: str) -> None:
    deleted, _by_model = player.api_tokens.filter(pk=token_id).delete()
    if not deleted:
        raise NotFound(_("There is no such token."))


@transaction.atomic
def set_password(player: User, password: str | None) -> None:
    """Set a password that was validated, or remove it. Either ends all sessions."""
    player.set_password(password)
    player.save(update_fields=["password"])
    send_account_notice(player, AccountTopic.PASSWORD_CHANGED)


@transaction.atomic
def end_sessions(player: User) -> None:
    """Sign the player out everywhere. A sign-in link that is yet to be used dies too."""
    player.sign_outs = lock_account(player).sign_outs + 1
    player.save(update_fields=["sign_outs"])
    OneTimeCode.objects.filter(user=player).delete()
