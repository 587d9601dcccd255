from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from games.mail.box import views as box

app_name = "mail"

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("games.mail.pages.urls")),
    path("box/", box.box, name="box"),
    path("box/<int:number>/", box.box, name="box"),
    path("box/<int:number>/html/", box.html_part, name="box_html"),
]

if settings.ANYMAIL:
    urlpatterns.append(path("hooks/", include("games.mail.inbound.providers")))
