from django.urls import path
from django.views.generic import RedirectView

app_name = "groups"

home = RedirectView.as_view(url="/")

urlpatterns = [
    path("", home, name="list"),
    path("new/", home, name="new"),
    path("<slug:group_id>/", home, name="page"),
    path("<slug:group_id>/join/", home, name="join"),
]
