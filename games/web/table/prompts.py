"""The one sentence that says what to tap next."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.actions import Free
from games.engine.table import Phase
from games.web.table.plans import Plan


def prompt_for(plan: Plan) -> str:
    assert plan.view.turn is not None
    if plan.phase is Phase.DISCARD:
        return _("Now tap the discard pile.") if plan.card else _("Tap a card to discard.")
    if plan.row and isinstance(plan.targets[plan.row][0], Free):
        return _("Which two cards? The left one stays in the row.")
    if plan.row:
        return _("This takes two cards. Which ones?")
    if plan.card:
        return _("Now tap the row where it goes.")
    if plan.usable_cards:
        if plan.view.turn.laid:
            return _("Lay another card, or draw.")
        return _("Tap a card to lay it, or draw.")
    if plan.phase is Phase.LAY and not plan.view.turn.laid:
        return _("No card fits. Tap a pile to draw.")
    count = plan.view.turn.draws_left
    return ngettext("Draw %(count)d card.", "Draw %(count)d cards.", count) % {"count": count}
