"""What the numbers of a mail stand for."""

import re
from datetime import timedelta
from itertools import islice

import pytest

from games.bots import steady
from games.engine.actions import Block, Free
from games.engine.notation import parse_wish
from games.engine.rules import check_request
from games.mail.outbound.board import Board
from games.mail.outbound.letter import Letter
from games.mail.outbound.plans import plans_for, whole_turn
from games.mail.reply_tokens import token_meanings
from games.models import Delivery, ReplyToken
from games.services.identity.preferences import change_preferences
from games.wording.moves import word_plan
from tests.mail.inbound.mailer import answer, logged
from tests.mail.sent import deliver, html_of, token_of
from tests.positions import after, position, random_game
from tests.tables import fresh, start_game

OPENING = position("R2 R3 G5 B3 Y6 G6 | R1", "B1 B2 Y1 Y3 G3 G4", stock="Y4 R5 B4")
TURN = ["play R2", "play R3", "draw", "draw", "draw", "discard G6"]


def plan(text):
    return tuple(parse_wish(wish) for wish in text.split(", "))


def spelt(plans):
    return [", ".join(map(str, each)) for each in plans]


def test_with_whole_turns_a_number_is_all_it_takes(ada, ben):
    change_preferences(ada, whole_turns=True)
    game = start_game(ada, ben, position=OPENING)
    [sent] = deliver(ada)
    assert "(1) Lay red 2 and red 3 – draw 3 cards – discard green 6\n" in sent.body
    assert "“2, discard green 5” picks another discard. “2, show” shows" in sent.body
    assert "in one reply" not in sent.body
    assert ReplyToken.objects.get(pk=token_of(sent)).choices[0] == TURN
    answer(sent, "1")
    assert (logged(game), fresh(game).turn_seat) == (TURN, 2)


@pytest.mark.parametrize("whole_turns", [False, True])
def test_a_sent_mail_keeps_its_meaning_when_the_setting_changes(ada, ben, whole_turns):
    change_preferences(ada, whole_turns=whole_turns)
    game = start_game(ada, ben, position=OPENING)
    [sent] = deliver(ada)
    change_preferences(ada, whole_turns=not whole_turns)
    answer(sent, "1")
    assert logged(game) == (TURN if whole_turns else TURN[:-1])


@pytest.mark.parametrize("whole_turns", [False, True])
def test_the_discard_mail_offers_whole_turns_to_those_without(lena, ben, whole_turns):
    change_preferences(lena, whole_turns=whole_turns)
    start_game(lena, ben, position=OPENING)
    asking = answer(deliver(lena)[0], "ziehe")
    assert ("    ganze Züge   " in asking.body) is not whole_turns
    assert ("body=ganze%20Z%C3%BCge" in html_of(asking)) is not whole_turns


def test_the_digest_offers_whole_turns_too(clock, ada, ben):
    change_preferences(ada, whole_turns=True, mail_mode="digest")
    for _ in range(2):
        start_game(ada, ben, position=OPENING)
    clock.shift(timedelta(days=1))
    [digest] = deliver(ada)
    assert [token.choices[0] for token in ReplyToken.objects.exclude(seat=None)] == [TURN, TURN]
    assert digest.body.count("“2, show”") == digest.body.count("/rules/") == 1


def test_a_whole_turn_does_not_put_back_the_card_it_takes():
    view = position("R3 R4 R5 R6 RJ SJ | R1 /G2", "B1", discard="B6").view(1)
    assert "discard B6" not in map(str, whole_turn(view, plan("take")))


def test_a_whole_turn_with_no_seen_card_left_leaves_the_discard_to_us():
    view = position("R1 R2", "B1").view(1)
    whole = whole_turn(view, plan("play R1, play R2"))
    assert whole == plan("play R1, play R2, draw, draw, draw, discard auto")


def test_a_missing_kind_is_appended_and_moves_no_number():
    view = position("R4 R5 RJ SJ B2 Y6 | R1 R2 R3", "B1 | Y1", discard="G6").view(1)
    *usual, draw, block = spelt(plans_for(view))
    assert [each for each in usual if "block" not in each] == usual
    assert (len(usual), draw) == (3, "draw")
    assert "block 2 Y with B2" in block


