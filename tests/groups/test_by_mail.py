"""A group's life in its members' mailboxes."""

from datetime import timedelta

import pytest

from accounts.models import User
from games.bots.roster import Bot
from games.mail.inbound.process import handle_due_replies
from games.mail.inbound.receive import receive
from games.models import Group
from games.services.groups import members, organising, rounds
from games.services.playing import stand_ins
from games.services.pruning import prune
from games.services.seating.invitees import Invitee
from games.services.timekeeping import vacations
from tests.groups.playing import (
    ERNA,
    current,
    finish,
    invite,
    play_round,
    running,
    started,
    status_of,
    tables,
)
from tests.mail.inbound.mailer import answer, logged, reply_to
from tests.mail.sent import deliver, html_of
from tests.social.endings import finished
from tests.tables import fresh, play_out, start_game


def result_for(player, group):
    """End the group's game, and return the mail that tells the player."""
    finish(running(group)[0])
    return deliver(player)[0]


def test_one_yes_makes_an_account_and_after_that_only_turns_come(ada):
    group = invite(ada, ERNA, rounds=3)
    [invitation] = deliver()
    assert invitation.subject == "Ada invites you – Club"
    assert "A season has 3 rounds." in invitation.body
    assert "It begins when Ada starts" in answer(invitation, "Natürlich spiele ich mit!").body
    assert "You are in already." in answer(invitation, "yes").body

    current(group)
    [ready] = deliver(ada)
    assert ready.subject == "Your group can start – Club"
    receive(reply_to(ready, "Yes please"))
    handle_due_replies()
    assert tables(group) == [{"Ada", "Erna"}]
    [turn] = [mail for mail in deliver() if mail.subject.startswith("Your turn")]
    assert "This game belongs to “Club”, round 1 of 3." in turn.body
    assert User.objects.named("Erna").get().whole_turns


@pytest.mark.parametrize("by_address", [True, False])
def test_a_no_declines_and_a_later_yes_still_joins(ada, ben, by_address):
    group = invite(ada, Invitee("ben@example.org") if by_address else ben)
    [invitation] = deliver()
    assert "You have declined" in answer(invitation, "No thanks").body
    assert len(current(group).current_members) == 1
    answer(invitation, "yes")
    assert status_of(group, ben) == "playing"


@pytest.mark.parametrize("by_address", [True, False])
def test_talk_or_another_language_brings_the_question_again(ada, ben, by_address):
    group = invite(ada, ERNA if by_address else ben)
    asked = answer(deliver()[0], "What a surprise!")
    assert asked.subject == "Please answer yes or no – Club"
    in_german = answer(asked, "Deutsch")
    assert in_german.extra_headers["Content-Language"] == "de"
    answer(in_german, "ja")
    assert [member.player.language for member in current(group).member_list] == ["en", "de"]


def test_a_withdrawn_invitation_is_not_sent_and_not_taken(ada, ben, lena):
    group = invite(ada, ben, ERNA)
    sent = deliver()
    members.add(group.pk, ada, lena)
    for number in (2, 3, 4):
        members.remove(group.pk, ada, number)
    assert deliver() == []
    for invitation in sent:
        assert "no longer open" in answer(invitation, "yes").body
    assert len(current(group).current_members) == 1


def test_the_organiser_is_told_once_that_the_silent_need_not_be_waited_for(ada, ben, lena, clock):
    group = invite(ada, ben, lena)
    members.join(group.pk, ben)
    current(group)
    assert deliver(ada) == []
    clock.shift(rounds.TIME_TO_ANSWER)
    current(group)
    [ready] = deliver(ada)
    assert "No answer has come from Lena." in ready.body
    members.join(group.pk, lena)
    current(group)
    assert deliver(ada) == []


def test_the_result_carries_the_standings_and_names_stay_text(ada, ben):
    group = organising.change(started(ada, ben).pk, ada, name="<b>Skat</b> & Co")
    result = result_for(ben, group)
    assert "1. Ada – points: 1, games: 1, wins: 1\n  2. Ben – points: 0" in result.body
    assert "&lt;b&gt;Skat&lt;/b&gt; &amp; Co" in html_of(result)
    assert "rematch" not in result.body


def test_a_large_group_s_result_shows_the_top_and_me_and_the_word_shows_all(ada, ben):
    group = started(ada, *[Bot.EASY] * 14, ben, table_size=2)
    [game] = [game for game in running(group) if game.seat_of(ben)]
    [result] = [
        mail for mail in (finish(game, ada, ben), *deliver(ben))[1:] if "won" in mail.subject
    ]
    assert result.body.count("– points:") == 13
    assert answer(result, "Tabelle").body.count("– points:") == 16


def test_standings_come_in_reply_to_any_mail_but_only_to_members(ada, ben, lena):
    group = started(ada, ben, lena)
    result = result_for(ben, group)
    start_game(ben, ada)
    elsewhere = deliver(ben)[-1]
    assert "Standings of “Club”" in answer(elsewhere, "standings").body
    members.remove(group.pk, ada, 2)
    deliver()
    for mail in (result, elsewhere):
        assert "Club”\n=" not in answer(mail, "standings").body


