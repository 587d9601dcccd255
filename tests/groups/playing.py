"""Groups for tests."""

from accounts.models import User
from games.models import Group
from games.services.groups import members, organising
from games.services.groups.rounds import deal_due_rounds
from games.services.groups.standings import Season
from games.services.seating.invitees import Invitee
from games.wording.names import member_name
from tests.tables import move

ERNA = Invitee("erna@example.org", "Erna")


def people(count):
    return [User.objects.create_user(f"Kim {n}", f"kim{n}@example.org") for n in range(count)]


def current(group):
    """Let the job run, and return the group as it is then."""
    deal_due_rounds()
    return Group.objects.get(pk=group.pk)


def invite(organiser, *newcomers, organiser_plays=True, **terms):
    terms = organising.GroupTerms(**terms)
    return organising.create_group(
        organiser, "Club", newcomers, terms, organiser_plays=organiser_plays
    )


def gathered(organiser, *newcomers, **terms):
    """Return a group that all its invited players have joined."""
    group = invite(organiser, *newcomers, **terms)
    for newcomer in newcomers:
        if isinstance(newcomer, User):
            members.join(group.pk, newcomer)
    return group


def started(organiser, *newcomers, **terms):
    return organising.start(gathered(organiser, *newcomers, **terms).pk, organiser)


def running(group):
    return list(current(group).games.unfinished().with_seats().order_by("round", "pk"))


def tables(group):
    return [{member_name(seat.member) for seat in game.seat_list} for game in running(group)]


def finish(game, *ranking):
    """End a game by resignations. The players take the places in that order, or else by age."""
    owners = [seat.owner for seat in game.seat_list]
    for loser in reversed((ranking or sorted(owners, key=lambda owner: owner.pk))[1:]):
        game = move(game, loser, "resign")
    return game


def play_round(group):
    for game in running(group):
        finish(game)
    return current(group)


def standings(group, season=None):
    rows = Season.of(current(group), season).standings
    return [(member_name(row.member), row.points, row.played, row.won) for row in rows]


def status_of(group, player):
    return group.members.get(player=player).status
