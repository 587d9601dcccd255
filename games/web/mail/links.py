"""The pages behind the links in our mail. Only a POST changes anything.

Mail programs post to the opt-out pages unseen (RFC 8058), so there the key is the only proof.
"""

from contextlib import AbstractContextManager, nullcontext
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.errors import NotFound, ServiceError
from accounts.models import User
from accounts.zones import zone_names
from games.mail.links import signed_value
from games.models import Game, Invitation, NeverInvite, Seat
from games.services.identity.preferences import change_preferences
from games.services.identity.seat_links import seat_url
from games.services.seating import invitations, invitees
from games.wording.rules import terms_of


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def answer(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("key", "")
    invitation = Invitation.objects.filter(key=key).first() if key.isalnum() else None
    if invitation is None or invitation.seat is None:
        raise NotFound(_("This invitation is no longer open."))
    seat = invitation.seat
    account = User.objects.with_address(invitation.address).first()
    reader = account or invitation
    with speaking(reader.language, request), timezone.override(reader.time_zone):
        problem = ""
        # Once accepted, this link opens the seat no more: only seat links can be revoked.
        if request.method == "POST" and seat.owner is None:
            try:
                return _act(request, invitation, seat)
            except ServiceError as refusal:
                problem = refusal.detail
        context = {
            "invitation": invitation,
            "seat": seat,
            "account": account,
            "is_open": seat.owner is None and seat.game.status == Game.Status.WAITING,
            "terms": terms_of(seat),
            "name": request.POST.get("name", invitation.name),
            "problem": problem,
        }
        status = HTTPStatus.BAD_REQUEST if problem else HTTPStatus.OK
        return render(request, "web/mail/invitation.html", context, status=status)


def _act(request: HttpRequest, invitation: Invitation, seat: Seat) -> HttpResponse:
    if "decline" in request.POST:
        invitations.decline(invitation)
        return redirect(request.get_full_path())
    name, zone = request.POST.get("name", "").strip(), request.POST.get("time_zone", "")
    invitations.accept(
        invitation, name, translation.get_language() or "", zone if zone in zone_names() else ""
    )
    seat.refresh_from_db()
    return redirect(seat_url(seat))


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest) -> HttpResponse:
    player = User.objects.filter(public_id=signed_key(request, "unsubscribe")).first()
    if player is None:
        raise NotFound(_("This account does not exist any more."))
    if request.method == "POST":
        mode = request.POST.get("mode", "")
        change_preferences(
            player, mail_mode=mode if mode in User.MailMode.values else User.MailMode.NONE
        )
    with speaking(player.language, request):
        context = {"player": player, "modes": User.MailMode.choices}
        return render(request, "web/mail/unsubscribe.html", context)


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def never_invite(request: HttpRequest) -> HttpResponse:
    digest = signed_key(request, "never-invite")
    if "allow" in request.POST:
        invitees.allow_invitations(digest)
    elif request.method == "POST":
        invitees.never_invite(digest)
    context = {"is_stopped": NeverInvite.objects.filter(pk=digest).exists()}
    return render(request, "web/mail/never_invite.html", context)


def signed_key(request: HttpRequest, page: str) -> str:
    value = signed_value(page, request.GET.get("key", ""))
    if value is None:
        raise NotFound(_("This link is incomplete. Open it from the mail again."))
    return value


def speaking(language: str, request: HttpRequest) -> AbstractContextManager[None]:
    """Use the reader's language, unless this browser has switched to another."""
    has_switched = settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    return nullcontext() if has_switched else translation.override(language)
