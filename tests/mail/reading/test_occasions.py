"""The words for groups and draws, and where they mean something else."""

from datetime import date

import pytest

from games.mail.reading.occasions import Occasion
from games.mail.reading.reply import Setting, read_reply

NONE = []
PLAYING = [Occasion.IN_GROUP]
BETWEEN = [Occasion.IN_GROUP, Occasion.BETWEEN_ROUNDS]
OVER = [Occasion.GAME_OVER]
STUCK = [Occasion.STANDSTILL]


def meaning(typed, occasions):
    reply = read_reply(
        [typed.splitlines()], Setting(date(2027, 1, 4), {2: "Ben"}, [], occasions=occasions)
    )
    asks = [
        f"{each.ask} {each.value}".strip() + ("" if each.is_sure else "?")
        for each in reply.requests
    ]
    return ", ".join([*asks, *(["move"] if reply.claims and reply.is_move_sure else [])])


@pytest.mark.parametrize(
    ("typed", "occasions", "meant"),
    [
        ("standings", NONE, "standings"),
        ("Tabelle", NONE, "standings"),
        ("Schick mir bitte die Tabelle.", PLAYING, "standings"),
        ("Wer führt?", PLAYING, "standings"),
        ("Tabele", NONE, "standings?"),
        ("2\nstandings please", PLAYING, "standings, move"),
        ("table", PLAYING, "status"),
        ("sit out", PLAYING, "sit_out"),
        ("I'd like to sit out the next round.", PLAYING, "sit_out"),
        ("Nächste Runde setze ich aus.", PLAYING, "sit_out"),
        ("nächste Runde aussetzen", PLAYING, "sit_out"),
        ("aussetzen", BETWEEN, "sit_out"),
        ("Ich möchte eine Weile aussetzen", BETWEEN, "sit_out"),
        ("aussetzen", PLAYING, "move"),
        ("Diese Runde setze ich aus", PLAYING, ""),
        ("I don't want to sit out", BETWEEN, ""),
        ("Ich spiele wieder mit.", BETWEEN, "back"),
        ("Deal me in again", BETWEEN, "back"),
        ("leave the group", PLAYING, "leave"),
        ("Gruppe verlassen", BETWEEN, "leave"),
        ("Ich möchte aus der Gruppe austreten.", BETWEEN, "leave"),
        ("leave", BETWEEN, "leave"),
        ("Ich steige aus", BETWEEN, "leave?"),
        ("Ich will die Gruppe nicht verlassen", BETWEEN, ""),
        ("Ben wants to leave the group", BETWEEN, "leave?"),
        ("Should I leave the group?", BETWEEN, "leave?"),
        ("start", BETWEEN, "start"),
        ("next season", BETWEEN, "start"),
        ("Nächste Saison", BETWEEN, "start"),
        ("Bitte starte die erste Runde", BETWEEN, "start"),
        ("When does the next season start?", BETWEEN, "start?"),
        ("start with red 1", PLAYING, "move"),
        ("keep playing together", OVER, "keep_playing"),
        ("Lasst uns zusammen weiterspielen!", OVER, "keep_playing"),
        ("weiterspielen", OVER, "keep_playing?"),
        ("keep playing", PLAYING, "no"),
        ("rematch", OVER, "rematch"),
        ("agree to a draw", STUCK, "draw yes"),
        ("Remis", STUCK, "draw yes"),
        ("Ich biete ein Remis an.", STUCK, "draw yes"),
        ("Let's call it a draw", STUCK, "draw yes"),
        ("Unentschieden?", STUCK, "draw yes?"),
        ("no draw", STUCK, "draw no"),
        ("kein Remis", STUCK, "draw no"),
        ("I don't agree to a draw", STUCK, "draw no"),
        ("draw", STUCK, "move"),
        ("draw a card", STUCK, "move"),
        ("no, draw", STUCK, "no, move"),
    ],
)
def test_what_the_words_mean(typed, occasions, meant):
    assert meaning(typed, occasions) == meant
