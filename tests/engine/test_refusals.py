"""Each rule refuses for its own reason, and says so in both languages."""

import pytest
from django.utils import translation

from games.engine.notation import parse_wish
from games.engine.refusals import IllegalAction, Reason
from games.engine.rules import check_request
from games.engine.table import ColourLimit, Rules
from games.wording.refusals import word_refusal
from tests.positions import position, stalled

BUILDING = position(
    "R1 R3 R4 RJ SJ GJ Y2 Y4 YJ B3 G3 | G1 SJ | Y1 /B2 | B1 B2 B3 B4 B5",
    "G6 | R1 R2 | G1 SJ | Y1 /G2",
    "Y6 | SJ Y2 Y3 YJ Y5",
    discard="R6",
)
OPEN = position("R1 R2 R3 RJ SJ G2 | G1", "G6", "Y6", "B6")
SHARED = position(
    "R1", "G6 | G1", "Y6 | Y1", "B6", rules=Rules(colour_limit=ColourLimit.TABLE), discard=""
)

CASES = [
    (OPEN, "play R1, play R2, play R3", "laying_is_over", "at most two cards"),
    (OPEN, "draw, play R1", "laying_is_over", "only before you draw"),
    (OPEN, "play G2, play RJ R2", "needs_whole_lay", "both cards of a turn"),
    (OPEN, "play R1, draw, discard R2", "draw_first", "Cards still to draw: 1."),
    (OPEN, "draw, take", "drawing_is_over", "Now discard one."),
    (OPEN, "play Y1", "not_in_hand", "Yellow 1 is not in your hand."),
    (OPEN, "draw, discard Y1", "unseen_card", "Yellow 1 is not among the cards you have seen."),
    (OPEN, "draw, discard R1, draw", "not_your_turn", "It is not your turn."),
    (OPEN, "resign, resign", "seat_has_left", "You have left"),
    (OPEN, "play R3", "does_not_fit", "Red 3 does not fit: your red row needs a 1."),
    (OPEN, "play RJ R3", "does_not_fit", "your red row needs a 2."),
    (OPEN, "play RJ G2", "does_not_fit", "Red joker does not fit: your green row needs a 2."),
    (OPEN, "play RJ", "too_many_jokers", "a real 1, or, if it is not blocked, the joker together"),
    (OPEN, "play SJ G2", "pair_not_needed", "Super joker fits on its own"),
    (OPEN, "free G with G2 SJ", "not_blocked", "Your green row is not blocked"),
    (OPEN, "agree", "no_standstill", "for three rounds"),
    (stalled(OPEN), "agree", "not_a_move", "Propose it"),
    (SHARED, "play R1", "table_colour_limit", "only 2 colours on the table"),
    (SHARED, "take", "discard_pile_empty", "Draw from the stock instead."),
    (position("R1", "G6"), "resign, draw", "game_over", "The game is over."),
    (BUILDING, "play R1", "row_limit", "at most 3"),
    (BUILDING, "play Y2", "row_blocked", "the 2 of that colour and any other 2"),
    (BUILDING, "play SJ on B", "super_joker_as_six", "your blue row needs the 6"),
    (BUILDING, "free Y with Y2 Y2", "only_one_in_hand", "yellow 2 twice"),
    (BUILDING, "free Y with Y2 Y4", "extra_does_not_fit", "a 2 of any colour, or a joker"),
    (BUILDING, "block 1 G with R3", "no_such_opponent", "seat 1"),
    (BUILDING, "block 4 G with R3", "no_such_opponent", "seat 4"),
    (BUILDING, "block 2 B with R1", "no_row_to_block", "no blue row"),
    (BUILDING, "block 2 Y with GJ", "already_blocked", "yellow row is blocked already"),
    (BUILDING, "block 3 Y with GJ", "six_cannot_be_blocked", "positions 2 to 5"),
    (BUILDING, "block 2 R with SJ", "super_joker_cannot_block", "cannot block"),
    (BUILDING, "block 2 R with R3", "blocker_has_row_colour", "another colour"),
    (BUILDING, "block 2 R with Y4", "blocker_does_not_fit", "it takes a 3 of another colour"),
    (BUILDING, "block 2 G with RJ", "blocking_joker_too_many", "Block it with a 3"),
]


@pytest.mark.parametrize(
    ("state", "request_text", "reason", "words"), CASES, ids=lambda v: str(v)[:24]
)
def test_the_last_action_is_refused(state, request_text, reason, words):
    wishes = [parse_wish(text) for text in request_text.split(", ")]

    with pytest.raises(IllegalAction) as caught:
        check_request(state.view(1), wishes)

    refusal = caught.value.refusal
    assert (refusal.reason, caught.value.index) == (reason, len(wishes) - 1)
    english = word_refusal(refusal)
    with translation.override("de"):
        german = word_refusal(refusal)
    assert words in english
    assert german != english
    assert "None" not in english + german


def test_every_reason_has_a_case():
    assert {reason for _, _, reason, _ in CASES} == set(Reason)
