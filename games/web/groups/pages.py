"""The list of my groups, and a group's page."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.models import Bounce, Group, Member
from games.services.groups import access, members, organising, rounds
from games.services.groups.outlook import word_outlook
from games.web.account.base import player_required
from games.web.groups.base import group_view
from games.web.groups.mine import own_groups, parts_in
from games.web.groups.results import results_of
from games.wording.groups import terms_of_group


@dataclass(frozen=True)
class MemberRow:
    member: Member
    address: str = ""
    has_bounced: bool = False


@require_safe
@player_required
def group_list(request: HttpRequest, user: User) -> HttpResponse:
    groups = own_groups(user)
    joined = [each for each in groups if not each.is_invitation]
    context = {
        "invitations": [each for each in groups if each.is_invitation],
        "current": [each for each in joined if not each.group.is_closed],
        "closed": [each for each in joined if each.group.is_closed],
    }
    return render(request, "web/groups/list.html", context)


@require_safe
@group_view
def group_page(request: HttpRequest, user: User, group_id: str) -> HttpResponse:
    group = access.find_group(group_id, user)
    is_organiser = group.is_organised_by(user) and not group.is_closed
    parts = parts_in(group, user)
    context = {
        "group": group,
        "outlook": word_outlook(group, is_organiser=is_organiser),
        "terms": terms_of_group(group),
        "members": _member_rows(group, with_addresses=is_organiser),
        "invitations": [part for part in parts if part.is_invited],
        "parts": [part for part in parts if not part.is_invited],
        "may_watch": access.may_watch(group, user),
        "is_organiser": is_organiser,
    }
    if context["may_watch"]:
        context |= results_of(request, group, user)
    if is_organiser:
        has_enough = rounds.has_enough_people(group.member_list)
        is_ready = has_enough or group.status == Group.Status.PAUSED
        context |= {
            "link": access.link_of(group),
            "may_start": organising.may_start(group) and is_ready,
            "may_pause": not organising.may_start(group),
            "plays": any(part.player == user for part in parts),
            "left": [each for each in group.member_list if each.status == Member.Status.LEFT],
        }
    return render(request, "web/groups/page.html", context)


def _member_rows(group: Group, *, with_addresses: bool) -> list[MemberRow]:
    addresses = {
        each.pk: each.current_invitation.address
        for each in group.current_members
        if with_addresses and members.is_invited(each) and each.current_invitation
        if each.player is None
    }
    bounces = Bounce.objects.filter(address__in=addresses.values())
    bounced = set(bounces.values_list("address", flat=True))
    return [
        MemberRow(each, addresses.get(each.pk, ""), addresses.get(each.pk) in bounced)
        for each in group.current_members
    ]
