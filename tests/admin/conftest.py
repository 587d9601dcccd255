import pytest

from accounts.models import User
from tests.admin.desk import Desk, make_moderator
from tests.mail.sent import deliver
from tests.tables import start_game


@pytest.fixture
def mia(db, clock):
    return make_moderator("Mia")


@pytest.fixture
def root(db, clock):
    return User.objects.create_superuser("Root", email="root@example.org")


@pytest.fixture
def desk(mia):
    return Desk(mia)


@pytest.fixture
def game(clock, ada, ben):
    """Ada is on turn against Ben, and has had her mail."""
    game = start_game(ada, ben)
    deliver()
    return game
