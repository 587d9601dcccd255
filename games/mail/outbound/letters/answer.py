"""The answer to a reply: what was understood or why nothing was done, above the position."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.notation import parse_wish
from games.mail.outbound.board import Board, last_turn_in_person
from games.mail.outbound.elements import Element, Heading, Items, Note, Paragraph, Replies, Title
from games.mail.outbound.letter import REPLY_PREFIX, Letter, about, result_subject, turn_subject
from games.mail.outbound.staleness import own_seat
from games.mail.reply_tokens import ADDRESS_QUESTION, mailto
from games.models import Delivery, Game, Seat
from games.wording.moves import as_command
from games.wording.names import seat_name

MOST_OPTIONS = 6


@dataclass(frozen=True)
class Suggestions:
    """Whole commands, each a link that opens a reply with it typed in."""

    template: ClassVar[str] = "mail/elements/suggestions.html"
    token: str
    commands: list[str]

    @property
    def links(self) -> list[tuple[str, str]]:
        return [(command, mailto(self.token, command)) for command in self.commands]

    def as_text(self) -> str:
        return "\n".join(f"    {command}" for command in self.commands)


def answer(delivery: Delivery) -> Letter:
    data, seat = delivery.event.data, own_seat(delivery)
    board = Board(seat, delivery.key) if seat and seat.owner else None
    question = data["question"]
    body: list[str | Element | Board | None] = [Title(_title(data, board)), *data["notes"]]
    if data["actions"]:
        body.append(_("We understood: %(move)s.") % {"move": _command(data["actions"])})
    if data["refusal"]:
        body += [Note(data["refusal"]), *_options(data["options"], delivery.key, board)]
    yes, no = pgettext("command", "yes"), pgettext("command", "no")
    if question == ADDRESS_QUESTION:
        meanings = {
            yes: _("that address is mine, and replies from it count"),
            no: _("it is not mine"),
        }
        body += [
            _("Is it yours? Then answer this mail with “yes”, and send your reply again."),
            Replies(delivery.key, meanings),
        ]
    elif question:
        meanings = {yes: _("give up this game for good"), no: _("play on")}
        body.append(Replies(delivery.key, meanings))
    elif seat and seat.status == Seat.Status.INVITED and seat.game.status == Game.Status.WAITING:
        meanings = {yes: _("join the game"), no: _("decline the invitation")}
        body.append(Replies(delivery.key, meanings))
    if data["help"]:
        body += _help()
    return Letter(_subject(data, seat, board), [*body, board], question, data["in_reply_to"])


def _subject(data: dict[str, Any], seat: Seat | None, board: Board | None) -> str:
    if board and board.is_on_turn:
        return turn_subject(board.seat)
    if board and board.game.has_ended:
        return result_subject(board.seat)
    if board and last_turn_in_person(board.seat):
        return f"{REPLY_PREFIX}{turn_subject(board.seat)}"
    news = _("Nothing was done") if data["refusal"] else _("Your reply")
    return about(seat, news) if seat else news


def _title(data: dict[str, Any], board: Board | None) -> str:
    if data["refusal"]:
        return _("Nothing was done")
    if data["question"]:
        return _("Do you really want to resign?")
    if board and board.is_on_turn:
        assert board.view.turn is not None
        if board.view.turn.draws_left:
            return _("Your turn, %(name)s!") % {"name": seat_name(board.seat)}
        return _("Now discard a card")
    if board and board.game.has_ended:
        return _("The game is over")
    return _("Your move is made") if data["actions"] else _("Thank you for your reply")


def _command(actions: list[str]) -> str:
    return as_command(map(parse_wish, actions))


def _options(options: list[list[str]], token: str, board: Board | None) -> Iterator[Element]:
    if options and board and board.is_on_turn:
        yield Paragraph(_("Reply with what you meant:"))
        yield Suggestions(token, [_command(option) for option in options[:MOST_OPTIONS]])


def _help() -> Iterator[Element]:
    yield Heading(_("What you can write"))
    yield Paragraph(
        _("Write at the very top of your reply, in English or German. Join commands with commas.")
    )
    yield Items(
        [
            _("“2” picks the second of the numbered choices."),
            _("“play red 1 and red 2” or “play super joker on red” builds your rows."),
            _("“block Ben yellow with green 4” blocks another player’s row."),
            _("“free yellow with yellow 4 and blue 4” frees your own."),
            _("“take” takes the top discard. Any other card you need comes from the stock."),
            _("“pass” lays nothing and draws a card."),
            _("“discard green 5” ends your turn. With “discard auto” we pick the card."),
            _("“auto” has us play the rest of your turn."),
            _("“say: Good luck!” talks to the table."),
            _("“status” sends you the table again."),
            _("“name Robin” changes your name."),
            _("“vacation until 24 August” stops your clocks."),
            _("“back” ends a vacation, and takes your seat back from the bot."),
            _("“resign” gives up, once you have confirmed it. “rematch” plays again."),
        ]
    )
