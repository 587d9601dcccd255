"""What people type, and what it comes to at a table."""

from datetime import date

import pytest

from games.engine.notation import parse_wish
from games.mail.parsing.quoting import typed_passages
from games.mail.reading.costs import STRETCH
from games.mail.reading.refusals import rule_against
from games.mail.reading.reply import Setting, read_reply
from games.mail.reading.turns import is_sure, weigh
from tests.positions import after, position

VERBS = {"play", "block", "free", "take", "draw", "discard", "auto"}
TODAY = date(2026, 12, 25)
NAMES = {2: "Ben", 3: "Oma Erna"}
OPENING = position("R1 R2 G5 B3 Y6 RJ", "B1", discard="Y2 B5")
JOKERS = position("SJ RJ R2 R3 G5 B3 | R1", "B1")
TWO_ROWS = position("SJ R2 R3 G5 B3 B4 | R1 | G1", "B1")
BLOCKING = position("G4 B2 R1 G5 B6 Y6", "B1 | Y1 Y2 Y3", "B1 | R1")
BLOCKED = position("Y4 B4 R1 G5 B6 Y6 | Y1 Y2 Y3 /G4", "B1")
CHOICES = [["play R1", "play R2"], ["play R1", "take"], ["draw"]]
BOTH = "play R1, play R2, draw, draw, draw"
ONE = "play R1, draw, draw"


def read(text, names=NAMES, **setting):
    return read_reply(typed_passages(text), Setting(TODAY, names, **setting))


def meaning(text, state=OPENING, *, german=False, choices=CHOICES, names=NAMES):
    """Return the turn that is played, or "?" and those offered, or the rule in the way."""
    offered = [[parse_wish(wish) for wish in choice] for choice in choices]
    reply, view = read(text, names), state.view(1)
    fits = weigh(view, reply.claims, offered, german=german) if reply.claims else []
    if is_sure(fits) and reply.is_move_sure:
        return str(fits[0].plan)
    refusal = rule_against(view, reply.claims, fits)
    if refusal and not (fits and fits[0].cost < STRETCH):
        return refusal.reason
    offers = (str(fit.plan).replace(", draw", "") for fit in fits)
    return " | ".join(["?", *offers]) if fits else "nothing"


def plays(text, state=OPENING, **context):
    return meaning(text, state, **context).split()[0].strip(",") in VERBS


