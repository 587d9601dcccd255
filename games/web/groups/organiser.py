"""Making a group, and what its organiser does."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.errors import Forbidden, NotFound
from accounts.forms import errors_on
from accounts.models import User
from games.models import Group
from games.services.groups import access, members, organising
from games.web.account.base import player_required
from games.web.groups.base import back_to, group_view, page_url
from games.web.groups.forms import AddMembersForm, GroupForm, HeirForm, NewcomersForm, NewGroupForm
from games.wording.names import member_name

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
@player_required
def new_group(request: HttpRequest, user: User) -> HttpResponse:
    form, people = NewGroupForm(_posted(request)), NewcomersForm(user, _posted(request))
    if form.is_valid() and people.is_valid():
        with errors_on(form):
            return redirect(page_url(form.create_group(user, people.newcomers()).pk))
    return render(request, "web/groups/new.html", {"form": form, "people": people})


@form_page
@group_view
def change_terms(request: HttpRequest, user: User, group_id: str) -> HttpResponse:
    group = _own_group(group_id, user)
    form = GroupForm(_posted(request), organising.GroupTerms.of(group))
    form.initial["name"] = group.name
    if form.is_valid():
        with errors_on(form):
            organising.change(group_id, user, form.cleaned_data["name"], **vars(form.group_terms()))
            messages.success(request, _("Saved. New terms hold from the next round on."))
            return redirect(page_url(group_id))
    return render(request, "web/groups/terms.html", {"group": group, "form": form})


@form_page
@group_view
def add_members(request: HttpRequest, user: User, group_id: str) -> HttpResponse:
    group = _own_group(group_id, user)
    form = AddMembersForm(user, _posted(request), group)
    if form.is_valid():
        with errors_on(form):
            form.add_members()
            return redirect(f"{page_url(group_id)}#members")
    return render(request, "web/groups/add.html", {"group": group, "people": form})


@form_page
@group_view
def remove_member(request: HttpRequest, user: User, group_id: str, number: int) -> HttpResponse:
    if request.method == "POST":
        members.remove(group_id, user, number)
        return redirect(f"{page_url(group_id)}#members")
    group = _own_group(group_id, user)
    context = {"group": group, "name": member_name(members.numbered(group, number))}
    return render(request, "web/groups/remove.html", context)


@require_POST
@group_view
def start(request: HttpRequest, user: User, group_id: str) -> HttpResponse:
    organising.start(group_id, user)
    return redirect(page_url(group_id))


@require_POST
@group_view
def pause(request: HttpRequest, user: User, group_id: str) -> HttpResponse:
    organising.pause(group_id, user)
    return redirect(page_url(group_id))


@require_POST
@group_view
def set_link(request: HttpRequest, user: User, group_id: str) -> HttpResponse:
    organising.set_link(group_id, user, on=request.POST.get("link") == "on")
    return redirect(f"{page_url(group_id)}#link")


@form_page
@group_view
def hand_on(request: HttpRequest, user: User, group_id: str) -> HttpResponse:
    # Tells a second click, by somebody who may no longer see the group, from an outsider's.
    receipt = salted_hmac("hand on", f"{group_id} {user.pk}", algorithm="sha256").hexdigest()
    try:
        group = _own_group(group_id, user)
        form = HeirForm(_posted(request), group)
        if not form.is_valid():
            context = {"group": group, "form": form, "receipt": receipt}
            return render(request, "web/groups/hand_on.html", context)
        heir = organising.hand_on(group_id, user, form.cleaned_data["heir"]).organiser
        messages.success(request, _("%(name)s now organises the group.") % {"name": heir})
    except (Forbidden, NotFound):
        if not constant_time_compare(request.POST.get("receipt", ""), receipt):
            raise
    return back_to(group_id, user)


@form_page
@group_view
def close(request: HttpRequest, user: User, group_id: str) -> HttpResponse:
    if request.method == "POST":
        organising.close(group_id, user)
        return redirect(page_url(group_id))
    return render(request, "web/groups/close.html", {"group": _own_group(group_id, user)})


def _own_group(group_id: str, user: User) -> Group:
    group = access.find_group(group_id, user)
    access.require_organiser(group, user)
    access.require_open(group)
    return group


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None
