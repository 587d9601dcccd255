from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation

from games.api import events, hints, lobby, me, play, tokens, vacation, webhooks
from games.api.problems import no_such_route

app_name = "api"

_FOR_ANYONE = {
    "authentication_classes": [],
    "throttle_classes": [],
    "content_negotiation_class": DefaultContentNegotiation,
}

game_routes = [
    path("", play.OneGame.as_view(), name="game"),
    path("moves/", play.Moves.as_view()),
    path("record/", play.Record.as_view()),
    path("hint/", hints.Hint.as_view()),
    path("stand-in/", play.StandIn.as_view()),
    path("join/", lobby.Join.as_view()),
    path("decline/", lobby.Decline.as_view()),
    path("cancel/", lobby.Cancel.as_view()),
    path("seats/<int:seat>/", lobby.Reassign.as_view()),
]

urlpatterns = [
    path("games/", lobby.Games.as_view(), name="games"),
    path("games/<slug:game_id>/", include(game_routes)),
    path("lobby/", lobby.OpenGames.as_view()),
    path("events/", events.Events.as_view()),
    path("webhooks/", webhooks.Webhooks.as_view()),
    path("webhooks/<slug:webhook_id>/", webhooks.OneWebhook.as_view()),
    path("webhooks/<slug:webhook_id>/ping/", webhooks.Ping.as_view()),
    path("webhooks/<slug:webhook_id>/deliveries/", webhooks.Deliveries.as_view()),
    path("me/", me.Me.as_view()),
    path("me/vacation/", vacation.Vacation.as_view()),
    path("me/tokens/", tokens.Tokens.as_view()),
    path("me/tokens/<slug:token_id>/", tokens.OneToken.as_view()),
    path("schema/", SpectacularAPIView.as_view(**_FOR_ANYONE), name="schema"),
    path(
        "docs/",
        SpectacularSwaggerSplitView.as_view(url_name="api:schema", **_FOR_ANYONE),
        name="docs",
    ),
    path("", include("games.api.urls_accounts")),
    path("", include("games.api.urls_mail")),
    path("", include("games.api.urls_social")),
    re_path("", no_such_route),
]
