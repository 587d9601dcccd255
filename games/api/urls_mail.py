from django.urls import path

from games.api import mail

urlpatterns = [path("me/mail/", mail.MyMail.as_view())]
