import pytest

from games.bots import steady
from games.engine.actions import Draw
from games.engine.cards import Card
from tests.positions import after, idle_for, position

RIVAL = "Y1 Y1 Y2 Y2 Y3 Y3"


def spelled(lay):
    return ", ".join(map(str, lay))


@pytest.mark.parametrize(
    ("mine", "rival", "best"),
    [
        ("R1 R2 G4 G5 B4 Y6", RIVAL, "play R1, play R2"),
        ("R3 R4 G1 G5 B4 Y6 | R1 R2", RIVAL, "play R3, play R4"),
        ("SJ RJ G1 G2 B4 Y6 | R1 R2 R3 R4", RIVAL, "play SJ on R, play RJ"),
        ("R3 B3 G4 G5 B4 Y6 | R1 R2 /G3", RIVAL, "free R with R3 B3"),
        ("R5 R4 G4 B4 B4 Y6", f"{RIVAL} | G1 G2 G3 G4", "block 2 G with R5"),
    ],
)
def test_the_best_lay(mine, rival, best):
    view = position(mine, rival).view(1)
    lay = steady.ranked_lays(view)[0]
    assert spelled(lay) == best
    assert steady.choose(view) == lay[0]


def test_lays_that_differ_only_in_order_are_offered_once():
    lays = steady.ranked_lays(position("R1 G1 G4 G5 B4 Y6", RIVAL).view(1))
    assert [spelled(lay) for lay in lays] == ["play G1, play R1", "play G1", "play R1"]


def test_no_lay_is_offered_where_none_is_legal():
    view = position("R3 R4 G4 G5 B4 Y6", RIVAL).view(1)
    assert (steady.ranked_lays(view), steady.choose(view)) == ([], Draw())


def test_a_useless_card_goes_first_and_a_joker_last():
    state = position("R1 R4 R5 G4 G4 RJ | R1 R2", RIVAL, stock="B6")
    ranked = steady.ranked_discards(after(state, "draw").view(1))
    assert {*ranked[:2]} == {Card.R1, Card.G4}
    assert ranked[-1] is Card.RJ
    assert len(ranked) == 6


def test_it_keeps_the_card_that_an_opponent_would_win_with():
    state = position("G6 R2 R3 R4 B4 B3", f"{RIVAL} | G1 G2 G3 G4 G5", stock="Y6")
    assert steady.ranked_discards(after(state, "draw").view(1))[-1] is Card.G6


@pytest.mark.parametrize(
    ("discard", "wanted"), [("R3", True), ("R1", False), ("R4", False), ("B6", False), ("", False)]
)
def test_it_takes_only_what_it_lacks_and_needs_soon(discard, wanted):
    view = position("R4 G4 G5 B4 Y5 Y6 | R1 R2", RIVAL, discard=discard).view(1)
    assert steady.wants_top_discard(view) is wanted


def test_advice_on_a_look_ahead_names_seen_cards_only():
    view = position("R1 R2 G4 G5 B4 Y6", RIVAL, discard="R3").view(1)
    for action in (*steady.ranked_lays(view)[0], Draw()):
        view = view.after(action)
    assert view.unseen == 1
    assert steady.ranked_lays(view) == []
    assert steady.wants_top_discard(view)
    assert sorted(steady.ranked_discards(view)) == ["B4", "G4", "G5", "Y6"]


@pytest.mark.parametrize(
    ("turns", "kept"), [(steady.STUCK_AFTER - 1, True), (steady.STUCK_AFTER, False)]
)
def test_it_gives_up_an_awaited_card_only_at_a_stuck_table(turns, kept):
    state = position("G5 R3 R4 R5 B4 B3 | R1", f"{RIVAL} | G1 G2 G3 G4", stock="Y6")
    ranked = steady.ranked_discards(after(idle_for(state, turns), "draw").view(1))
    assert ranked[-1 if kept else 0] is Card.G5


def test_at_a_stuck_table_it_helps_the_shortest_row_and_keeps_its_own_next_card():
    state = position(
        "G6 B3 R2 R4 R5 Y5 | R1 /G2", "Y1 Y1 Y2 Y2 Y3 Y3 | G1 GJ G3 G4 G5 | B1 B2", stock="Y6"
    )
    ranked = steady.ranked_discards(after(idle_for(state, steady.STUCK_AFTER), "draw").view(1))
    assert (ranked[:2], ranked[-1]) == ([Card.B3, Card.G6], Card.R2)


@pytest.mark.parametrize(("discard", "wanted"), [("R3", True), ("R4", False)])
def test_at_a_stuck_table_it_takes_only_a_next_card(discard, wanted):
    state = position("G3 G4 G5 B4 Y5 Y6 | R1 R2", RIVAL, discard=discard)
    assert steady.wants_top_discard(state.view(1))
    assert steady.wants_top_discard(idle_for(state, steady.STUCK_AFTER).view(1)) is wanted