@pytest.mark.parametrize(
    "text",
    [
        "play R1 R2",
        "Play red 1, red 2.",
        "lege rot 1 und rot 2",
        "Hallo Lena, ich lege die rote Eins und die rote 2",
        "hallo lena ich lege rot1 und rot2",
        "Hallo, Lena!\n\nIch möchte gerne Rot 1 und Rot 2 legen.\n\nLiebe Grüße\nOma",
        "Guten Morgen ihr Lieben,\nich lege die rote 1 und die rote 2 aus. Liebe Grüße, Oma",
        "PLAY R1\nPLAY R2",
        "play r1; r2",
        "play R1\nR2",
        "play R1R2",
        "play\u00a0R1\u00a0\u200bR2",
        "lege rot 1 und 2",
        "lege 1 rot und 2 rot",
        "lege die 1 auf rot und die 2 auf rot",
        "I'll play the red one and the red two, please :-)",
        "Ok, play R1 & R2 👍",
        "ja ich lege 🔴1 + 🔴2",
        "*play R1 R2*",
        '"play R1 R2"',
        "1. play R1\n2. play R2",
        "- play R1\n- play R2",
        "1",
        "1.",
        "Nr. 1 bitte",
        "Ich nehme Nummer eins",
        "ich wähle die 1",
        "Hi Ben\n#1\nthanks",
    ],
)
def test_ways_to_lay_two_cards(text):
    assert meaning(text) == BOTH


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(text, "take") for text in ("take", "nimm", "nehme", "Take the discard", "take it")],
        *[(text, "take") for text in ("ziehe vom Ablagestapel", "ich nehme die blaue 5 auf")],
        *[(text, "draw") for text in ("draw", "pass", "ziehe", "ich passe", "Ziehe eine Karte")],
        *[(text, "draw") for text in ("take a card from the stock", "ich setze aus", "3")],
        *[(text, "draw") for text in ("I can't play, draw", "Ich kann nichts legen und ziehe")],
        ("draw the top card", "draw"),
        ("nimm die oberste Karte", "take"),
        ("2 wirf grün 5 ab", "play R1, take, draw, discard G5"),
        *[(text, ONE) for text in ("play R1", "R1", "lege rot 1 ab", "draw, play R1")],
        *[(text, ONE) for text in ("What a week\nplay R1", "play R1, I can't play R2")],
        *[(text, BOTH) for text in ("play R2 R1", "Rot 1 und 2")],
        *[(text, "play R1, take, draw") for text in ("Phew\n2", "I'll take 2", "2 thx")],
        *[
            (f"2{rest}", "play R1, take, draw")
            for rest in (", have fun", "\nbis dann\nAda", "\nyour turn")
        ],
        *[(text, "play R1, take, auto") for text in ("play R1 and take and auto", "2, auto")],
        ("kann nicht, ziehe", "draw"),
        ("discard G5, play R1", f"{ONE}, discard G5"),
        *[(text, "draw, discard G5") for text in ("discard 5", "Die grüne 5 kann weg")],
        ("play R1, take", "play R1, take, draw"),
        ("play R1, draw, take", "play R1, draw, take"),
        ("play R1, take twice", "play R1, take, take"),
        ("lege rot 1, nimm blau 5 und gelb 2", "play R1, take, take"),
        ("lege rot 1 und ziehe 2 Karten", ONE),
        ("2", "play R1, take, draw"),
        ("2, discard G5", "play R1, take, draw, discard G5"),
        ("play R1, discard G5", f"{ONE}, discard G5"),
        ("play R1 take discard B5", "play R1, take, draw, discard B5"),
        ("rot 1 legen grün 5 abwerfen", f"{ONE}, discard G5"),
        ("Ich lege die rote 1 an und werfe die\ngrüne 5 ab", f"{ONE}, discard G5"),
        *[
            (text, "draw, discard G5")
            for text in (
                "discard G5",
                "wirf grün 5 ab",
                "gruen 5 abwerfen",
                "lege grün 5 ab",
                "Gru\u0308n 5 ablegen",
                "throw away the green five",
            )
        ],
        ("lege rot 1 auf den Ablagestapel", "draw, discard R1"),
        ("play R1, discard auto", f"{ONE}, discard auto"),
        ("wirf automatisch ab", "draw, discard auto"),
        ("auto", "auto"),
        ("play R1, auto", "play R1, auto"),
        ("play RJ R2", "play RJ R2, draw, draw, draw"),
        ("lege roten Joker\nlege rot 2", "play RJ R2, draw, draw, draw"),
    ],
)
def test_turns(text, expected):
    assert meaning(text) == expected


@pytest.mark.parametrize(
    ("state", "text", "expected"),
    [
        (JOKERS, "play SJ on R", "play SJ on R"),
        (JOKERS, "play super joker on red", "play SJ on R"),
        (JOKERS, "lege Superjoker auf Rot", "play SJ on R"),
        (JOKERS, "lege den Super-Joker", "play SJ on R"),
        (JOKERS, "lege roten Joker", "play RJ"),
        (JOKERS, "play SJ R3", "play SJ on R, play R3"),
        (JOKERS, "play R2 SJ", "play R2, play SJ on R"),
        (TWO_ROWS, "play SJ R3", "play SJ on R, play R3"),
        (TWO_ROWS, "play SJ on green and R2", "play SJ on G, play R2"),
        (position("SJ Y1 | R1", "B1"), "lege Super-Joker, lege Gelb 1", "play SJ on R, play Y1"),
        (position("SJ R2", "B1"), "play SJ R2", "play SJ R2"),
        *[
            (BLOCKING, text, "block 2 Y with G4")
            for text in (
                "block 2 Y with G4",
                "block ben yellow with green 4",
                "blockiere Ben Gelb mit Grün 4",
                "block G4",
                "block Ben",
                "block yellow",
                "block player 2 with the 4",
                "Block Ben's yellow row with my green four",
                "ich blockiere Bens gelbe 4 mit der grünen 4",
                "blockiere die gelbe Reihe von Ben mit grün 4",
                "mit grün 4 Ben blockieren",
                "block ben, yellow, with G4",
                "play G4 on Ben's yellow row",
            )
        ],
        (BLOCKING, "blockiere Oma", "block 3 R with B2"),
        (BLOCKING, "block G4 and B2", "block 2 Y with G4, block 3 R with B2"),
        (
            BLOCKING,
            "block Ben with G4 and Oma Erna with B2",
            "block 2 Y with G4, block 3 R with B2",
        ),
        (BLOCKING, "play R1 and block G4", "play R1, block 2 Y with G4"),
        *[
            (BLOCKED, text, "free Y with Y4 B4")
            for text in (
                "free Y with Y4 B4",
                "free yellow with B4 Y4",
                "befreie gelb mit gelb 4 und blau 4",
                "free Y4 B4",
                "gelb befreien",
                "free with B4",
            )
        ],
        (position("Y4 SJ | Y1 Y2 Y3 /G4", "B1"), "free Y with SJ Y4", "free Y with SJ Y4"),
    ],
)
def test_lays(state, text, expected):
    assert meaning(text, state).replace(", draw", "") == expected


