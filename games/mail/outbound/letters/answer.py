"""The answer to a reply: what came of it or why nothing was done, above the position."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.notation import parse_wish
from games.mail.outbound.board import Board
from games.mail.outbound.elements import Element, Heading, Items, Note, Paragraph, Replies, Title
from games.mail.outbound.letter import Letter, about
from games.mail.outbound.rules import rules_elements, rules_link
from games.mail.outbound.staleness import own_seat
from games.mail.outbound.subjects import headline, subject_of
from games.mail.reply_tokens import ADDRESS_QUESTION, mailto
from games.models import Delivery, Game, Seat
from games.wording.moves import as_command
from games.wording.names import names_in_mail

MOST_OPTIONS = 6


@dataclass(frozen=True)
class Suggestions:
    """Whole commands, each a link that opens a reply with it typed in."""

    template: ClassVar[str] = "mail/elements/suggestions.html"
    token: str
    commands: dict[str, str]  # what the link types, by what the mail shows

    @property
    def links(self) -> list[tuple[str, str]]:
        return [(shown, mailto(self.token, typed)) for shown, typed in self.commands.items()]

    def as_text(self) -> str:
        return "\n".join(f"    {command}" for command in self.commands)


def answer(delivery: Delivery) -> Letter:
    data, seat = delivery.event.data, own_seat(delivery)
    is_receipt = bool(data["actions"]) and not data.get("status")
    board = Board(seat, delivery.key, is_receipt=is_receipt) if seat and seat.owner else None
    question = data["question"]
    body: list[str | Element | Board | None] = [Title(_title(data, board)), *data["notes"]]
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
    elif _is_invited(seat):
        meanings = {yes: _("join the game"), no: _("decline the invitation")}
        body.append(Replies(delivery.key, meanings))
    if data["help"]:
        body += _help()
    if data.get("rules"):
        body += [*rules_elements(seat.game if seat else None), None if board else rules_link()]
    return Letter(_subject(data, seat, board), [*body, board], question, data["in_reply_to"])


def _is_invited(seat: Seat | None) -> bool:
    if seat is None:
        return False
    return seat.status == Seat.Status.INVITED and seat.game.status == Game.Status.WAITING


def _subject(data: dict[str, Any], seat: Seat | None, board: Board | None) -> str:
    if data["question"] or _is_invited(seat):
        news = _("Please answer yes or no")
    elif board and (board.is_on_turn or not data["refusal"]):
        return subject_of(board, has_moved=bool(data["actions"]))
    else:
        news = _("Nothing was done") if data["refusal"] else _("Your reply")
    return about(seat, news) if seat else news


def _title(data: dict[str, Any], board: Board | None) -> str:
    if data["refusal"]:
        return _("Nothing was done")
    if data["question"]:
        return _("Do you really want to resign?")
    if board and (title := headline(board)):
        return title
    return _("Your move is made") if data["actions"] else _("Thank you for your reply")


def _options(options: list[list[str]], token: str, board: Board | None) -> Iterator[Element]:
    if options and board and board.is_on_turn:
        plans = [[parse_wish(wish) for wish in option] for option in options[:MOST_OPTIONS]]
        names = names_in_mail(board.game)
        yield Paragraph(_("Reply with what you meant:"))
        yield Suggestions(token, {as_command(plan, names): as_command(plan) for plan in plans})


def _help() -> Iterator[Element]:
    yield Heading(_("What you can write"))
    yield Paragraph(
        _("Write at the very top of your reply, in English or German. Commas join the parts.")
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
