"""What a turn mail shows and offers."""

import re
from dataclasses import replace
from datetime import timedelta
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import transaction

from games.bots.roster import Bot
from games.models import EventKind, Game, ReplyToken, Via
from games.services.access import lock_game
from games.services.identity.preferences import change_preferences
from games.services.notifying.outbox import notify_table
from games.services.playing import progress
from games.services.social import talk
from games.services.timekeeping import vacations
from tests.mail.sent import deliver, html_of, token_of
from tests.positions import position
from tests.tables import fresh, move, pass_turn, start_game, wait

HAND = "R3 R4 Y1 G5 B2 SJ | R1 RJ"
OTHER = "G3 B3 B1 B4 Y2 R6 | Y1 Y2 YJ /G4"


def turn_mail(player, other, *seats, **piles):
    game = start_game(player, other, position=position(*(seats or (HAND, OTHER)), **piles))
    return game, deliver(player)[-1]


def words_in(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html.partition("<body")[2])).split())


def test_each_part_is_enough_to_play_from(clock, ada, ben):
    _, sent = turn_mail(ada, ben, discard="R5")
    for part in (sent.body, words_in(html_of(sent))):
        assert "Please move by Thursday 7 January, 12:00 UTC." in part
        assert "Be the first to build a row" in part
        assert "Needs yellow 4 + any 4" in part
        assert "Discard pile: red 5" in part
        assert "Lay red 3 and red 4" in part
        assert "take red 5 from the discard pile and draw 2 cards" in part.lower()
    assert "Yellow: 1, 2, joker (blocked with green 4. Needs yellow 4 + any 4)" in sent.body
    assert "yellow 2 and yellow joker, blocked by green 4" in html_of(sent)
    assert "Red: 1, joker (next: 3)" in sent.body
    assert "red 3, red 4, yellow 1, green 5, blue 2, super joker" in sent.body
    assert re.search(r"Your hand 3 \S+ red 4 \S+ red 1 \S+ yellow", words_in(html_of(sent)))
    assert not re.search(r"<img|<link|url\(", html_of(sent))
    assert "prefers-color-scheme: dark" in html_of(sent)


def test_german_spells_colours_out_and_uses_the_players_zone(clock, lena, ben):
    _, sent = turn_mail(lena, ben)
    assert "Du hast Zeit bis Donnerstag, 7. Januar, 13:00 Uhr MEZ." in sent.body
    assert "(1) Rot 3 und Rot 4 legen – 3 Karten ziehen" in sent.body
    assert not re.search(r"\b[RYGB][1-6J]\b", sent.body + unescape(html_of(sent)))


def test_the_token_and_the_links_stand_for_the_choices(ada, ben):
    game, sent = turn_mail(ada, ben, discard="R5")
    token = ReplyToken.objects.get(token=token_of(sent))
    assert (token.seat, token.player, token.turn, token.version) == (game.seat(1), ada, 1, 0)
    assert token.choices[0] == ["play R3", "play R4", "take"]
    assert token.choices[-1] == ["draw"]

    links = [urlsplit(unescape(url)) for url in re.findall(r'"(mailto:[^"]+)"', html_of(sent))]
    assert {link.path for link in links} == {f"play+{token.token}@example.org"}
    fields = [parse_qs(link.query) for link in links]
    assert all(f"[{token.token}]" in field["subject"][0] for field in fields)
    numbers = {str(number + 1) for number in range(len(token.choices))}
    assert {field["body"][0].partition(",")[0] for field in fields} == numbers


def test_after_drawing_every_discard_is_offered(ada, ben):
    game = start_game(ada, ben, position=position(HAND, OTHER, stock="B6"))
    move(game, ada, "draw")
    [sent] = deliver(ada)
    assert "You drew blue 6." in sent.body
    assert "Which card do you discard?" in sent.body
    offered = {action for [action] in ReplyToken.objects.get().choices}
    assert offered == {f"discard {card}" for card in fresh(game).view(1).hand}


def test_choices_differ_in_their_first_words_and_the_text_offers_each_whole(ada, ben):
    _, sent = turn_mail(ada, ben, "R3 Y3 G5 B2 B4 B6", OTHER, discard="R5")
    assert re.findall(r"\(\d\) (\w+)", sent.body) == ["Draw", "Take"]
    assert re.findall(r"in one reply: (\d), discard", sent.body) == ["1", "2"]


def test_gmail_shows_a_digest_of_eight_games_whole(clock, ada, ben):
    change_preferences(ada, mail_mode="digest")
    for _ in range(8):
        start_game(ada, ben, position=position(HAND, OTHER, discard="R5"))
    clock.shift(timedelta(days=1))
    [sent] = deliver(ada)
    assert len(html_of(sent).encode()) < 100_000


