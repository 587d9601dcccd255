import pytest

from tests.tables import start_game


@pytest.fixture
def game(ada, ben):
    return start_game(ada, ben)
