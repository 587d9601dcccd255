"""Inviting by name and by address."""

from datetime import timedelta

import pytest

from accounts.errors import Conflict, Invalid
from accounts.models import User
from games.bots.roster import Bot
from games.models import Game, Invitation, PlayerBlock, ReplyToken
from games.services.notifying import addresses
from games.services.seating import invitations, lobby, new_games
from games.services.seating.invitees import INVITATIONS_PER_DAY, Invitee
from tests.api.client import Api, problem
from tests.mail.sent import deliver, html_of, link_in, token_of
from tests.tables import at_once, fresh, wait

OMA = "oma@example.net"


def invite(sender, address=OMA, **details):
    return Api(sender).post("games/", {"opponents": [{"email": address, **details}]})


def invitation_in(sent):
    return invitations.for_token(ReplyToken.objects.get(token=token_of(sent)))


def test_yes_makes_the_account_that_the_sender_described(settings, clock, ada):
    settings.MADN_SIGNUP = "invite"
    invite(ada, "Oma@Example.net", name="Oma Erna", language="de", time_zone="Europe/Vienna")
    [sent] = deliver(OMA)
    assert sent.subject.startswith("Ada lädt dich zum Spielen ein")
    assert "bis Montag, 18. Januar, 13:00 Uhr" in sent.body
    assert invitations.is_invited(OMA)

    oma = invitations.accept(invitation_in(sent))
    assert (oma.name, oma.language, oma.time_zone) == ("Oma Erna", "de", "Europe/Vienna")
    assert (oma.addresses(), oma.has_usable_password()) == ([OMA], False)
    assert Game.objects.get().status == "active"
    assert invitations.accept(invitation_in(sent)) == oma
    assert not invitations.is_invited(OMA)


@pytest.mark.parametrize(("given", "made"), [("", r"Guest \d{4}"), ("ADA", "ADA 2")])
def test_a_new_name_is_free_and_not_the_address(ada, given, made):
    new_games.create_game(ada, [Invitee(OMA, given)])
    assert User.objects.filter(pk=invitations.accept(Invitation.objects.get()).pk, name__regex=made)


def test_racing_answers_make_one_account(committing_db, ada):
    for _ in range(3):
        new_games.create_game(ada, [Invitee(OMA, "Oma")])
    answers = [lambda i=i: invitations.accept(i) for i in Invitation.objects.all()]
    assert len(set(at_once(*answers))) == 1


def test_the_sender_cannot_tell_who_lives_at_an_address(clock, ada, ben, lena):
    PlayerBlock.objects.create(player=lena, blocked=ada)
    seen = []
    for address in (OMA, "ben@example.org", "lena@example.org"):
        game = invite(ada, address).json()
        invitations.decline(Invitation.objects.get(address=address))
        after = Api(ada).get(f"games/{game['id']}/").json()
        seen.append([shown | {"id": 0, "commitment": 0} for shown in (game, after)])
    assert seen[0] == seen[1] == seen[2]


def test_other_players_never_see_the_address(ada, ben):
    game = new_games.create_game(ada, [Invitee(OMA), ben])
    shown = Api(ben).get(f"games/{game.pk}/").content.decode()
    mails = deliver(ben)
    addresses.address_bounced(OMA, "550")
    lobby.cancel(game.pk, ada)
    mails += deliver(ben)
    assert len(mails) == 2
    assert OMA not in shown + "".join(m.subject + m.body + html_of(m) for m in mails)


def test_an_account_finds_and_joins_its_invitation_in_the_api(ada, ben, lena):
    game = invite(ada, "ben@example.org", name="Benny", language="de").json()
    assert deliver(ben)[0].subject.startswith("Ada invites you"), "in the account's language"
    assert [each["id"] for each in Api(ben).get("games/").json()["results"]] == [game["id"]]
    assert Api(lena).post(f"games/{game['id']}/join/").status_code == 404
    joined = Api(ben).post(f"games/{game['id']}/join/").json()
    assert (joined["status"], joined["seats"][1]["player"]) == ("active", "Ben")


def test_whoever_blocked_the_sender_hears_nothing(ada, ben):
    PlayerBlock.objects.create(player=ben, blocked=ada)
    invite(ada, "ben@example.org")
    new_games.create_game(ada, [ben])
    assert deliver() == []
    assert Api(ben).get("games/").json()["results"] == []
    by_name = Api(ben).post("games/", {"opponents": [{"player": "Ada"}]})
    assert problem(by_name) == (409, "blocked")


def test_one_mail_however_often_it_is_asked_and_however_it_ends(clock, ada):
    game = new_games.create_game(ada, [Invitee(OMA)])
    lobby.reassign(game.pk, ada, 2, Invitee(OMA.upper()))
    [sent] = deliver(OMA)
    wait(clock, timedelta(days=15))
    assert deliver(OMA) == []
    with pytest.raises(Conflict):
        invitations.accept(invitation_in(sent))
    assert not User.objects.with_address(OMA)


