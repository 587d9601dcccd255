"""Links to the pages of `games.mail.pages`. Keys stand in the query, which logs leave out."""

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.urls import reverse

from accounts.models import User
from games.models import Invitation
from games.services.seating.invitees import mailbox_digest


def invitation_url(invitation: Invitation) -> str:
    return _url("invitation", invitation.key)


def unsubscribe_url(player: User) -> str:
    return _url("unsubscribe", _signer("unsubscribe").sign(player.public_id))


def never_invite_url(address: str) -> str:
    return _url("never-invite", _signer("never-invite").sign(mailbox_digest(address)))


def signed_value(page: str, key: str) -> str | None:
    """Return what a key for that page stands for, or None if it is none of ours."""
    try:
        return _signer(page).unsign(key)
    except BadSignature:
        return None


def _signer(page: str) -> Signer:
    return Signer(salt=f"mail:{page}", sep=".")


def _url(page: str, key: str) -> str:
    return f"{settings.MADN_BASE_URL}{reverse(f'mail:{page}')}?key={key}"
