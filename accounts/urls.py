from django.urls import include, path

urlpatterns = [path("", include("games.web.account.entrance"))]
