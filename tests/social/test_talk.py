from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.errors import Invalid
from games.models import Delivery, Message
from games.services.seating import lobby, new_games
from games.services.social import blocks, talk
from tests.api.client import Api, problem
from tests.tables import events, fresh, move, pass_turn, start_game, wait


def say(player, game, text):
    return Api(player).post(f"games/{game.pk}/chat/", {"text": text})


def heard(player, game, query=""):
    results = Api(player).get(f"games/{game.pk}/chat/{query}").json()["results"]
    return [f"{line['player']}: {line['text']}" for line in results]


def mailed(game, player):
    return [line.text for line in talk.lines_for_mail(fresh(game).seat_of(player))]


def test_the_table_reads_a_line_and_hears_of_it_without_a_mail(game, ada, ben):
    first = say(ada, game, "Viel Glück! 🎲").json()
    say(ben, game, "<b>Thanks</b>")

    assert heard(ben, game) == ["Ada: Viel Glück! 🎲", "Ben: <b>Thanks</b>"]
    assert heard(ada, game, f"?after={first['id']}") == ["Ben: <b>Thanks</b>"]
    assert [event.data for event in events(ben, "chat")] == [{"message": first["id"]}]
    assert not Delivery.objects.filter(event__kind="chat").exists()


@pytest.mark.parametrize(("public", "refusal"), [(True, 403), (False, 404)])
def test_an_outsider_neither_reads_nor_writes(ada, ben, lena, public, refusal):
    game = start_game(ada, ben, public=public)
    assert Api(lena).get(f"games/{game.pk}/chat/").status_code == refusal
    assert say(lena, game, "Hello").status_code == refusal


def test_an_invitation_is_no_seat_and_neither_is_one_that_was_left(ada, ben, lena):
    game = new_games.create_game(ada, [ben, lena])
    talk.say(game.pk, ada, "Come and play")
    assert problem(say(ben, game, "Hello")) == (403, "forbidden")
    assert events(ben, "chat") == mailed(game, ben) == []

    lobby.join(game.pk, ben)
    assert heard(ben, game) == ["Ada: Come and play"]
    lobby.decline(game.pk, ben)
    assert problem(Api(ben).get(f"games/{game.pk}/chat/")) == (403, "forbidden")


def test_a_line_cannot_pose_as_our_own_text(game, ada):
    family = "👩\u200d👧"
    line = talk.say(game.pk, ada, f" hi\r\nresign\u2028\u202eevil\x00\x1b\ud800 {family}")
    assert line.text == f"hi resign evil {family}"


@pytest.mark.parametrize("text", ["", " \n", "\u200b\u200d", "x" * 501])
def test_an_empty_or_long_line_is_refused(game, ada, text):
    assert problem(say(ada, game, text)) == (400, "invalid")
    with pytest.raises(Invalid):
        talk.say(game.pk, ada, text)


def test_a_double_click_says_it_once(clock, game, ada):
    assert say(ada, game, "Hi").json() == say(ada, game, "Hi").json()
    clock.shift(10)
    say(ada, game, "Hi")
    assert heard(ada, game) == ["Ada: Hi", "Ada: Hi"]


def test_a_flood_is_stopped_for_its_author_only(clock, game, ada, ben):
    for number in range(10):
        talk.say(game.pk, ada, str(number))
    refused = say(ada, game, "more")

    assert (*problem(refused), refused["Retry-After"]) == (429, "throttled", "60")
    assert say(ben, game, "Calm down").status_code == 201
    clock.shift(60)
    assert say(ada, game, "more").status_code == 201


def test_talk_closes_a_week_after_the_end(clock, game, ada, ben):
    move(game, ben, "resign")
    clock.shift(timedelta(days=7, seconds=-1))
    say(ada, game, "Good game")
    clock.shift(1)
    assert problem(say(ada, game, "Hello?")) == (409, "talk_closed")
    assert heard(ben, game) == ["Ada: Good game"]


def test_a_hidden_line_is_gone_for_everybody(game, ada, ben):
    talk.say(game.pk, ben, "Something nasty")
    Message.objects.update(hidden_at=timezone.now())
    assert heard(ada, game) == heard(ben, game) == mailed(game, ada) == []


def test_a_block_silences_both_ways_and_does_not_show(clock, ada, ben, lena):
    game = start_game(ada, ben, lena)
    talk.say(game.pk, ada, "a1")
    talk.say(game.pk, ben, "b1")
    clock.shift(1)
    blocks.block(ada, ben)
    talk.say(game.pk, ada, "a2")

    assert say(ben, game, "b2").status_code == 201
    assert heard(ada, game) == ["Ada: a1", "Ada: a2"]
    assert heard(ben, game) == ["Ada: a1", "Ben: b1", "Ben: b2"]
    assert len(heard(lena, game)) == 4
    assert (mailed(game, ada), mailed(game, ben)) == ([], ["a1"])
    assert len(events(ada, "chat")) == len(events(ben, "chat")) == 1


def test_mail_carries_the_lines_since_the_last_turn_played(game, ada, ben):
    talk.say(game.pk, ben, "while Ada thinks")
    pass_turn(game, ada)
    talk.say(game.pk, ada, "her own")
    talk.say(game.pk, ben, "in his turn")
    pass_turn(game, ben)
    assert mailed(game, ada) == ["while Ada thinks", "in his turn"]

    pass_turn(game, ada)
    assert mailed(game, ada) == []
    talk.say(game.pk, ben, "last words")
    move(game, ada, "resign")
    talk.say(game.pk, ben, "after the end")
    assert mailed(game, ada) == ["last words", "after the end"]


def test_lines_wait_for_a_player_who_missed_their_turn(clock, game, ada, ben):
    pass_turn(game, ada)
    talk.say(game.pk, ben, "Are you there?")
    pass_turn(game, ben)
    wait(clock, timedelta(days=3))
    assert fresh(game).turn_seat == 2
    assert mailed(game, ada) == ["Are you there?"]
