"""The ways in and out. They have no namespace, since allauth looks them up by its own names."""

from django.urls import path

from games.web.account import sign_in, sign_up

urlpatterns = [
    path("login/", sign_in.sign_in, name="account_login"),
    path("login/", sign_in.sign_in, name="account_request_login_code"),
    path("login/code/", sign_in.enter_code, name="account_confirm_login_code"),
    path("login/link/", sign_in.open_login_link, name="account_login_link"),
    path("logout/", sign_in.sign_out, name="account_logout"),
    path("signup/", sign_up.SignUp.as_view(), name="account_signup"),
    path("signup/code/", sign_up.ConfirmSignUp.as_view(), name="account_confirm_signup"),
]
