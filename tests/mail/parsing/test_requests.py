"""Commands that are no move."""

from datetime import date

import pytest

from games.mail.parsing.commands import DrawCard, Keyword, Rename, Say, Vacation
from games.mail.parsing.dates import read_date
from games.mail.parsing.errors import Unclear
from games.mail.parsing.quoting import typed_passages
from games.mail.parsing.reply import read_commands


def commands(text):
    return read_commands(typed_passages(text), {})


@pytest.mark.parametrize(
    ("keyword", "texts"),
    [
        (Keyword.YES, ["yes", "Ja gerne!", "Yes, I'd love to play", "Sehr gerne", "Hi yes please"]),
        (Keyword.OK, ["Hallo Ada, ich bin dabei", "OK"]),
        (Keyword.NO, ["no", "nein", "No thanks", "Nein danke, ich möchte nicht spielen"]),
        (Keyword.RESIGN, ["resign", "aufgeben", "Ich gebe auf.", "I give up"]),
        (Keyword.STATUS, ["status", "Spielstand?", "Stand bitte"]),
        (Keyword.HELP, ["help", "HILFE!!!", "?"]),
        (Keyword.BACK, ["back", "I’m back", "zurück", "Ich bin wieder da"]),
        (Keyword.REMATCH, ["rematch", "Revanche!", "nochmal", "noch einmal", "play again"]),
    ],
)
def test_keywords(keyword, texts):
    assert {text: set(commands(text)) for text in texts} == {text: {keyword} for text in texts}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("say: play R1, and Ben wrote:", [Say("play R1, and Ben wrote:")]),
        ("ziehe, Sag: Schöne gelbe 6!", [DrawCard(), Say("Schöne gelbe 6!")]),
        ("say hello to Ben", []),
        ("name Oma Erna", [Rename("Oma Erna")]),
        ("Ja, ich heiße Jörg.", [Keyword.YES, Rename("Jörg")]),
        ("Namen sind Schall und Rauch", []),
        ("vacation until January 10, 2027", [Vacation("January 10, 2027")]),
        ("Ich bin im Urlaub bis 10.1., ziehe", [Vacation("10.1."), DrawCard()]),
        ("Ja ich spiele gerne mit", [Keyword.YES, Keyword.OK]),
        ("No idea", []),
        ("Thanks!", []),
        ("", []),
    ],
)
def test_free_text(text, expected):
    assert commands(text) == expected


@pytest.mark.parametrize("text", ["Ja, aber erst im Mai", "ja?", "aufgeben?", "resign, or not"])
def test_half_a_yes_is_none(text):
    with pytest.raises(Unclear):
        commands(text)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        *[
            (text, date(2027, 1, 10))
            for text in (
                "2027-01-10",
                "10.1.",
                "10.01.27",
                "zum 10. Januar",
                "January 10th, 2027",
                "the 10th of Jan",
                "Sonntag 10.1.2027",
            )
        ],
        ("31.12.", date(2026, 12, 31)),
        ("1/20", date(2027, 1, 20)),
        ("morgen", date(2026, 12, 26)),
        ("Friday", date(2027, 1, 1)),
        *[(text, None) for text in ("1/2/2027", "30.2.", "Ostern", "", "1.2.3.4")],
    ],
)
def test_dates(text, day):
    assert read_date(text, today=date(2026, 12, 25)) == day
