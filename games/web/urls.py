from django.urls import include, path

from games.web import home, links

app_name = "web"

game_routes = [
    path("", home.table, name="table"),
    path("link/", links.open_link, name="link"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("games/<slug:game_id>/", include(game_routes)),
    path("account/", include("games.web.account.urls")),
    path("", include("games.web.social.urls")),
]
