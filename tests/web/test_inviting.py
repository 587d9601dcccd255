"""An invitee's name, language and time zone, from the form to the account."""

import pytest
from django.core.exceptions import ValidationError

from accounts.errors import Conflict, Forbidden
from accounts.models import User
from games.models import DAY, Invitation
from games.services.seating import invitations, lobby, new_games
from games.services.seating.invitees import Invitee, parse_invitee
from tests.mail.sent import deliver, html_of, link_in
from tests.web.pages import browser_of, look

OMA = "oma@example.net"


def test_an_address_is_read_as_people_paste_it():
    names = {
        OMA: "",
        f" <{OMA}>; ": "",
        f"MAILTO:{OMA}?subject=Hi": "",
        "mailto:oma%40example.net": "",
        f"\u202a{OMA}\u202c": "",
        f"Oma <{OMA}>": "Oma",
        f"Erna Meier<{OMA}>,": "Erna Meier",
        f'"Meier, Erna" <{OMA}>': "Erna Meier",
        f"Meier, Erna (privat) <{OMA}>;": "Erna Meier",
        f"'Jörg O’Neil' < {OMA} >": "Jörg O'Neil",
        f"„Erna“\n <mailto:{OMA}>": "Erna",
        f"Erna [mailto:{OMA}]": "Erna",
        f"Erna <{OMA}<mailto:{OMA}>>": "Erna",
        f"{OMA} (Erna)": "Erna",
        f"{OMA}<mailto:{OMA}>": "",
        f"'{OMA}' <{OMA}>": "",
        f'"opa@example.net" <{OMA}>': "",
        f"oma at example.net <{OMA}>": "",
        f'"<b>Erna</b>" <{OMA}>': "",
        f"Easy Bot <{OMA}>": "",
        f"{'Erna' * 8} <{OMA}>": "",
    }
    assert {text: parse_invitee(text) for text in names} == {
        text: Invitee(OMA, name) for text, name in names.items()
    }
    assert parse_invitee("Erna.Meier52 <erna.meier52@example.net>").name == ""


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Erna <>",
        "Erna <oma@>",
        f"Erna <{OMA}",
        f"erna {OMA}",
        f"{OMA}, opa@example.net",
        f"Opa <opa@example.net>; Oma <{OMA}>",
        f"{OMA}\nBcc: opa@example.net",
        f"{'(' * 1000}{OMA})",
        f"{OMA} {'(' * 550})",
        "mailto:oma%0A@example.net",
    ],
    ids=lambda text: text[:40],
)
def test_what_is_not_one_address_is_refused(text):
    with pytest.raises(ValidationError):
        parse_invitee(text)


def test_both_forms_take_a_name_and_a_language(ada):
    form = look(browser_of(ada), "/new/")
    typed = {"turn_seconds": DAY, "seat2_kind": "friend", "seat2_friend": f"Erna <{OMA}>"}
    assert "A name has 2 to 30" in form.press("Start the game", **typed, seat2_name=OMA).text
    table = form.press("Start the game", **typed, seat2_language="de")
    other = {"kind": "friend", "friend": "Kurt <opa@example.net>", "name": "Opa", "language": ""}
    table.press("Change", **{f"seat2-opponent_{key}": value for key, value in other.items()})

    made = Invitation.objects.order_by("pk").values_list("address", "name", "language")
    assert list(made) == [(OMA, "Erna", "de"), ("opa@example.net", "Opa", "en")]


@pytest.mark.parametrize(
    ("sent", "kept"),
    [("Asia/Tokyo", "Asia/Tokyo"), ("../etc", "Europe/Berlin"), ("", "Europe/Berlin")],
)
def test_accepting_keeps_the_pages_language_and_the_browsers_zone(lena, sent, kept):
    new_games.create_game(lena, [Invitee(OMA)])
    page = look(browser_of(), f"/mail/invitation/?key={Invitation.objects.get().key}")
    page = page.press("English")
    page.client.post(
        page.response.wsgi_request.get_full_path(), page.forms[0]["fields"] | {"time_zone": sent}
    )
    oma = User.objects.with_address(OMA).get()
    assert (oma.language, oma.time_zone, oma.whole_turns) == ("en", kept, True)
    assert oma.name.startswith("Guest")


def test_accepting_leaves_an_account_as_it_is(client, ada, lena):
    new_games.create_game(ada, [Invitee("lena@example.org")])
    client.cookies["django_language"] = "en"
    client.post(link_in(deliver()[0], "invitation"), {"time_zone": "Asia/Tokyo"})
    lena.refresh_from_db()
    assert (lena.language, lena.time_zone, lena.whole_turns) == ("de", "Europe/Berlin", False)
    assert lena.seats.exists()


def test_the_invitation_comes_again_in_the_other_language(ada):
    game = new_games.create_game(ada, [Invitee(OMA)])
    [english] = deliver()
    assert "Lieber auf Deutsch?" in english.body
    assert "body=Deutsch" in html_of(english)

    invitation = Invitation.objects.get()
    for language in ("de", "en", "de"):
        assert invitations.change_language(invitation, language)
    [german] = deliver()
    assert german.subject.startswith("Ada lädt dich")
    assert "body=English" in html_of(german)
    assert "Lieber auf Deutsch?" not in german.body
    assert not invitations.change_language(invitation, "de"), "it has been sent often enough"
    assert Invitation.objects.get().language == "de"

    lobby.cancel(game.pk, ada)
    with pytest.raises(Conflict):
        invitations.change_language(invitation, "en")


def test_an_address_with_an_account_switches_that_too(ada, ben):
    new_games.create_game(ada, [Invitee("ben@example.org")])
    invitation = Invitation.objects.get()
    invitations.change_language(invitation, "de")
    assert deliver(ben)[0].subject.startswith("Ada lädt dich")

    invitations.decline(invitation)
    assert not invitations.change_language(invitation, "en")
    assert User.objects.get(pk=ben.pk).language == "en"
    User.objects.filter(pk=ben.pk).update(suspended_for_good=True)
    with pytest.raises(Forbidden):
        invitations.change_language(invitation, "de")
