import pytest
from django.test import Client

from accounts.models import User
from games.models import Game, Message, PlayerBlock, Report
from games.services.identity.seat_links import seat_url
from games.services.seating import rematch
from games.services.social import blocks, talk
from tests.social.endings import finished
from tests.tables import start_game


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def by_link(game, player):
    client = Client()
    client.get(seat_url(game.seat_of(player)))
    return client


def test_a_seat_link_is_enough_to_talk_and_text_stays_text(game, ada, ben):
    page = by_link(game, ada).post(f"/games/{game.pk}/talk/say/", {"text": "<i>hi"}, follow=True)
    assert Message.objects.get().author == ada
    assert "&lt;i&gt;hi" in page.text
    assert "<i>hi" not in page.text


def test_a_refused_line_is_handed_back(game, ada):
    page = signed_in(ada).post(f"/games/{game.pk}/talk/say/", {"text": "x" * 501})
    assert page.status_code == 400
    assert "at most 500 characters" in page.text
    assert "x" * 501 in page.text


def test_spectators_get_no_talk_by_any_page(ada, ben, lena):
    game = start_game(ada, ben, public=True)
    line = talk.say(game.pk, ada, "Between us")
    for client in (Client(), signed_in(lena)):
        assert "Between us" not in client.get(f"/games/{game.pk}/?seat=1").text
        for path in ("talk/", "talk/news/", f"talk/{line.pk}/report/"):
            assert client.get(f"/games/{game.pk}/{path}?seat=1").status_code == 403
        assert client.post(f"/games/{game.pk}/talk/say/", {"text": "Hi"}).status_code == 403


def test_a_seat_link_reaches_no_other_game_s_talk(game, ada, ben):
    line = talk.say(start_game(ada, ben).pk, ben, "Elsewhere")
    assert by_link(game, ada).get(f"/games/{game.pk}/talk/{line.pk}/report/").status_code == 404


def test_the_poll_answers_only_when_the_lines_changed(game, ada, ben):
    line = talk.say(game.pk, ben, "Hello")
    client, path = signed_in(ada), f"/games/{game.pk}/talk/news/?shown={line.pk}"
    assert client.get(path).status_code == 204
    talk.say(game.pk, ben, "Again")
    assert "Again" in client.get(path).text


def test_a_child_with_a_seat_link_reports_and_blocks_in_one_go(game, ada, ben):
    line = talk.say(game.pk, ben, "Where do you live?")
    client, path = by_link(game, ada), f"/games/{game.pk}/talk/{line.pk}/report/"
    assert "for 90 days" in client.get(path).text
    client.get(f"/games/{game.pk}/seats/2/block/")
    assert not PlayerBlock.objects.exists()

    table = client.post(path, {"reason": "unsafe", "block": "on"}, follow=True)

    assert Report.objects.values_list("reporter", "message").get() == (ada.pk, line.pk)
    assert blocks.has_blocked(ada, ben)
    assert "Where do you live?" not in table.text
    client.post(f"/blocks/{PlayerBlock.objects.get().pk}/lift/")
    assert blocks.has_blocked(ada, ben)


@pytest.mark.parametrize(
    ("path", "subject"),
    [
        ("/games/{game}/report/", "game"),
        ("/games/{game}/seats/2/report/", "player"),
        ("/players/{player}/report/", "player"),
    ],
)
def test_games_and_players_are_reported(game, ada, ben, path, subject):
    client, path = signed_in(ada), path.format(game=game.pk, player=ben.public_id)
    assert "My words" in client.post(path, {"comment": "My words"}).text
    assert "Thank you" in client.post(path, {"reason": "name"}, follow=True).text
    assert Report.objects.get().subject == subject


def test_only_the_player_or_their_guardian_lifts_a_block(ada, ben):
    child = User.objects.create_user("Tim", guardian=ada)
    path = f"/blocks/{blocks.block(child, ben).pk}/lift/"
    assert "blocked by Tim" in signed_in(ada).get("/blocks/").text
    assert "Tim" not in signed_in(ben).post(path, follow=True).text
    assert blocks.has_blocked(child, ben)
    signed_in(ada).post(path)
    assert not blocks.has_blocked(child, ben)


def test_one_click_leads_to_the_rematch_but_a_seat_link_does_not(ada, ben):
    game = finished(ada, ben)
    path = f"/games/{game.pk}/rematch/"
    stayed = by_link(game, ben).post(path, follow=True)
    sequel = Game.objects.get(rematch_of__game=game)

    assert "You are in the rematch" in stayed.text
    assert sequel.pk not in stayed.text + str(stayed.redirect_chain)
    assert "Accept Ben’s rematch" in signed_in(ada).get(f"/games/{game.pk}/").text
    assert signed_in(ada).post(path).url == f"/games/{sequel.pk}/?seat=2"


def test_a_blocked_player_s_rematch_is_not_offered(ada, ben):
    game = finished(ada, ben)
    blocks.block(ada, ben)
    rematch.ask(game.pk, ben)
    table = signed_in(ada).get(f"/games/{game.pk}/").text
    assert "1058 points (+58)" in table
    assert "rematch" not in table


def test_profile_and_leaderboard_speak_german_and_need_a_sign_in(ada, lena):
    finished(lena, ada)
    for path, words in [("/leaderboard/", "Rang 1"), (f"/players/{ada.public_id}/", "Gegen Lena")]:
        assert words in signed_in(lena).get(path).text
        assert Client().get(path).status_code == 302


def test_a_private_rating_is_on_no_page(ada, ben):
    finished(ada, ben)
    User.objects.filter(pk=ada.pk).update(on_leaderboard=False)
    for path in ("/leaderboard/", f"/players/{ada.public_id}/"):
        page = signed_in(ben).get(path).text
        assert "1058" not in page
        assert "+58" not in page
