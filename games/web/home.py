from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.web.visits import visit_game


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


def table(request: HttpRequest, game_id: str) -> HttpResponse:
    return render(request, "base.html", {"visit": visit_game(request, game_id)})