@pytest.mark.parametrize("players", [2, 4])
def test_all_choices_are_legal_and_hold_the_best_block_and_freeing(players):
    for state in islice(random_game(players, players), 400):
        if not (turn := state.table.turn):
            continue
        view = state.view(turn.seat)
        plans, ranked = plans_for(view), steady.ranked_lays(view)
        assert len(set(plans)) == len(plans) > 0
        for each in plans:
            check_request(view, whole := whole_turn(view, each))
            assert view.after_all(whole).turn is None
        for kind in (Block, Free):
            for best in [lay for lay in ranked if kind in map(type, lay)][:1]:
                assert best in [each[: len(best)] for each in plans]


@pytest.mark.parametrize(
    ("hand", "numbered"),
    [
        ("R5 SJ G1 Y2 B4 GJ | R1 R2 R3 R4", "G1 Y2 B3 B4 R5 GJ SJ"),
        ("R5 G5 SJ R6 Y2 Y2 | R1 R2 R3 R4", "SJ Y2 B3 R5 G5 R6"),
        ("R6 SJ SJ SJ SJ B3 | R1", "R6 SJ B3"),
    ],
)
def test_a_discards_number_is_the_number_on_the_card(hand, numbered):
    view = after(position(hand, "B1", stock="B3"), "draw").view(1)
    assert spelt(plans_for(view)) == [f"discard {card}" for card in numbered.split()]


def test_a_bare_5_discards_the_5_and_the_tip_is_marked(ada, ben):
    table = position("R5 SJ G1 Y2 B4 GJ | R1 R2 R3", "B1", stock="B6")
    game = start_game(ada, ben, position=table)
    asking = answer(deliver(ada)[0], "draw")
    assert re.findall(r"\(\d\) (.*) \(our tip\)", asking.body) == ["Discard blue 6"]
    assert html_of(asking).count("our tip") == 1
    answer(asking, "5")
    assert logged(game) == ["draw", "discard R5"]


def test_more_plans_get_numbers_unless_they_have_one(ada, ben):
    game = start_game(ada, ben, position=OPENING)
    usual = Board(game.seat(1), "t").plans
    known, new = plan("play R2, play R3, draw, draw, draw"), plan("play R2, discard auto")
    board = Board(game.seat(1), "t", more_plans=[known, new, plan("play R2, draw, discard auto")])

    assert board.plans == [*usual, new]
    numbers = [board.number_of(each) for each in (known, new, plan("play R2, take, take"))]
    assert numbers == [1, len(usual) + 1, None]
    shown = "\n".join(element.as_text() for element in board.elements())
    assert f"({len(usual) + 1}) Lay red 2 – draw 2 cards – discard a card that we pick" in shown
    meanings = token_meanings(Delivery.objects.first(), Letter("", [board]))
    assert meanings["t"]["choices"][-1] == ["play R2", "discard auto"]


@pytest.mark.parametrize(
    ("wishes", "words"),
    [
        ("draw", "lay nothing – draw 1 card"),
        ("draw, discard G5", "draw 1 card – discard green 5"),
        ("play R3, draw", "lay red 3 – draw 2 cards"),
        ("play R3, discard G5", "lay red 3 – draw 2 cards – discard green 5"),
        (
            "play R3, take, take, discard B5",
            "lay red 3 – take blue 5 and green 1 from the discard pile – discard blue 5",
        ),
        (
            "free Y with Y2 SJ, draw, take, draw, discard auto",
            "free your yellow row with yellow 2 and super joker – take green 2 from the discard "
            "pile and draw 2 cards – discard a card that we pick",
        ),
        ("play SJ on R, play SJ on R", "lay two super jokers on the red row – draw 3 cards"),
        ("block 2 B with Y2", "block Ben’s blue row with yellow 2 – draw 2 cards"),
    ],
)
def test_any_plan_is_worded(wishes, words):
    table = position("R3 Y2 G5 SJ SJ B6 | R1 R2 | Y1 /G2", "B2 | B1", discard="G1 B5")
    assert word_plan(table.view(1), plan(wishes), {2: "Ben"}) == words
