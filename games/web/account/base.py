"""What the pages of an account share."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.clients import signed_in
from accounts.models import User

P = ParamSpec("P")


def player_required(
    view: Callable[Concatenate[HttpRequest, User, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Pass the view who is signed in. A seat link is not enough."""

    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if player := signed_in(request):
            return view(request, player, *args, **kwargs)
        # What was posted is lost, and its address may not take a GET.
        page = reverse("web:account:settings") if request.POST else request.get_full_path()
        return redirect_to_login(page)

    return checked


def posted(request: HttpRequest, button: str) -> QueryDict | None:
    """Return the data for the form with this button, on a page that has several forms."""
    return request.POST if button in request.POST else None


def done(request: HttpRequest, message: object, page: str) -> HttpResponse:
    messages.success(request, str(message))
    return redirect(page)
