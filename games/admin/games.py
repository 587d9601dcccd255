"""The list of games, and a game's page."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin import forms
from games.admin.base import DeskAdmin, players_called
from games.admin.deeds import Offer
from games.admin.filters import show
from games.admin.pieces import badge
from games.admin.public_table import public_table
from games.admin.sheets import sheet
from games.models import AuditEntry, Deed, Delivery, Game, InboundMail, Message, Report, Seat
from games.services.moderation import attention, rights, tables
from games.wording.cards import all_of
from games.wording.players import seat_name, seat_names


@admin.register(Game)
class GameAdmin(DeskAdmin):
    page_template = "admin/desk/game.html"
    list_display = ["id", "players", "condition", "on_turn", "deadline", "created_at"]
    list_filter = [
        show(
            broken=(_("Broken games"), attention.broken_games),
            overdue=(_("Overdue games"), attention.overdue_games),
        ),
        "status",
    ]
    lookups = ["seats__owner"]
    ordering = ["-created_at"]
    sortable_by = ["deadline", "created_at"]
    search_help_text = _("A player’s name or address, or the start of a game’s id.")
    offers = [
        Offer(
            Deed.PAUSE,
            tables.pause,
            _("Nobody can move, and the clock stands still. The table reads your reason."),
            applies=lambda game: game.status == Game.Status.ACTIVE,
        ),
        Offer(
            Deed.RESUME,
            tables.resume,
            _("The game goes on with the time that was left. The table reads your reason."),
            applies=lambda game: game.status == Game.Status.PAUSED,
        ),
        Offer(
            Deed.EXTEND,
            tables.extend,
            _("The player on turn gets more time for this turn. The table reads your reason."),
            applies=tables.waits_for_a_person,
            form=forms.ExtendForm,
        ),
        Offer(
            Deed.RESEND,
            tables.resend,
            _(
                "The player on turn gets the turn mail now, and reads your reason. "
                "If you sit in this game, the whole table does."
            ),
            applies=lambda game: (
                game.status == Game.Status.ACTIVE and tables.waits_for_a_person(game)
            ),
        ),
        Offer(
            Deed.SEAT_BOT,
            tables.seat_bot,
            _("A bot plays the seat until a moderator gives it back. The table reads your reason."),
            applies=tables.replaceable_seats,
            form=forms.SeatBotForm,
        ),
        Offer(
            Deed.UNSEAT_BOT,
            tables.unseat_bot,
            _("The seat’s owner plays it again. The table reads your reason."),
            applies=tables.replaced_seats,
            form=forms.UnseatBotForm,
        ),
        Offer(
            Deed.ABORT,
            tables.abort,
            _(
                "The game ends with no result and is not rated. This cannot be undone. "
                "The table reads your reason."
            ),
            applies=lambda game: not game.has_ended,
            is_grave=True,
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.with_seats().order_by(*self.ordering)

    def matching(self, term: str) -> Q:
        seats = Seat.objects.filter(owner__in=players_called(term))
        by_id = Game.objects.filter(pk__startswith=term.lower()).values("pk")
        return Q(pk__in=by_id.union(seats.order_by().values("game")))

    def check_rights(self, moderator: User, deed: Deed, row: Game) -> None:
        rights.check_in_game(moderator, deed, row)

    def heading(self, row: Game) -> str:
        return f"{self.players(row)} ({row.pk})"

    def page(self, request: HttpRequest, row: Game) -> dict[str, Any]:
        return public_table(row) | {
            "condition": self.condition(row),
            "sheets": [
                sheet(request, Report, game=row.pk),
                sheet(request, Message, without="in_game", game=row.pk),
                sheet(request, Delivery, without="in_game", event__game=row.pk),
                sheet(request, InboundMail, without="in_game", game=row.pk),
                sheet(request, AuditEntry, without="in_game", game=row.pk),
            ],
        }

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        return all_of(seat_names(game).values())

    @admin.display(description=_("status"))
    def condition(self, game: Game) -> str:
        if game.is_broken and not game.has_ended:
            return badge("broken", _("broken"))
        return badge(game.status, game.get_status_display())

    @admin.display(description=_("on turn"))
    def on_turn(self, game: Game) -> str | None:
        return seat_name(game.seat_on_turn) if game.seat_on_turn else None
