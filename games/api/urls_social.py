from django.urls import path

from games.api import rematch, safety, standings, talk

urlpatterns = [
    path("games/<slug:game_id>/chat/", talk.Talk.as_view()),
    path("games/<slug:game_id>/rematch/", rematch.Rematch.as_view()),
    path("me/blocks/", safety.Blocks.as_view()),
    path("me/blocks/<slug:player_id>/", safety.OneBlock.as_view()),
    path("reports/", safety.Reports.as_view()),
    path("players/<slug:player_id>/", standings.Profile.as_view()),
    path("players/<slug:player_id>/results/", standings.Results.as_view()),
    path("leaderboard/", standings.Leaderboard.as_view()),
]