def test_a_winning_lay_comes_first(ada, ben):
    _, sent = turn_mail(ada, ben, "R6 Y1 G5 B2 B3 B4 | R1 R2 R3 R4 R5", "G3 B3 B1 B4 Y2 Y6")
    assert "(1) Lay red 6 – that completes your row!" in sent.body


@pytest.mark.parametrize("whole_turns", [False, True])
def test_unseen_cards_change_nothing(clock, ada, ben, whole_turns):
    change_preferences(ada, whole_turns=whole_turns)

    def mail_with(hand, stock):
        game = start_game(ada, ben, position=position(HAND, f"{hand} | Y1 Y2", stock=stock))
        move(game, ada, "draw", "discard G5")
        move(game, ben, "draw", "discard G3")
        [sent] = deliver(ada)
        whole = "".join([sent.subject, sent.body, html_of(sent)])
        return re.sub(rf"{token_of(sent)}|{game.pk}|\({game.pk[:4]}\)|key=[\w.-]+", "", whole)

    assert mail_with("G3 B3 B1 B4 Y2 R6", "B6 Y6 G6") == mail_with("G3 GJ SJ Y3 Y4 Y5", "B6 G1 R5")


def test_the_news_run_from_my_last_turn_and_name_a_stand_in(clock, ada, ben):
    game = start_game(ada, ben, position=position(HAND, OTHER, stock="B6 G6 Y6"))
    move(game, ada, "draw", "discard G5")
    move(game, ben, "draw", "discard G3")
    move(game, ada, "take", "discard B2")
    wait(clock, timedelta(days=3))
    body = deliver(ada)[-1].body
    news = re.findall(r"^\* (.*)", body, re.MULTILINE)
    assert news[0] == "You took green 3 from the discard pile and discarded blue 2."
    assert news[1].startswith("Time ran out for Ben, so the bot ")
    assert len(news) == 2, "and the rules are not explained again"


def test_a_standing_clock_is_explained(clock, ada, ben):
    game = start_game(ada, ben)
    vacations.go_on_vacation(ada, game.started_at + timedelta(days=2))
    [sent] = deliver(ada)
    assert "The clock stands still until Wednesday 6 January, 12:00 UTC: vacation." in sent.body
    assert "Please move by Saturday 9 January, 12:00 UTC." in sent.body


def test_table_talk_rides_along_as_text(ada, ben):
    game = start_game(ada, ben)
    talk.say(game.pk, ben, "<a href=x>{{ 7 }}</a> & you?")
    [sent] = deliver(ada)
    assert "Ben: <a href=x>{{ 7 }}</a> & you?" in sent.body
    assert "&lt;a href=x&gt;{{ 7 }}&lt;/a&gt; &amp; you?" in html_of(sent)


def test_the_end_is_told_to_all(ada, ben):
    game, _ = turn_mail(ada, ben, "R6 Y1 G5 B2 B3 B4 | R1 R2 R3 R4 R5", "G3 B3 B1 B4 Y2 Y6")
    move(game, ada, "play R6")
    winner, loser = deliver()
    assert "You have won, Ada!" in winner.body
    assert "Ada has won" in loser.body
    assert [sent.subject.split(" – ")[0] for sent in (winner, loser)] == [
        "You have won",
        "Ada has won",
    ]
    assert "Red: 1, 2, 3, 4, 5, 6 (complete)" in loser.body
    assert "rematch" in loser.body


def test_a_stalemate_is_a_draw(ada, ben):
    stuck = position(HAND, OTHER)
    game = start_game(ada, ben, position=replace(stuck, table=stuck.table._replace(idle_turns=19)))
    pass_turn(game, ada)
    assert "The game is a draw. Nobody laid a card for ten rounds." in deliver(ben)[0].body


@pytest.mark.parametrize("snapshot", [{}, {"snapshot": {"damaged": True}}])
def test_an_aborted_game_is_told_even_if_it_is_broken(ada, snapshot):
    game = start_game(ada, Bot.EASY)
    Game.objects.update(**snapshot)
    with transaction.atomic():
        progress.close(game := lock_game(game.pk), Game.Status.ABORTED)
        notify_table(game, EventKind.ENDED)
    [sent] = deliver()
    assert "It has no winner." in sent.body


def test_older_news_stand_below_the_choices(ada, ben):
    game = start_game(ada, ben, position=position(HAND, OTHER))
    for player, via in [(ada, Via.API), (ben, Via.API), (ada, Via.TIMEOUT), (ben, Via.API)]:
        move(game, player, "draw", "discard auto", via=via)
    above, _, below = deliver(ada)[-1].body.partition("What do you do?")
    assert re.findall(r"(?m)^\* (\w+ \w+)", above) == ["Your time", "Ben drew"]
    assert re.findall(r"(?m)^\* (\w+ \w+)", below) == ["You drew", "Ben drew"]
