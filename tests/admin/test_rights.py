from io import StringIO

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.test import Client

from accounts.errors import Forbidden
from accounts.models import ApiToken, User
from games.admin.html import list_url, page_url
from games.models import AuditEntry, Delivery, Game
from games.services.moderation import games, mail, players, reports, rights
from games.services.notifying import deliveries
from games.services.seating import new_games
from tests.admin.desk import Desk, action_path, make_moderator, reported_message
from tests.mail.sent import deliver
from tests.tables import move, start_game


def test_adduser_gives_a_moderator_exactly_the_rights_needed(db):
    call_command("adduser", "Mia", "mia@example.org", "--moderator", stdout=(out := StringIO()))
    mia = ApiToken.objects.authenticate(out.getvalue().split()[-1]).user

    assert (mia.is_staff, mia.is_superuser) == (True, False)
    to_look = {f"{m._meta.app_label}.view_{m._meta.model_name}" for m in admin.site._registry}
    assert mia.get_all_permissions() == {"games.moderate", *to_look}


def test_migrating_puts_the_group_right(mia):
    Group.objects.get().permissions.set(Permission.objects.filter(codename="change_user"))
    rights.update_group("default")
    assert mia.get_all_permissions() == rights.RIGHTS


def test_others_are_sent_to_sign_in_or_turned_away(client, game, ada):
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == (
        "/accounts/login/?next=/admin/"
    )
    assert Desk(ada).get(page_url(Game, game.pk), follow=True).status_code == 403
    User.objects.update(is_staff=True)
    for path in (list_url(Game), page_url(Game, game.pk), action_path("abort", game)):
        assert Desk(ada).get(path).status_code == 403


def test_not_even_a_superuser_edits_adds_or_deletes_a_row(root, ada, mia):
    desk = Desk(root)
    for model in admin.site._registry:
        for path in ("add/", "1/delete/"):
            assert desk.post(list_url(model) + path).status_code == 404
    changes = {"name": "Eve", "is_superuser": "on", "email": "eve@example.org"}
    assert desk.post(page_url(User, mia.pk), changes).status_code == 405
    desk.post(list_url(User), {"action": "delete_selected", "_selected_action": ada.pk, "post": 1})
    assert sorted(User.objects.values_list("name", "is_superuser")) == [
        ("Ada", False),
        ("Mia", False),
        ("Root", True),
    ]


def test_an_action_needs_a_post_from_this_site(mia, game):
    client = Client(enforce_csrf_checks=True)
    client.force_login(mia)
    assert client.get(action_path("abort", game), {"reason": "x"}).status_code == 200
    assert client.post(action_path("abort", game), {"reason": "x"}).status_code == 403
    assert not AuditEntry.objects.exists()


def every_action_but_pausing(game, report):
    """Return the services, each with what it takes beside the moderator and the reason."""
    deliveries.settle(failed := Delivery.objects.filter(event__game=game).first(), "failed")
    return [
        (games.seat_bot, game.pk, 1),
        (games.unseat_bot, game.pk, 1),
        (games.abort, game.pk),
        (reports.hide, report.message_id),
        (reports.resolve, report.pk),
        (mail.retry, failed.pk),
        (players.warn, report.accused_id),
        (players.rename, report.accused_id, "Eve"),
        (players.suspend, report.accused_id, None),
        (players.lift, report.accused_id),
    ]


def test_the_services_refuse_all_who_are_no_moderators(game, ada, ben, lena):
    actions = every_action_but_pausing(game, reported_message(game, ada, ben))
    actions += [(service, game.pk) for service in (games.pause, games.resume, games.resend)]
    actions += [(games.extend, game.pk, 1, None), (players.appoint, ada.pk)]
    for somebody in (lena, make_moderator("Mia", suspended_for_good=True)):
        for service, key, *more in actions:
            with pytest.raises(Forbidden):
                service(somebody, key, "Because.", *more)


@pytest.mark.parametrize("who", ["moderator", "superuser", "moderator's child"])
def test_at_ones_own_table_one_only_pauses_extends_and_resends(who, mia, root, ada, ben):
    moderator = root if who == "superuser" else mia
    seated = User.objects.create_user("Kim", guardian=mia) if "child" in who else moderator
    game, desk = start_game(ada, ben, seated), Desk(moderator)

    for service, key, *more in every_action_but_pausing(game, reported_message(game, ada, ben)):
        with pytest.raises(Forbidden, match="another moderator"):
            service(moderator, key, "Because.", *more)
    assert desk.attempt("abort", game).status_code == 403
    assert desk.buttons(game) == ["pause", "extend", "resend"]

    deliver()
    for action in ("pause", "resume", "extend", "resend"):
        desk.do(action, game, turn=1, duration=3600)
        [told] = deliver(ben)
        assert f"The moderator sits in this game, in {seated}’s seat." in told.body


def test_resigning_frees_a_moderator_to_deal_with_a_player_but_not_with_the_game(
    desk, mia, ada, ben
):
    game = start_game(ada, ben, mia)
    move(game, mia, "resign")
    assert desk.attempt("abort", game).status_code == 403
    desk.do("warn", ada)


def test_inviting_a_moderator_does_not_fend_them_off(desk, mia, ada):
    game = new_games.create_game(ada, [mia])
    desk.do("suspend", ada, duration=0)
    desk.do("abort", game)


def test_moderators_cannot_raise_rights_or_touch_staff(desk, mia, root, ada):
    for row in (mia, root, make_moderator("Max")):
        assert desk.buttons(row) == []
        assert desk.attempt("suspend", row, duration=0).status_code == 403
    assert desk.attempt("appoint", ada).status_code == 403
    assert desk.buttons(ada) == ["warn", "rename", "suspend"]


def test_an_administrator_appoints_and_dismisses(root, ada):
    Desk(root).do("appoint", ada)
    desk = Desk(ada)
    assert "Open reports" in desk.read("/admin/")
    assert "http://cards.example.org/admin/" in deliver(ada)[0].body

    Desk(root).do("dismiss", ada)
    assert desk.get("/admin/", follow=True).status_code == 403
    assert User.objects.get(pk=ada.pk).get_all_permissions() == set()
    assert deliver(ada)[0].subject == "You are no longer a moderator"
