"""The signed links in a mail, which `games.web.mail` answers."""

from django.core.signing import BadSignature, Signer

from accounts.links import absolute_url
from accounts.models import User
from games.models import Invitation, Member
from games.services.seating.invitees import mailbox_digest


def invitation_url(invitation: Invitation) -> str:
    return absolute_url("mail:invitation", key=invitation.key)


def group_invitation_url(member: Member) -> str:
    return _signed_url("group-invitation", str(member.pk))


def unsubscribe_url(player: User) -> str:
    return _signed_url("unsubscribe", player.public_id)


def never_invite_url(address: str) -> str:
    return _signed_url("never-invite", mailbox_digest(address))


def signed_value(page: str, key: str) -> str | None:
    """Return what a key for that page stands for, or None if it is none of ours."""
    try:
        return _signer(page).unsign(key)
    except BadSignature:
        return None


def _signed_url(page: str, value: str) -> str:
    return absolute_url(f"mail:{page}", key=_signer(page).sign(value))


def _signer(page: str) -> Signer:
    return Signer(salt=f"mail:{page}", sep=".")
