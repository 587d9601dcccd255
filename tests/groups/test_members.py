"""Who belongs to a group, and what erasure and pruning do to it."""

import json
from datetime import timedelta

import pytest
from django.core.serializers.json import DjangoJSONEncoder

from accounts.errors import Conflict, Invalid, NotFound, OverQuota
from accounts.models import User
from games.bots.roster import Bot
from games.models import Invitation
from games.services.groups import access, members, organising
from games.services.groups.standings import Season
from games.services.identity import privacy, sign_in
from games.services.identity.wards import add_ward
from games.services.pruning import prune
from games.services.seating import invitations
from games.services.seating.invitees import Invitee
from games.services.seating.lobby import OpenSeat
from games.services.social import blocks
from games.wording.names import member_name
from tests.groups.playing import (
    ERNA,
    current,
    gathered,
    invite,
    play_round,
    running,
    standings,
    started,
    status_of,
    tables,
)
from tests.mail.sent import deliver
from tests.tables import events, play_out


def test_my_own_ward_is_in_at_once_and_another_s_needs_a_yes(ada, ben):
    own, other = add_ward(ada, "Mia"), add_ward(ben, "Tim")
    group = invite(ada, own, other)
    assert (status_of(group, own), status_of(group, other)) == ("playing", "invited")
    with pytest.raises(NotFound):
        members.join(group.pk, other, by=ada)
    members.join(group.pk, other, by=ben)
    organising.start(group.pk, ada)
    assert running(group)[0].is_visible_to(ben)


def test_naming_somebody_twice_invites_them_once(ada, ben):
    group = invite(ada, ben, ben, ada, ERNA, Invitee("Erna@Example.org"))
    members.add(group.pk, ada, ben)
    assert (group.members.count(), len(deliver())) == (3, 2)


def test_removing_and_adding_again_floods_nobody(ada, ben):
    group = invite(ada, ben)
    for _again in range(3):
        members.remove(group.pk, ada, 2)
        members.add(group.pk, ada, ben)
    assert len(events(ben, "group_invited")) == 1


def test_a_group_has_room_for_sixty_four(ada, ben):
    group = invite(ada, *[Bot.EASY] * 63, OpenSeat())
    with pytest.raises(Conflict, match="64"):
        members.join(group.pk, ben, group.link_key)
    members.remove(group.pk, ada, 2)
    assert len(members.join(group.pk, ben, group.link_key).current_members) == 64


def test_who_declined_may_change_their_mind_but_who_left_needs_an_invitation(ada, ben):
    group = invite(ada, ben)
    members.leave(group.pk, ben)
    members.join(group.pk, ben)
    members.leave(group.pk, ben)
    with pytest.raises(NotFound):
        members.join(group.pk, ben)
    members.add(group.pk, ada, ben)
    assert members.join(group.pk, ben).member_of(ben).status == "playing"


def test_the_link_admits_neither_the_removed_nor_the_blocked_nor_anybody_once_off(ada, ben, lena):
    group = invite(ada, OpenSeat())
    members.join(group.pk, ben, group.link_key)
    members.remove(group.pk, ada, 2)
    blocks.block(ada, lena)
    for player in (ben, lena):
        with pytest.raises(NotFound):
            members.join(group.pk, player, group.link_key)

    blocks.unblock(ada, lena)
    organising.set_link(group.pk, ada, on=False)
    renewed = organising.set_link(group.pk, ada, on=True)
    for key in ("", group.link_key):
        with pytest.raises(NotFound):
            members.join(group.pk, lena, key)
    assert members.join(group.pk, lena, renewed.link_key).member_of(lena).has_joined


def test_whoever_has_blocked_the_organiser_hears_nothing_and_the_organiser_is_not_told(ada, ben):
    blocks.block(ben, ada)
    group = invite(ada, ben)
    assert (status_of(group, ben), deliver(), list(access.groups_of(ben))) == ("invited", [], [])
    with pytest.raises(Conflict, match="You have blocked Ada"):
        invite(ben, ada)


def test_an_address_that_is_a_member_s_makes_no_second_member(ada, ben):
    group = gathered(ada, ben, Invitee("ben@example.org"))
    assert members.accept(Invitation.objects.get()) == ben
    assert members.accept(Invitation.objects.get()) == ben
    assert [each.player for each in current(group).current_members] == [ada, ben]


