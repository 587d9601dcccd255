from django.urls import path

from games.mail.pages import invitation, opting_out

urlpatterns = [
    path("invitation/", invitation.answer, name="invitation"),
    path("unsubscribe/", opting_out.unsubscribe, name="unsubscribe"),
    path("never-invite/", opting_out.never_invite, name="never-invite"),
]
