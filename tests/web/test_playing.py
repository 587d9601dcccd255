import pytest

from games.bots.roster import Bot
from games.models import Game, Seat, Via
from tests.positions import position
from tests.tables import fresh, move, start_game
from tests.web.pages import browser_of, table_of

BEN = "G1 G2 G5 B1 B2 B6 | Y1 Y2 Y3"
DRAW = "Draw from the stock"


def logged(game):
    return [entry.action for entry in fresh(game).entries]


@pytest.fixture
def game(ada, ben):
    return start_game(ada, ben, position=position("R1 R2 G4 Y6 B3 B3", BEN, stock="R3 R4 R5"))


def test_a_whole_turn(game, ada):
    page = table_of(game, ada).press("red 1", "Lay red 1 on your red row")
    page = page.press("green 4", "Block Ben’s yellow row with green 4")
    page = page.press("Take blue 5 from the discard pile", "Draw all 2", "red 4", "Discard red 4")

    assert logged(game) == ["play R1", "block 2 Y with G4", "take", "draw", "draw", "discard R4"]
    assert {entry.via for entry in fresh(game).entries} == {Via.WEB}
    assert "It is Ben’s turn" in page.text
    assert page.taps == set()


def test_only_legal_moves_are_offered(game, ada):
    page = table_of(game, ada)
    assert page.taps == {"red 1", "green 4", DRAW, "Take blue 5 from the discard pile"}
    assert page.press("red 1").taps == {"red 1", "green 4", "Lay red 1 on your red row"}


def test_lays_can_be_taken_back_until_the_first_draw(game, ada):
    page = table_of(game, ada).press("red 1", "Lay red 1 on your red row")
    page = page.press("red 2", "Lay red 2 on your red row", "Take back")
    assert logged(game) == []

    page = page.press(DRAW)
    assert logged(game) == ["play R1", "draw"]
    assert "Take back" not in page.taps


def test_freeing_asks_which_two_cards(ada, ben):
    game = start_game(ada, ben, position=position("R3 B3 SJ Y6 G6 Y5 | R1 R2 /G3", BEN))
    page = table_of(game, ada).press("red 3", "Lay two cards on your red row")
    page.press("Free your red row with red 3 and blue 3", "Take blue 3 from the discard pile")
    assert logged(game) == ["free R with R3 B3", "take"]


def test_a_joker_brings_its_number_card_along(ada, ben):
    game = start_game(ada, ben, position=position("SJ R2 Y6 G6 Y5 B5", BEN))
    table_of(game, ada).press("super joker", "Lay super joker and red 2 on your red row", DRAW)
    assert logged(game) == ["play SJ R2", "draw"]


def test_the_last_card_wins_at_once(ada, ben):
    game = start_game(ada, ben, position=position("R5 R6 Y6 G6 Y5 B5 | R1 R2 R3 R4", BEN))
    page = table_of(game, ada).press("red 5", "Lay red 5 on your red row")
    page = page.press("red 6", "Lay red 6 on your red row")
    assert "You have won, Ada! Mensch, ärgere dich nicht! Ada" in page.text
    assert "Ada has won" in table_of(game, ben).text


def test_laying_my_last_card_can_be_taken_back(ada, ben):
    page = table_of(start_game(ada, ben, position=position("R1", BEN)), ada)
    page = page.press("red 1", "Lay red 1 on your red row")
    assert "Draw 2 cards." in page.text
    assert "red 1" in page.press("Take back").taps


def test_a_double_tap_draws_once(game, ada):
    page = table_of(game, ada).press("red 1", "Lay red 1 on your red row")
    page.press(DRAW)
    assert "Draw 1 card." in page.press(DRAW).text
    assert logged(game) == ["play R1", "draw"]


def test_a_page_that_is_out_of_date_moves_nothing(game, ada):
    page = table_of(game, ada)
    move(game, ada, "play R1")
    assert "The game has moved on" in page.press(DRAW).text
    assert logged(game) == ["play R1"]


@pytest.mark.parametrize(
    "query",
    [
        {"version": 0, "lay": ["play R2", "draw", "\x00"], "card": "R6", "row": "9X"},
        {"version": 7, "lay": "play R1"},
        {"version": 0, "undo": 1},
    ],
)
def test_a_plan_that_does_not_hold_is_dropped(game, ada, query):
    assert table_of(game, ada, **query).taps == table_of(game, ada).taps


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        ({"version": 0}, "We could not read that move"),
        ({"version": "x", "action": "draw"}, "We could not read that move"),
        ({"version": -(10**30), "action": "draw"}, "The game has moved on"),
        ({"version": 0, "action": "play R2"}, "your red row needs a 1"),
    ],
)
def test_a_bad_move_is_explained(client, game, ada, sent, answer):
    client.force_login(ada)
    response = client.post(f"/games/{game.pk}/move/", sent, follow=True)
    assert answer in response.text
    assert logged(game) == []


def test_a_move_needs_the_csrf_token(game, ada):
    response = browser_of(ada).post(f"/games/{game.pk}/move/", {"version": 0, "action": "draw"})
    assert response.status_code == 403
    assert "That page was too old" in response.text
    assert logged(game) == []


@pytest.mark.parametrize("label", [DRAW, "Hint"])
def test_a_broken_game_says_so(ada, label):
    page = table_of(start_game(ada, Bot.EASY), ada)
    Game.objects.update(snapshot={"nonsense": 1})
    assert "This game is damaged" in page.press(label).text


def test_resigning_asks_first(game, ben):
    page = table_of(game, ben).follow("Resign")
    assert logged(game) == []
    assert "Ada has won" in page.press("Yes, resign").text


def test_a_seat_goes_to_the_bot_and_back(game, ada):
    page = table_of(game, ada).press("Let the bot play for me")
    assert fresh(game).seat(1).stand_in == Seat.StandIn.CHOSEN
    assert page.taps == set()
    assert DRAW in page.press("Take my seat back").taps


def test_a_hint_is_laid_out_but_not_played(ada):
    game = start_game(ada, Bot.EASY, position=position("R5 R6 Y6 G6 Y5 B5 | R1 R2 R3 R4", BEN))
    page = table_of(game, ada).press("Hint")
    assert "Hint: lay red 5 and red 6" in page.text
    assert {"red 6", "Take back"} <= page.taps
    assert logged(game) == []