@pytest.mark.parametrize(
    ("state", "text", "expected"),
    [
        (OPENING, "play R2", "? | play RJ R2"),
        (OPENING, "play Y1", "not_in_hand"),
        (position("RJ R3", "B1"), "play RJ", "too_many_jokers"),
        (OPENING, "play R1 and B3", "does_not_fit"),
        (after(OPENING, "draw"), "play R1", "? | discard R1"),
        (OPENING, "play red", "? | play R1"),
        (OPENING, "take a card", "? | draw | take"),
        (OPENING, "lege rot 1 und rto 2", "? | play R1, play R2"),
        (OPENING, "2\nKorrektur: 1", "? | play R1, play R2"),
        (OPENING, "lege grün 5", "does_not_fit"),
        (
            OPENING,
            "lege rot 1, lege rot 2 ab",
            "? | play R1, play R2 | play R1, discard R2",
        ),
        (BLOCKING, "grün 4 ablegen", "? | draw, discard G4 | block 2 Y with G4"),
        (OPENING, "take Y2", "nothing"),
        (OPENING, "4", "nothing"),
        (OPENING, "0", "nothing"),
        (OPENING, "1\n2", "? | play R1, play R2 | play R1, take"),
        (OPENING, "2, take", "? | play R1, take, take | play R1, take"),
        (OPENING, "2, play R2", "? | play R1, play R2, take"),
        (OPENING, "discard G5 and B3", "? | draw, discard G5 | draw, discard B3"),
        (OPENING, "lege grün 5 und blau 3 ab", "does_not_fit"),
        (OPENING, "block", "nothing"),
        (JOKERS, "play a joker", "? | play SJ on R | play RJ"),
        (TWO_ROWS, "play SJ R2", "? | play SJ on G, play R2 | play R2, play SJ on R"),
        (BLOCKING, "block", "? | block 2 Y with G4 | block 3 R with B2"),
        (BLOCKING, "block Ben with B2", "blocker_does_not_fit"),
        (BLOCKING, "block 4 Y with G4", "no_such_opponent"),
        (BLOCKING, "block Carl with G4", "? | block 2 Y with G4"),
        (BLOCKED, "play Y4", "row_blocked"),
    ],
)
def test_what_is_refused_or_only_offered(state, text, expected):
    assert meaning(text, state) == expected


