from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation

from games.api import (
    addresses,
    events,
    hints,
    lobby,
    mail,
    me,
    play,
    privacy,
    rematch,
    safety,
    sign_in,
    standings,
    talk,
    tokens,
    vacation,
    wards,
    webhooks,
)
from games.api.problems import no_such_route

app_name = "api"

_FOR_ANYONE = {
    "authentication_classes": [],
    "throttle_classes": [],
    "content_negotiation_class": DefaultContentNegotiation,
}

game_routes = [
    path("record/", play.Record.as_view()),
    path("hint/", hints.Hint.as_view()),
    path("stand-in/", play.StandIn.as_view()),
    path("join/", lobby.Join.as_view()),
    path("decline/", lobby.Decline.as_view()),
    path("cancel/", lobby.Cancel.as_view()),
    path("seats/<int:seat>/", lobby.Reassign.as_view()),
    path("chat/", talk.Talk.as_view()),
    path("rematch/", rematch.Rematch.as_view()),
]

webhook_routes = [
    path("", webhooks.OneWebhook.as_view()),
    path("ping/", webhooks.Ping.as_view()),
    path("deliveries/", webhooks.Deliveries.as_view()),
]

my_routes = [
    path("", me.Me.as_view()),
    path("vacation/", vacation.Vacation.as_view()),
    path("mail/", mail.MyMail.as_view()),
    path("tokens/", tokens.Tokens.as_view()),
    path("tokens/<slug:token_id>/", tokens.OneToken.as_view()),
    path("blocks/", safety.Blocks.as_view()),
    path("blocks/<slug:player_id>/", safety.OneBlock.as_view()),
    path("addresses/", addresses.Addresses.as_view()),
    path("addresses/confirm/", addresses.ConfirmAddress.as_view()),
    path("addresses/primary/", addresses.PrimaryAddress.as_view()),
    path("addresses/remove/", addresses.RemoveAddress.as_view()),
    path("seat-links/", tokens.SeatLinks.as_view()),
    path("sessions/", tokens.Sessions.as_view()),
    path("wards/", wards.Wards.as_view()),
    path("wards/<slug:player_id>/", wards.OneWard.as_view()),
    path("wards/<slug:player_id>/tokens/", wards.WardTokens.as_view()),
    path("wards/<slug:player_id>/address/", wards.WardAddress.as_view()),
    path("wards/<slug:player_id>/address/confirm/", wards.ConfirmWardAddress.as_view()),
    path("wards/<slug:player_id>/erase/", privacy.WardErasure.as_view()),
    path("export/", privacy.Export.as_view()),
    path("erase/", privacy.Erasure.as_view()),
]

urlpatterns = [
    # The two busiest come first, and outside an `include`, each level of which takes time.
    path("games/<slug:game_id>/moves/", play.Moves.as_view()),
    path("games/<slug:game_id>/", play.OneGame.as_view(), name="game"),
    path("games/<slug:game_id>/", include(game_routes)),
    path("games/", lobby.Games.as_view(), name="games"),
    path("lobby/", lobby.OpenGames.as_view()),
    path("events/", events.Events.as_view()),
    path("webhooks/", webhooks.Webhooks.as_view()),
    path("webhooks/<slug:webhook_id>/", include(webhook_routes)),
    path("me/", include(my_routes)),
    path("sign-in/code/", sign_in.SendCode.as_view()),
    path("sign-in/token/", sign_in.RedeemCode.as_view()),
    path("reports/", safety.Reports.as_view()),
    path("players/<slug:player_id>/", standings.Profile.as_view()),
    path("players/<slug:player_id>/results/", standings.Results.as_view()),
    path("leaderboard/", standings.Leaderboard.as_view()),
    path("schema/", SpectacularAPIView.as_view(**_FOR_ANYONE), name="schema"),
    path(
        "docs/",
        SpectacularSwaggerSplitView.as_view(url_name="api:schema", **_FOR_ANYONE),
        name="docs",
    ),
    re_path("", no_such_route),
]