@pytest.mark.parametrize(
    ("out", "back"), [("sit out", "back"), ("Ich setze aus.", "Bin wieder dabei")]
)
def test_sitting_out_and_coming_back(ada, ben, lena, out, back):
    group = started(ada, ben, lena)
    receipt = answer(result_for(ben, group), out)
    assert "You sit out the coming rounds of “Club”." in receipt.body
    assert tables(group) == [{"Ada", "Lena"}]
    assert "You play in “Club” again." in answer(receipt, back).body
    assert tables(play_round(group)) == [{"Ada", "Ben", "Lena"}]


def test_in_a_turn_aussetzen_still_lays_nothing(ada, ben):
    [game] = running(group := started(ada, ben))
    player = game.seat_on_turn.owner
    answer(deliver(player)[0], "Ich setze aus")
    assert (logged(game)[0], status_of(group, player)) == ("draw", "playing")


def test_leaving_twice_is_leaving_once(ada, ben):
    result = result_for(ben, group := started(ada, ben))
    for _tap in range(2):
        assert "You have left “Club”." in answer(result, "I want to leave the group.").body
    assert status_of(group, ben) == "left"


def test_a_no_after_a_yes_asks_before_leaving(ada, ben):
    group = invite(ada, ben)
    [invitation] = deliver()
    answer(invitation, "yes")
    question = answer(invitation, "no")
    assert ("Did you mean: leave your group?" in question.body, status_of(group, ben)) == (
        True,
        "playing",
    )
    answer(question, "yes")
    assert status_of(group, ben) == "left"


def test_who_was_absent_is_told_how_to_return_and_can_months_later(ada, ben, clock):
    [game] = running(group := started(ada, ben))
    stand_ins.hand_over(game.pk, ben)
    play_out(game)
    current(group)
    result, resting = deliver(ben)
    assert "The bot has kept your seat, so you sit out" in result.body
    assert resting.subject == "The group rests – Club"

    clock.shift(timedelta(days=300))
    prune()
    assert "You play in “Club” again." in answer(result, "I'm back").body
    assert tables(group) == [{"Ada", "Ben"}]
    [game] = running(group)
    to_do = "still your turn" if game.seat_on_turn.owner == ben else "nothing that you need to do"
    assert to_do in answer(resting, "back").body


def test_coming_back_from_a_vacation_elsewhere_does_not_end_sitting_out(ada, ben):
    group = started(ada, ben)
    members.sit_out(group.pk, ben)
    deliver()
    start_game(ben, ada)
    [turn] = deliver(ben)
    vacations.go_on_vacation(ben, group.created_at + timedelta(days=3))
    assert "Your vacation has ended." in answer(turn, "back").body
    assert status_of(group, ben) == "sitting_out"


def test_the_season_s_end_is_told_and_only_the_organiser_starts_the_next(ada, ben):
    group = play_round(started(ada, ben, rounds=1))
    own, other = [mail for mail in deliver() if "season" in mail.subject]
    assert (own.subject, other.subject) == (
        "You have won the season – Club",
        "The season is over – Club",
    )
    assert "Ada has won the season." in other.body
    assert "Only the group’s organiser" in answer(other, "next season").body
    answer(own, "OK, thanks!")
    assert current(group).season == 1
    receive(reply_to(own, "Neue Saison bitte"))
    handle_due_replies()
    assert (current(group).season, len(running(group))) == (2, 1)


def test_a_reply_to_a_result_keeps_the_players_together(ada, ben):
    finished(ada, ben)
    own, other = deliver()
    assert "keep playing together" in own.body
    for _tap in range(2):
        receive(reply_to(own, "Let's keep playing together!"))
    handle_due_replies()
    [invitation] = deliver(ben)
    assert invitation.subject == "Ada wants to keep playing – Regular table"
    answer(other, "Zusammen weiterspielen")
    assert tables(Group.objects.get()) == [{"Ada", "Ben"}]


def test_the_bare_words_keep_playing_are_asked_back(ada, ben):
    finished(ada, ben)
    question = answer(deliver(ada)[0], "keep playing")
    assert "Did you mean: keep playing together" in question.body
    assert not Group.objects.exists()


def test_the_others_hear_of_a_new_organiser_a_removal_and_the_end(ada, ben, lena):
    group = organising.pause(started(ada, ben, lena).pk, ada)
    deliver()
    members.remove(group.pk, ada, 3)
    organising.hand_on(group.pk, ada, 2)
    removed, handed_on = deliver()
    assert (removed.to, handed_on.to) == (["lena@example.org"], ["ben@example.org"])
    assert handed_on.subject == "You now organise the group – Club"
    for _tap in range(2):
        organising.close(group.pk, ben)
    assert [mail.subject for mail in deliver()] == ["The group is closed – Club"] * 2
    assert not fresh(running(group)[0]).has_ended
