from django.urls import include, path
from django.views.generic import TemplateView

from games.web import home, links, new_game, notices
from games.web.table import playing, replay, showing, waiting

app_name = "web"

game_routes = [
    path("", showing.table, name="table"),
    path("link/", links.open_link, name="link"),
    path("join/", waiting.join, name="join"),
    path("decline/", waiting.decline, name="decline"),
    path("cancel/", waiting.cancel, name="cancel"),
    path("seats/<int:number>/", waiting.reassign, name="reassign"),
    path("move/", playing.move, name="move"),
    path("hint/", playing.hint, name="hint"),
    path("resign/", playing.confirm_resignation, name="resign"),
    path("hand-over/", playing.hand_over, name="hand_over"),
    path("take-back/", playing.take_back, name="take_back"),
    path("replay/", replay.replay, name="replay"),
    path("record/", replay.download_record, name="record"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/", home.lobby, name="lobby"),
    path("new/", new_game.new_game, name="new"),
    path("rules/", TemplateView.as_view(template_name="web/rules.html"), name="rules"),
    path("imprint/", notices.notice, {"name": "imprint"}, name="imprint"),
    path("privacy/", notices.notice, {"name": "privacy"}, name="privacy"),
    path("games/<slug:game_id>/", include(game_routes)),
    path("account/", include("games.web.account.urls")),
    path("", include("games.web.social.urls")),
]
