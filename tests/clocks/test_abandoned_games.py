"""Under any mix of settings, a game that everybody has walked away from ends, with few mails."""

from datetime import time, timedelta

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.errors import Conflict
from accounts.models import User
from games.bots.roster import Bot
from games.engine.table import ColourLimit, Rules
from games.models import Delivery
from games.services.playing.bots import play_due_turns
from games.services.timekeeping import vacations
from tests.conftest import MONDAY_NOON
from tests.mail.sent import deliver
from tests.tables import fresh, start_game, wait

DAY = timedelta(days=1)

people = st.fixed_dictionaries(
    {
        "mail_mode": st.sampled_from(User.MailMode),
        "time_zone": st.sampled_from(["UTC", "Europe/Berlin", "Australia/Lord_Howe"]),
        "quiet_from": st.builds(time, st.integers(0, 23)),
        "quiet_until": st.builds(time, st.integers(0, 23)),
        "digest_at": st.builds(time, st.integers(0, 23)),
        "vacation_days": st.sampled_from([0, 1, 30, 45]),
    }
)


@pytest.mark.django_db
@settings(max_examples=8)
@given(
    players=st.lists(people, min_size=1, max_size=3),
    rules=st.builds(Rules, st.booleans(), st.sampled_from(ColourLimit)),
    turn_seconds=st.sampled_from([3600, 86400, 30 * 86400]),
    skip_weekends=st.booleans(),
    start_day=st.integers(0, 365),
)
@pytest.mark.slow
def test_an_abandoned_game_ends(players, start_day, **terms):
    start = MONDAY_NOON + start_day * DAY
    with time_machine.travel(start, tick=False) as clock, transaction.atomic():
        users = [make_player(f"P{n}", **player) for n, player in enumerate(players)]
        game = start_game(*users, Bot.EASY, **terms)
        mails = []
        while not (game := fresh(game)).has_ended:
            wait(clock, next_due(game) - timezone.now())
            play_due_turns()
            mails += deliver()
        transaction.set_rollback(True)

    # Three turns each; weekends stretch a turn by 2 days in 7, and by at most one weekend more.
    turn = timedelta(seconds=terms["turn_seconds"]) * 7 / 5 + 3 * DAY
    assert game.ended_at - start <= len(users) * (3 * turn + 60 * DAY)
    # For each of these turns: its mail, two reminders and the timeout. Then the end.
    assert len(mails) <= len(users) * (3 * 4 + 1)


def make_player(name, vacation_days, **preferences):
    user = User.objects.create_user(name, f"{name}@example.org", **preferences)
    if vacation_days:
        try:
            vacations.go_on_vacation(user, timezone.now() + vacation_days * DAY)
        except Conflict:
            assert vacation_days > 30
    return user


def next_due(game):
    moments = [game.due_at, game.bot_due_at, *Delivery.objects.values_list("due_at", flat=True)]
    return max(min(filter(None, moments)), timezone.now())
