"""What a game tells its group. The game is locked first, then the group, then its members."""

from django.utils import timezone

from games.models import Game, Group, Member, Seat
from games.services.background import Job, wake


def wake_group(group_id: str) -> None:
    """Have the job that deals rounds look at the group once the transaction has committed."""
    Group.objects.filter(pk=group_id).update(due_at=timezone.now())
    wake(Job.ROUNDS)


def note_end(game: Game) -> None:
    if game.group_id:
        wake_group(game.group_id)


def note_stand_in(seat: Seat) -> None:
    """A member sits out from when the bot keeps their seat until they take it again."""
    if not (seat.member_id and seat.game.group_id):
        return
    wake_group(seat.game.group_id)
    member = Member.objects.filter(pk=seat.member_id)
    if seat.may_be_taken_back:
        member.filter(status=Member.Status.PLAYING).update(status=Member.Status.ABSENT)
    elif not seat.stand_in:
        member.filter(status=Member.Status.ABSENT).update(status=Member.Status.PLAYING)
