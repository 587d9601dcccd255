"""Looking over the shoulder of somebody who signs in."""

from django.contrib.auth import get_user
from django.http import HttpRequest


def signed_in(client):
    request = HttpRequest()
    request.session = client.session
    player = get_user(request)
    return player if player.is_authenticated else None
