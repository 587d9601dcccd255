"""Requests that are no move, and the talk around them. A "?" marks what is only offered."""

from datetime import date

import pytest

from games.mail.reading.dates import read_days
from games.mail.reading.words import fold
from tests.mail.reading.test_moves import TODAY, read


def asked(text, **setting):
    requests = read(text, friends=["Tom", "Lena"], **setting).requests
    return {f"{'' if each.is_sure else '?'}{each.ask} {each.value}".strip() for each in requests}


SURE = {
    "resign": ["resign", "aufgeben", "Ich gebe auf.", "I give up"],
    "status": ["status", "Spielstand?", "Stand bitte", "table", "board", "Tisch", "zeigen"],
    "help": ["help", "HILFE!!!", "?", "Wie geht das?", "Hilfe, ich verstehe das nicht"],
    "rules": ["rules", "Regeln", "Anleitung", "what does the super joker do"],
    "games": ["my games", "Meine Spiele", "list my games"],
    "back": ["back", "I’m back", "zurück", "Ich bin wieder da"],
    "rematch": ["rematch", "Revanche!", "nochmal", "noch einmal", "play again", "Noch ein Spiel!"],
    "no": ["no", "nein", "No thanks", "Lieber nicht", "Ich spiele weiter", "play on"],
    "yes": ["yes", "Jaaa", "Genau", "Yes I'm sure"],
    "say play R1, and Ben wrote:": ["say: play R1, and Ben wrote:"],
    "say he's going down": ["Tell Ben he's going down"],
    "name Oma Erna": ["name Oma Erna", "Ich heiße Oma Erna.", "Nenn mich bitte Oma Erna"],
    "name Erna": ["Name ist Erna", "Name: Erna", "change my name to Erna"],
    "name Dr. Erna": ["Name Dr. Erna bitte"],
    "name Tom and Jerry": ["name Tom and Jerry"],
    "vacation 2027-01-10": [
        "vacation until January 10, 2027",
        "Urlaub bis 10. Januar. Liebe Grüße",
        "Ich bin im Urlaub bis 10.1.",
        "I'm away until January 10th",
        "Urlaub bis 10. 1.",
        "Urlaub bis zum 10. Januar",
        "vacation until 2027/01/10",
        "Urlaub bis Sonntag, 10.1.2027",
    ],
    "vacation 2027-01-08": ["I'm on holiday for two weeks"],
    "vacation 2026-12-26": ["Urlaub bis morgen"],
    "name der Boss": ["name der Boss", "name der Boss\nNot much news here"],
    "new_game Tom\nNora": ["new game with Tom and Nora"],
    "new_game bot:steady\nbot:steady": ["new game with two bots"],
    "vacation": ["Urlaub bis Ostern"],
    "language de": ["Deutsch", "Bitte auf Deutsch", "Can you write to me in German?"],
    "language en": ["English", "Englisch bitte"],
    "time_zone Europe/Vienna": ["Zeitzone Wien", "time zone Europe/Vienna"],
    "time_zone America/New_York": ["Set my timezone to New York"],
    "mail_mode none": ["unsubscribe", "Bitte keine E-Mails mehr", "abmelden", "stop the emails"],
    "mail_mode digest": ["one mail a day", "Nur eine Mail am Tag bitte"],
    "mail_mode reminders": ["reminders only", "Nur Erinnerungen"],
    "mail_mode every_turn": ["a mail for every turn", "eine Mail für jeden Zug"],
    "whole_turns on": ["whole turns", "ganze Züge"],
    "whole_turns off": ["two steps", "zwei Schritte"],
    "new_game Tom": ["Neues Spiel mit Tom", "Start a new game with tom please"],
    "new_game Tom\nLena": ["Neues Spiel mit Tom und Lena"],
    "new_game Tom\nbot:steady": ["new game with Tom and the bot"],
    "new_game bot:strong": ["Ich möchte gegen den starken Bot spielen"],
    "new_game Erna <erna@example.org>": ["new game with Erna <erna@example.org>"],
    "add_address me@example.org": [
        "add address me@example.org",
        "Adresse me@example.org hinzufügen",
    ],
    "code BCDF-GHJK": ["BCDF-GHJK", "Der Code ist BCDF-GHJK"],
    "pass_on once": ["send", "weitergeben"],
    "pass_on always": ["always", "immer"],
    "pass_on never": ["ask first", "erst fragen"],
}


