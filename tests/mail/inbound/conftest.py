import pytest

from tests.mail.sent import deliver
from tests.positions import position
from tests.tables import start_game

OPENING = position("R1 R2 G5 B3 Y6 G1", "B1 B2 Y1 Y3 G3 G4", stock="Y4 R5 B4")


@pytest.fixture
def game(ada, ben):
    return start_game(ada, ben, position=OPENING)


@pytest.fixture
def turn_mail(game, ada):
    [mail] = deliver(ada)
    return mail
