"""Nobody passes for a bot or for a seat without a name."""

import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation

from accounts.names import validate_name
from games.bots.roster import Bot
from games.models import Seat
from games.wording.names import bot_name, seat_name


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_what_the_server_calls_a_seat_is_reserved(language):
    with translation.override(language):
        names = [bot_name(bot) + number for bot in Bot for number in ("", " 2")]
        names += [seat_name(Seat(number=number)) for number in (1, 2, 3, 4)]
    for name in names:
        for spelling in (name, name.upper(), name.replace(" ", "-"), name.replace(" ", "") + "."):
            with pytest.raises(ValidationError) as refusal:
                validate_name(spelling)
            assert refusal.value.code == "reserved_name"


@pytest.mark.parametrize("name", ["Steady Eddie", "Ada Bot", "Player 1984", "Spielerin"])
def test_a_name_that_only_resembles_one_is_free(name):
    assert validate_name(name) is None