def test_an_invited_address_may_sign_up_on_a_private_server_until_it_is_removed(ada):
    group = invite(ada, ERNA)
    assert invitations.is_invited("erna@example.org")
    members.remove(group.pk, ada, 2)
    assert not invitations.is_invited("erna@example.org")
    with pytest.raises(Conflict, match="no longer open"):
        members.accept(Invitation.objects.get())
    assert not User.objects.named("Erna").exists()


def test_the_link_lets_its_holder_sign_up_on_a_private_server_while_it_is_on(ada, settings):
    settings.MADN_SIGNUP = "invite"
    group = invite(ada, OpenSeat())
    link = access.link_of(group)
    assert sign_in.may_sign_up("erna@example.org", link)
    assert not sign_in.may_sign_up("erna@example.org", link.partition("?")[0])
    organising.set_link(group.pk, ada, on=False)
    assert not sign_in.may_sign_up("erna@example.org", link)


def test_the_quotas_of_invitations_and_groups_hold(ada, settings, monkeypatch):
    settings.MADN_RATE_LIMITS = True
    with pytest.raises(OverQuota):
        invite(ada, *(Invitee(f"guest{n}@example.org") for n in range(21)))
    monkeypatch.setattr(organising, "MAX_GROUPS", 2)
    invite(add_ward(ada, "Mia"))
    organising.close(invite(ada).pk, ada)
    with pytest.raises(Conflict, match="2 groups"):
        invite(ada)


@pytest.mark.parametrize(
    ("typed", "name"), [(" Skat\r\n am\tDienstag ", "Skat am Dienstag"), ("a\u202eb\0", "ab")]
)
def test_a_name_is_one_visible_line(typed, name):
    assert organising.clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", " \u200d ", "x" * 61])
def test_a_name_must_be_there_and_fit(typed):
    with pytest.raises(Invalid, match="1 to 60"):
        organising.clean_name(typed)


def test_the_export_has_my_groups_and_nobody_else(ada, ben):
    group = gathered(ada, ben, ERNA, OpenSeat())
    export = privacy.export(ada)
    assert [(each["name"], each["status"]) for each in export["memberships"]] == [
        ("Club", "playing")
    ]
    assert [each["group"] for each in export["organised_groups"]] == [group.pk]
    text = json.dumps(export, cls=DjangoJSONEncoder)
    assert not any(secret in text for secret in ("erna@", "Ben", group.link_key))


def test_an_erased_organiser_hands_on_and_keeps_a_nameless_title(ada, ben, lena):
    group = play_round(started(ada, add_ward(ben, "Tim"), ben, lena, rounds=1))
    privacy.erase(ada)
    group = current(group)
    assert group.organiser == ben
    assert [*map(member_name, Season.of(group).winners)] == ["Anonymous 1"]
    assert tables(organising.start(group.pk, ben)) == [{"Tim", "Ben", "Lena"}]


def test_an_erased_member_s_game_is_finished_and_nobody_loses_points(ada, ben, lena):
    [game] = running(group := started(ada, ben, lena))
    privacy.erase(lena)
    play_out(game)
    assert sum(points for _name, points, _played, _won in standings(group)) == 1.5
    assert tables(group) == [{"Ada", "Ben"}]


def test_a_group_whose_last_person_is_erased_is_closed(ada, ben):
    group = invite(ada, ben, Bot.EASY, ERNA)
    privacy.erase(ada)
    assert (current(group).status, current(group).organiser) == ("closed", None)
    assert (list(access.groups_of(ben)), deliver()) == ([], [])


def test_erasure_leaves_no_name_or_address_of_an_invitee(ada, ben):
    group = invite(ada, ERNA, Invitee("ben@example.org", "Benno"))
    privacy.erase(members.accept(Invitation.objects.get(name="Erna")))
    privacy.erase(ben)
    assert [*map(member_name, current(group).member_list)] == ["Ada", "Anonymous 2", "Guest 3"]
    assert (len(current(group).current_members), Invitation.objects.count()) == (1, 0)


def test_an_unanswered_address_is_forgotten_and_frees_its_place(ada, clock, settings):
    group = invite(ada, ERNA)
    deliver()
    clock.shift(timedelta(days=settings.MADN_KEEP_MAIL_DAYS + 1))
    prune()
    assert (len(current(group).current_members), Invitation.objects.count()) == (1, 0)
