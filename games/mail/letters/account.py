"""Codes, and word of changes to an account."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models.code import CODE_LIFETIME
from games.mail.blocks import Button, Code, SmallPrint, Title
from games.mail.letter import Letter, writes
from games.models import Delivery, EventKind
from games.services.notifying.account_mail import Topic
from madn_server.links import absolute_url

_NOTICES = {Topic.ADDRESS_ADDED, Topic.ADDRESS_REMOVED, Topic.PASSWORD_CHANGED, Topic.WARD_LEFT}


@writes(EventKind.ACCOUNT)
def account(delivery: Delivery) -> Letter | None:
    data = delivery.event.data
    if not data:
        return None  # settled before, and wiped
    topic = Topic(data["topic"])
    if topic in _NOTICES:
        return _notice(topic, data.get("about", ""))
    if timezone.now() - delivery.event.created_at >= CODE_LIFETIME:
        return None  # nobody is waiting for it any more
    return _code(topic, data["code"]) if "code" in data else _instead_of_a_code(topic)


def _code(topic: Topic, code: str) -> Letter:
    """Names nobody, since a stranger may have typed the address, and the name with it."""
    subject, purpose = {
        Topic.SIGN_IN_CODE: (_("Your sign-in code"), _("Type this code to sign in:")),
        Topic.SIGN_UP_CODE: (
            _("Welcome! Here is your code"),
            _("Type this code, and your account is ready:"),
        ),
        Topic.ADDRESS_CODE: (
            _("Confirm your address"),
            _("Type this code to confirm this address for your account:"),
        ),
    }[topic]
    warning = _("It works once, for half an hour. Do not pass it on to anyone.")
    return Letter(subject, [Title(subject), purpose, Code(code), warning, _not_you()])


def _instead_of_a_code(topic: Topic) -> Letter:
    if topic == Topic.NO_ACCOUNT:
        subject = _("This address has no account yet")
        advice = _(
            "You wanted to sign in. Make an account first, or try another of your addresses."
        )
        button = Button(_("Make an account"), absolute_url("account_signup"))
    else:
        subject = _("This address has an account already")
        advice = _("You wanted to add it to another account. Remove it from its present one first.")
        button = Button(_("Sign in"), absolute_url("web:account:mail"))
    return Letter(subject, [Title(subject), advice, button, _not_you()])


def _notice(topic: Topic, about: str) -> Letter:
    if topic == Topic.WARD_LEFT:
        subject = _("%(name)s now has an address of their own") % {"name": about}
        return Letter(subject, [Title(subject), _("Their mail no longer comes to you.")])
    subject = {
        Topic.ADDRESS_ADDED: _("An address was added to your account"),
        Topic.ADDRESS_REMOVED: _("An address was removed from your account"),
        Topic.PASSWORD_CHANGED: _("Your password was changed"),
    }[topic]
    return Letter(
        subject,
        [
            Title(subject),
            about and Code(about),
            _("If that was you, all is well. If not, look at who can get into your account."),
            Button(_("Open my account"), absolute_url("web:account:settings")),
        ],
    )


def _not_you() -> SmallPrint:
    return SmallPrint(_("If you did not ask for this mail, you can ignore it."))
