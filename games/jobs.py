"""The background jobs. Each works off what is due and returns how much that was.

Celery, `madn serve` without Redis and `madn tick` all run these same functions.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings

from games.mail.inbound.handling import handle_due_replies
from games.mail.inbound.imap import poll_mailbox
from games.mail.send import send_due_mail
from games.services.background.pruning import prune
from games.services.background.wakeups import Job
from games.services.moderation.suspensions import end_due_suspensions
from games.services.playing.bot_turns import play_due_turns
from games.services.timekeeping.sweep import sweep
from games.webhooks import sending


@dataclass(frozen=True)
class Routine:
    run: Callable[[], int]
    every_seconds: int
    # Somebody is waiting for it: without Celery to wake it, it is polled several times a second.
    urgent: bool = False


def routines() -> dict[Job, Routine]:
    """Return the jobs in the order in which one hands work to the next."""
    every_sweep = settings.MADN_SWEEP_SECONDS
    return {
        Job.MAILBOX: Routine(poll_mailbox, every_sweep),
        Job.REPLIES: Routine(handle_due_replies, every_sweep, urgent=True),
        Job.CLOCKS: Routine(sweep, every_sweep),
        Job.SUSPENSIONS: Routine(end_due_suspensions, every_sweep),
        Job.BOTS: Routine(play_due_turns, every_sweep, urgent=True),
        Job.MAIL: Routine(send_due_mail, every_sweep, urgent=True),
        Job.WEBHOOKS: Routine(sending.start_due_posts, every_sweep, urgent=True),
        Job.PRUNE: Routine(prune, 3600),
    }


def tick() -> dict[Job, int]:
    """Run every job once."""
    counts = {job: routine.run() for job, routine in routines().items()}
    sending.finish_posts()
    return counts