@pytest.mark.parametrize("request_", SURE)
def test_what_is_sure(request_):
    texts = SURE[request_]
    assert {text: asked(text) for text in texts} == {text: {request_} for text in texts}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ja, ich heiße Jörg.", {"yes", "name Jörg"}),
        ("Ja. Ich heiße Erna. Liebe Grüße", {"yes", "name Erna"}),
        ("vacation until 1/5", {"?vacation 2027-01-05"}),
        ("Tom ist bis 10. Januar im Urlaub", {"?vacation 2027-01-10"}),
        ("Too many mails", {"?mail_mode digest"}),
        ("I started a new game with Tom", {"?new_game Tom"}),
        ("Tell Ben I have the red joker", {"?say I have the red joker"}),
        ("Sag Ben bloß nicht, dass ich gewinne!", set()),
        ("revanch", {"?rematch"}),
        ("resign, or not", {"?resign"}),
        ("Rematch!\nOn second thoughts, leave it.", {"?rematch"}),
        *[
            (text, set())
            for text in (
                *("", "Thanks!", "Thanks again", "No idea", "say hello to Ben", "ja?"),
                *("Namen sind Schall und Rauch", "Name a time and I'll call"),
                *("I must say: a good game", "We are in a different time zone"),
                *("Ich heiße das nicht gut!", "Please don't stop the emails"),
            )
        ],
    ],
)
def test_what_is_several_things_likely_or_nothing(text, expected):
    assert asked(text) == expected


def answer_to_invitation(text):
    sure = asked(text, is_invitation=True)
    return "join" if sure & {"yes", "ok"} else "decline" if "no" in sure else "ask"


ANSWERS = {
    "join": """yes|Ja gerne!|Yes, I'd love to play|Sehr gerne|Hi yes please|OK|Ich nehme gerne an
        |Hallo Ada, ich bin dabei|Ja ich spiele gerne mit|Sure, why not|Natürlich spiele ich mit
        |Danke für die Einladung, ich möchte mitspielen|Mein Name ist Erna und ich spiele mit
        |Ja, aber ich weiß nicht, wie das geht.|sounds good|count me in|Ich nehme die Einladung an
        |einverstanden|accept|join|I'm in|nehme teil|Ja, ich freue mich aufs Spielen""",
    "decline": """no|Nein danke, ich möchte nicht spielen|Diesmal nicht|Not this time|leider nein
        |Lieber nicht|decline|Ich würde ja gerne, aber es geht leider nicht.""",
    "ask": "Ja, aber erst im Mai|ja?|Was ist das?|Yes, but I need to think about it|No idea"
    "|Ich habe diese Woche keine Zeit, aber nächste Woche gern",
}


@pytest.mark.parametrize("expected", ANSWERS)
def test_answers_to_an_invitation(expected):
    texts = [text.strip() for text in ANSWERS[expected].split("|")]
    assert {text: answer_to_invitation(text) for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("text", "talk"),
    [
        ("Lieber Tom, ich nehme die 1. Wie geht es den Kindern?", "Wie geht es den Kindern?"),
        ("1 - sorry for the delay, crazy week", "sorry for the delay, crazy week"),
        ("Hallo Ben,\n2, danke\nLiebe Grüße\nOma", ""),
        ("2\nLiebe Grüße an Mia!", "Liebe Grüße an Mia!"),
        (
            "2\nSchönes Wetter heute.\nErna Meier\nHauptstraße 4\nTel. 030 12345",
            "Schönes Wetter heute.",
        ),
        ("2\nBest regards\nAda\nThink before you print.", ""),
        ("2\nAda Lovelace\n12 Baker Street\nVisit our website!", ""),
        ("2\nBest,\nAda", ""),
        ("2\nSee you on Sunday", "See you on Sunday"),
        ("2\nCall me on 030 1234567", "Call me on 030 1234567"),
        ("2\nLove, Ada\nHow is your leg?", "How is your leg?"),
        ("2\nLG Oma\nPS: Das Paket ist da.", "PS: Das Paket ist da."),
        ("2\nNice weather here.\n-- \nAda, poet\n> How are you?", "Nice weather here."),
        ("2\n> Your turn\nThis mail was checked for viruses.", ""),
    ],
)
def test_talk_is_what_is_left_without_greeting_signature_and_quote(text, talk):
    assert read(text, writer="Ada").talk == talk


@pytest.mark.parametrize(
    ("text", "days"),
    [
        *[
            (text, [date(2027, 1, 10)])
            for text in (
                "2027-01-10",
                "10.1.",
                "10.01.27",
                "zum 10. Januar",
                "January 10th, 2027",
                "the 10th of Jan",
                "Sonntag 10.1.2027",
                "the 10th",
            )
        ],
        ("31.12.", [date(2026, 12, 31)]),
        ("1/20", [date(2027, 1, 20)]),
        ("morgen", [date(2026, 12, 26)]),
        ("Friday", [date(2027, 1, 1)]),
        ("Ende Januar", [date(2027, 1, 31)]),
        ("1/2/2027", [date(2027, 1, 2), date(2027, 2, 1)]),
        *[(text, []) for text in ("30.2.", "Ostern", "", "1.2.3.4")],
    ],
)
def test_dates(text, days):
    assert read_days(fold(text), TODAY) == days
