"""How a form on a game's page is answered: back at the table, with the reason if it was refused."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.engine.refusals import IllegalAction
from games.services.errors import Invalid, Refused
from games.web.visits import visit_game
from games.wording.refusals import word_refusal

Form = TypeVar("Form", bound=forms.Form)


def table_action(act: Callable[..., str | None]) -> Callable[..., HttpResponse]:
    """Make a view of `act(request, visit, ...)`, which may return another address to go to."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, game_id: str, **kwargs: Any) -> HttpResponse:
        visit = visit_game(request, game_id)
        if visit.game.is_broken:
            return redirect(visit.table_url)  # which says so
        try:
            return redirect(act(request, visit, **kwargs) or visit.table_url)
        except Refused as refused:
            messages.error(request, refused.detail)
        except IllegalAction as illegal:
            messages.error(request, word_refusal(illegal.refusal))
        return redirect(visit.table_url)

    return view


def valid(form: Form) -> Form:
    if not form.is_valid():
        raise Invalid(" ".join(str(text) for texts in form.errors.values() for text in texts))
    return form
