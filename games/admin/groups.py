"""The list of groups, and a group's page."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin import forms
from games.admin.actions import AdminAction
from games.admin.base import ReadOnlyAdmin, players_matching
from games.admin.html import badge, player_link
from games.admin.related_lists import related_list
from games.models import AuditEntry, Group, Member, ModerationAction
from games.services.moderation import groups, rights
from games.wording.groups import terms_of_group
from games.wording.names import all_of, member_name, seat_names

GAMES_PER_PAGE = 20


def groups_with(players: list[User]) -> QuerySet[Group]:
    """Return the groups that one of the players organises, or is or was a member of."""
    memberships = Member.objects.filter(player__in=players).values("group")
    return Group.objects.filter(Q(organiser__in=players) | Q(pk__in=memberships))


@admin.register(Group)
class GroupAdmin(ReadOnlyAdmin):
    page_template = "admin/desk/group.html"
    list_display = ["name", "organised_by", "size", "condition", "created_at"]
    list_filter = ["status"]
    ordering = ["-created_at"]
    sortable_by = ["name", "created_at"]
    search_help_text = _(
        "A part of a group’s name, the start of its id, or the name or address of its organiser "
        "or of a member."
    )
    moderation_actions = [
        AdminAction(
            ModerationAction.RENAME_GROUP,
            groups.rename,
            _("The new name shows everywhere at once. The organiser reads your reason."),
            form=forms.RenameGroupForm,
        ),
        AdminAction(
            ModerationAction.CLOSE_GROUP,
            groups.close,
            _(
                "No more rounds are dealt, and running games go on. This cannot be undone. "
                "The organiser and the members read your reason."
            ),
            applies=lambda group: not group.is_closed,
            is_grave=True,
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Group]:
        joined = Member.objects.filter(group=OuterRef("pk"), status__in=Member.JOINED)
        count = joined.order_by().values("group").annotate(count=Count("pk")).values("count")
        rows = Group.objects.select_related("organiser").annotate(joined=Subquery(count))
        return rows.order_by(*self.ordering)

    def search_filter(self, term: str) -> Q:
        with_player = groups_with(players_matching(term)).values("pk")
        return Q(name__icontains=term) | Q(pk__startswith=term.lower()) | Q(pk__in=with_player)

    def check_rights(self, moderator: User, action: ModerationAction, row: Group) -> None:
        rights.check_on_group(moderator, row)

    def heading(self, row: Group) -> str:
        return f"{row.name} ({row.pk})"

    def page(self, request: HttpRequest, row: Group) -> dict[str, Any]:
        games = row.games.with_seats().order_by("-created_at", "pk")
        page = Paginator(games, GAMES_PER_PAGE).get_page(request.GET.get("page"))
        return {
            "condition": self.condition(row),
            "terms": terms_of_group(row),
            "has_link": bool(row.link_key),
            "members": [
                (each, player_link(each.player) or member_name(each)) for each in row.member_list
            ],
            "page": page,
            "games": [(game, all_of(seat_names(game).values())) for game in page],
            "related_lists": [related_list(request, AuditEntry, without="in_game", group=row.pk)],
        }

    @admin.display(description=_("organiser"))
    def organised_by(self, group: Group) -> str | None:
        return player_link(group.organiser)

    @admin.display(description=_("members"))
    def size(self, group: Any) -> int:
        return group.joined or 0

    @admin.display(description=_("status"))
    def condition(self, group: Group) -> str:
        return badge(group.status, group.get_status_display())