def test_a_seat_given_away_voids_its_invitation(client, ada):
    game = new_games.create_game(ada, [Invitee(OMA)])
    [sent] = deliver()
    loaded_before = invitation_in(sent)
    lobby.reassign(game.pk, ada, 2, Invitee("opa@example.net"))
    assert invitation_in(sent) is None
    assert client.post(link_in(sent, "invitation")).status_code == 404
    with pytest.raises(Conflict):
        invitations.accept(loaded_before)
    lobby.reassign(game.pk, ada, 2, Bot.EASY)
    assert deliver("opa@example.net") == []


def test_the_creator_hears_of_a_no_and_of_a_dead_address(ada):
    new_games.create_game(ada, [Invitee(OMA, "Oma"), Invitee("opa@example.net")])
    invitations.decline(invitation_in(deliver(OMA)[0]))
    addresses.address_bounced("opa@example.net", "550")
    declined, bounced = deliver(ada)
    assert "Oma will not play this time" in declined.body
    assert "Your invitation did not reach opa@example.net" in bounced.body


def test_the_daily_quota(clock, ada):
    for number in range(INVITATIONS_PER_DAY):
        game = new_games.create_game(ada, [Invitee(f"guest{number}@example.net")])
    lobby.reassign(game.pk, ada, 2, Bot.EASY)
    refused = invite(User.objects.create_user("Mia", guardian=ada))
    assert (*problem(refused), refused["Retry-After"]) == (429, "throttled", "86401")
    assert Game.objects.count() == INVITATIONS_PER_DAY
    clock.shift(timedelta(days=1))
    assert invite(ada).status_code == 201


@pytest.mark.parametrize(
    "opponents",
    [
        [{"email": "no address"}],
        [{"email": f"{OMA}\nBcc: opa@example.net"}],
        [{"email": OMA, "name": "<b>Oma</b>"}],
        [{"email": OMA, "language": "fr"}],
        [{"email": OMA, "time_zone": "Mars/Olympus"}],
        [{"email": OMA, "bot": "easy"}],
        [{"bot": "easy", "name": "Oma"}],
        [{"email": OMA}, {"email": OMA.upper()}],
        [{"email": "ada@example.org"}],
    ],
)
def test_bad_invitations_make_no_game(ada, opponents):
    assert problem(Api(ada).post("games/", {"opponents": opponents})) == (400, "invalid")
    assert (Game.objects.count(), deliver()) == (0, [])


def test_never_invite_me(client, ada, ben):
    invite(ada)
    [sent] = deliver()
    link = link_in(sent, "never-invite")
    assert link in sent.extra_headers["List-Unsubscribe"]
    assert client.get(link).status_code == 200
    invite(ben)
    assert len(deliver()) == 1, "looking changes nothing"

    client.post(link, {"List-Unsubscribe": "One-Click"})
    assert invite(ben, "OMA+again@example.net").status_code == 201
    assert deliver() == []
    client.post(link, {"allow": ""})
    invite(ben)
    assert len(deliver()) == 1


def test_answering_in_the_browser(client, ada):
    game = new_games.create_game(ada, [Invitee(OMA)])
    link = link_in(deliver()[0], "invitation")
    assert [client.get(link).status_code, client.head(link).status_code] == [200, 200]
    assert fresh(game).seat(2).status == "invited"
    assert "You have declined" in client.post(link, {"decline": ""}, follow=True).text
    assert "This name is taken" in client.post(link, {"name": "ada"}).text

    table = client.post(link, {"name": "Erna"}, follow=True)
    assert table.redirect_chain[-1][0] == f"/games/{game.pk}/?seat=2"
    assert fresh(game).seat(2).owner.name == "Erna"
    assert "key=2-" not in client.post(link).text, "the link opens the seat only once"


def test_a_cancellation_goes_only_to_those_who_heard_of_the_game(ada, ben):
    lobby.cancel(new_games.create_game(ada, [ben]).pk, ada)
    assert deliver() == []
    game = new_games.create_game(ada, [ben])
    deliver()
    lobby.cancel(game.pk, ada)
    assert "The game is off" in deliver(ben)[0].body


def test_a_seat_given_away_loses_its_stand_in(ada, ben):
    game = new_games.create_game(ada, [ben])
    game.seats.filter(number=2).update(stand_in="suspended")
    lobby.reassign(game.pk, ada, 2, Invitee(OMA))
    assert fresh(game).seat(2).stand_in == ""


UNUSABLE = ["a" * 70 + "@example.org", '"a b"@example.org', "mia@[192.0.2.1]"]


@pytest.mark.parametrize("address", UNUSABLE)
def test_an_address_that_can_have_no_account_cannot_be_invited(client, ada, address):
    refused = Api(ada).post("games/", {"opponents": [{"email": address}]})
    assert refused.json()["errors"][0]["field"] == "opponents.0.email"

    client.force_login(ada)
    form = {"seat2_kind": "friend", "seat2_friend": address, "turn_seconds": 86400}
    assert "Enter a valid email address" in client.post("/new/", form).text
    assert not Invitation.objects.exists()


def test_a_stored_invitation_to_such_an_address_names_the_cause(ada):
    new_games.create_game(ada, [Invitee(UNUSABLE[0])])
    with pytest.raises(Invalid, match="valid email address"):
        invitations.accept(Invitation.objects.get())
