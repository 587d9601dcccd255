"""Somebody who signs in, and their mailbox."""

import re

from django.contrib.auth import get_user
from django.http import HttpRequest
from django.test import Client

from tests.api.client import Api
from tests.mail.sent import deliver

CODE = re.compile(r"\b[A-Z]{4}-[A-Z]{4}\b")


def signed_in(client):
    request = HttpRequest()
    request.session = client.session
    player = get_user(request)
    return player if player.is_authenticated else None


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def mailed_code(address):
    [code] = [code for mail in deliver(address) for code in CODE.findall(mail.body)]
    return code


def ask_for_code(address, **extra):
    assert Api().post("sign-in/code/", {"email": address, **extra}).status_code == 202
    return mailed_code(address.lower())


def redeem(address, code, **extra):
    return Api().post("sign-in/token/", {"email": address, "code": code, **extra})


def add_address(player, address):
    api = Api(player)
    assert api.post("me/addresses/", {"email": address}).status_code == 202
    return api.post("me/addresses/confirm/", {"email": address, "code": mailed_code(address)})


def bearer(token):
    api = Api()
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
    return api


def without(text, *differences):
    """Return a page without its CSRF tokens and the given words, to compare it with another."""
    for words in differences:
        text = text.replace(words, "")
    return re.sub(r'value="\w{64}"', "", text)
