"""Every game in a digest can be played from it."""

import html
import re
from datetime import timedelta
from email.message import EmailMessage
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from tests.clocks.test_mail_times import prefer
from tests.mail.inbound.mailer import answer, logged, post
from tests.mail.sent import deliver, html_of
from tests.positions import position
from tests.tables import fresh, start_game

OPENING = position("R1 R2 G5 B3 Y6 G1", "B1 B2 Y1 Y3 G3 G4", stock="Y4 R5 B4")


def first_link_of_each_game(digest):
    """Return the mails that a tap opens, which have none of a reply's headers."""
    mails = {}
    for link in re.findall(r'href="(mailto:[^"]+)"', html_of(digest)):
        parts = urlsplit(html.unescape(link))
        fields, mail = parse_qs(parts.query), EmailMessage()
        mail["From"], mail["To"] = digest.to[0], unquote(parts.path)
        mail["Subject"] = fields["subject"][0]
        mail.set_content(fields["body"][0])
        mails.setdefault(mail["Subject"], mail.as_bytes())
    return list(mails.values())


@pytest.mark.parametrize(
    ("language", "reply_address"), [("en", "play+{token}@example.org"), ("de", "play@example.org")]
)
def test_a_tap_and_a_reply_finish_each_turn(lena, ben, clock, settings, language, reply_address):
    settings.MADN_REPLY_ADDRESS = reply_address
    prefer(lena, mail_mode="digest", language=language)
    games = [start_game(lena, ben, position=OPENING) for _ in range(3)]
    clock.shift(timedelta(days=1))
    [digest] = deliver(lena)

    for tapped in first_link_of_each_game(digest):
        [which_discard] = post(tapped)
        answer(which_discard, "1")

    assert [fresh(game).turn_seat for game in games] == [2, 2, 2]
    assert {logged(game)[0].split()[0] for game in games} == {"play"}


def test_a_digest_of_one_game_is_answered_like_a_turn_mail(ada, ben, clock):
    prefer(ada, mail_mode="digest")
    game = start_game(ada, ben, position=OPENING)
    clock.shift(timedelta(days=1))
    [digest] = deliver(ada)

    answer(digest, "play R1, discard G5")

    assert logged(game) == ["play R1", "draw", "draw", "discard G5"]
