"""Stopping our mail. Mail programs post here unseen (RFC 8058), so the key is the only proof."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games.mail.links import signed_value
from games.mail.pages.language import speaking
from games.models import NeverInvite
from games.services.errors import NotFound
from games.services.identity.preferences import change_preferences
from games.services.seating import invitees


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest) -> HttpResponse:
    player = User.objects.filter(public_id=_signed_value(request, "unsubscribe")).first()
    if player is None:
        raise NotFound(_("This account does not exist any more."))
    if request.method == "POST":
        mode = request.POST.get("mode", "")
        change_preferences(
            player, mail_mode=mode if mode in User.MailMode.values else User.MailMode.NONE
        )
    with speaking(player.language, request):
        context = {"player": player, "modes": User.MailMode.choices}
        return render(request, "mail/pages/unsubscribe.html", context)


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def never_invite(request: HttpRequest) -> HttpResponse:
    digest = _signed_value(request, "never-invite")
    if "allow" in request.POST:
        invitees.allow_invitations(digest)
    elif request.method == "POST":
        invitees.never_invite(digest)
    context = {"is_stopped": NeverInvite.objects.filter(pk=digest).exists()}
    return render(request, "mail/pages/never_invite.html", context)


def _signed_value(request: HttpRequest, page: str) -> str:
    value = signed_value(page, request.GET.get("key", ""))
    if value is None:
        raise NotFound(_("This link is incomplete. Open it from the mail again."))
    return value
