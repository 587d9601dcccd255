from games.models import Game
from tests.mail.inbound.mailer import post, reply_to
from tests.mail.sent import deliver
from tests.tables import move, start_game


def to(player, mails):
    return [sent for sent in mails if sent.to == player.addresses()]


def test_two_people_talk_and_play_again_by_mail_alone(ada, lena):
    game = start_game(ada, lena)
    [turn_mail] = deliver(to=ada)
    assert to(lena, post(reply_to(turn_mail, "say: Good luck, and don't resign"))) == []
    [her_turn] = to(lena, post(reply_to(turn_mail, "draw, discard auto")))
    assert "Ada: Good luck, and don't resign" in her_turn.body

    move(game, lena, "resign")
    results = deliver()
    assert "1058 (+58)" in to(ada, results)[0].body
    [invitation] = to(ada, post(reply_to(to(lena, results)[0], "Revanche")))
    assert "rematch" in invitation.subject
    post(reply_to(to(ada, results)[0], "rematch"))
    assert Game.objects.exclude(pk=game.pk).get().status == "active"
