"""Accounts and signing in."""

from madn_server.settings.environment import choice

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.Backend"]
MADN_SIGNUP = choice("MADN_SIGNUP", "open", "invite")

ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_USER_MODEL_EMAIL_FIELD = None
