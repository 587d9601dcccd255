from django.urls import URLPattern, URLResolver, include, path

app_name = "mail"

urlpatterns: list[URLPattern | URLResolver] = [path("", include("games.mail.pages.urls"))]