@pytest.mark.parametrize(
    "text",
    [
        "play R1\nplya R2",
        "play R1\nDie gelbe 6 hätte ich gern",
        "play R1\nLiebe Grüße\nPS: die gelbe Sechs brauche ich",
        "play R1\ntkae",
        "play R1\ngren 5",
        "play R1\ntake whatever lies there",
        "play R1\nund dann würde ich was abwerfen",
        "play R1, plya R2",
        "play R1, no, R2",
        "play R1 or R2",
        "play R1\nsorry, I meant the other one",
        "play R1, but only if it helps",
        "play R1 and the other red",
        "play R1 R7",
        "play R1?",
        "don't play R1",
        "Hi never play R1",
        "Hi, Ben should play R1",
        "Kann ich rot 1 legen?",
        "play",
        "play 2",
        "3. Januar passt mir.",
        "Urlaub bis 10. 2.",
        "die letzte nicht, die vorletzte",
        "Angenommen, ich lege Rot 1, darf Ben mich dann blockieren?",
        "Um 4 kommt der Handwerker, danach ziehe ich.",
        "1\n" * 2000,
        "Ich lege die rote 1.\nUnd dann noch die nächste.",
        "Morgen lege ich Rot 1 und Rot 2",
        "Rot 1 und Rot 2 lege ich nicht",
        "1 und 2",
    ],
)
def test_what_may_have_been_meant_otherwise_stops_the_reply(text):
    assert not plays(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1", f"{BOTH}, discard Y6"),
        ("1, discard green 5", f"{BOTH}, discard G5"),
        ("1 but discard green 5 instead", f"{BOTH}, discard G5"),
        ("1, discard auto", f"{BOTH}, discard auto"),
        *[(text, BOTH) for text in ("1, show", "1 zeigen", "1, but show me my cards first")],
        ("1, aber die gelbe 6 nicht abwerfen", BOTH),
        ("1 - ask me about the discard", "? | play R1, play R2"),
    ],
)
def test_a_whole_turn_can_be_varied(text, expected):
    assert meaning(text, choices=[f"{BOTH}, discard Y6".split(", ")]) == expected


@pytest.mark.parametrize(
    "rest",
    [
        "\nLiebe Grüße",
        "\nPlayer one",
        "\nTake care,\nJake",
        "\nFred",
        "\nB. x",
        "\nSchönes Spiel! Das Spiel macht Spaß.",
        "\nFeel free to call me",
        "\nErna Meier\nHauptstraße 4 b\nTel. 030 1234\nr2@example.org",
        ". Good luck, Ben!",
        " LG Oma",
        "\n-- \nplya R2",
        "\nVon meinem iPhone gesendet\nR2-D2 fan club",
        "\n> play R2",
        "\n> Your turn\n\nplya R2",
    ],
)
def test_small_talk_signatures_and_quotes_do_not(rest):
    assert meaning(f"play R1{rest}") == ONE


def test_a_reply_may_stand_below_and_between_quotes():
    assert meaning("Hallo!\n> play R2\nplay R1\n> Discard?\ndiscard G5") == f"{ONE}, discard G5"
    assert meaning("> Your turn\nplay R1\n> Discard?\ndsicard G5") == "? | play R1, discard G5"


@pytest.mark.parametrize(
    ("hand", "text", "expected"),
    [
        ("G1 R3", "lege G1", "play G1, draw, draw"),
        ("G1 Y1", "lege grün 1", "play G1, draw, draw"),
        ("G1 Y1", "lege G1", "? | play G1 | play Y1"),
        ("Y1 G3", "lege G1", "? | play Y1"),
        ("R1 R3", "lege G1", "not_in_hand"),
        ("G1 Y5", "lege G1, wirf G5 ab", "? | play G1, discard Y5"),
        ("SJ R3 | Y1", "play SJ on G", "? | play SJ on Y"),
    ],
)
def test_a_german_may_mean_gelb_by_g(hand, text, expected):
    assert meaning(text, position(hand, "B1"), german=True) == expected


def test_g_is_green_for_everybody_else():
    assert meaning("play G1", position("G1 Y1", "B1")) == "play G1, draw, draw"


@pytest.mark.parametrize("text", ["discard Y4", "wirf G5 ab", "wirf G4 ab", "discard a joker"])
def test_the_stock_has_no_say(text):
    states = [position("R1 G5", "B1", stock=top) for top in ("Y4", "Y5", "G4", "SJ")]
    assert len({meaning(text, state, german=True) for state in states}) == 1


def test_a_card_alone_answers_the_question_for_the_discard():
    drawn = after(OPENING, "draw")
    assert meaning("die grüne 5", drawn, choices=[["discard G5"]]) == "discard G5"
    for remark in ("Joker Rot\nDen behalte ich.", "Oh, ein roter Joker!", "Grün 5\nbehalte ich"):
        assert not plays(remark, drawn, choices=[["discard G5"]]), remark


def test_the_winning_card_needs_no_discard():
    assert meaning("play R6, discard G5", position("R6 G5 | R1 R2 R3 R4 R5", "B1")) == "play R6"


def test_no_name_changes_what_a_word_means():
    assert meaning("play R1, take", names={2: "take", 3: "R1"}) == "play R1, take, draw"
