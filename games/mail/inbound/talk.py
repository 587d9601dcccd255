"""The words in a reply that are meant for a person. They are passed on only if the writer asks."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.errors import ServiceError
from games.mail.inbound.answers import Answer
from games.models import MAX_MESSAGE_LENGTH, ReplyToken, Seat
from games.services import inbox
from games.services.access import lock_game
from games.services.social import talk

LONGEST = 4 * MAX_MESSAGE_LENGTH


def settle_talk(answer: Answer, seat: Seat | None, words: str, *, may_pass: bool) -> None:
    """Pass the words on if the seat always does so, or else offer to, or say that nobody hears."""
    if not (words := Truncator(talk.one_line(words)).chars(LONGEST)):
        return
    seat = seat and lock_game(seat.game_id).seat(seat.number)
    if not (seat and seat == answer.seat and talk.has_listeners(seat)):
        answer.is_unheard = True
        return
    if seat.passes_on_talk and may_pass:
        try:
            talk.say_at_length(seat, words)
        except ServiceError as refused:
            answer.notes.append(refused.detail)
        else:
            answer.notes.append(_("We have passed on: “%(words)s”") % {"words": words})
            return
    answer.talk = words


def pass_on(answer: Answer, token: ReplyToken, seat: Seat, how: str) -> None:
    """Take the answer to our offer: "once", "always", "never", or nothing for a plain no."""
    if how in ("once", "always") and not token.talk:
        answer.notes.append(_("Nothing from that mail is left to pass on."))
        return
    if how in ("always", "never"):
        talk.set_passing_on(seat, always=how == "always")
        answer.notes.append(
            _("At this table we now pass on what you write. To stop that, reply “ask first”.")
            if seat.passes_on_talk
            else _("We ask you before we pass anything on.")
        )
    if how in ("once", "always"):
        talk.say_at_length(seat, token.talk)
        answer.notes.append(_("Your message has been passed on to the table."))
    elif not how:
        answer.notes.append(_("Good, it stays between us."))
    if token.talk:
        inbox.forget_talk(token)
