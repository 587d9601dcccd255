"""A seat's position as it is now: enough to play from, and nothing the seat may not see."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine.table import Phase
from games.engine.view import View
from games.mail import standing
from games.mail.blocks import Block, Button, Code, Heading, Items, Paragraph, Replies, SmallPrint
from games.mail.choices import MOST_LAYS, Choices, Plan, plans_for
from games.mail.drawings import DrawnRow, Hand, Piles, Place
from games.mail.news import last_turn_in_person, news_for
from games.mail.talk import table_talk
from games.mail.terms import rules_in_short
from games.mail.tokens import reply_address
from games.models import Game, Seat
from games.services.identity.seat_links import seat_url
from games.wording.players import seat_name, seat_names


@dataclass(frozen=True)
class Board:
    """Fits a game in any status. Sending it records what `token` stands for."""

    seat: Seat
    token: str
    one_of_many: bool = False  # shorter, and names its own reply address

    @property
    def game(self) -> Game:
        return self.seat.game

    @cached_property
    def view(self) -> View:
        return self.game.view(self.seat.number)

    @property
    def is_on_turn(self) -> bool:
        game = self.game
        is_active = game.status == Game.Status.ACTIVE
        return is_active and game.turn_seat == self.seat.number and self.game.has_cards

    @cached_property
    def plans(self) -> list[Plan]:
        return plans_for(self.view, 1 if self.one_of_many else MOST_LAYS) if self.is_on_turn else []

    def blocks(self) -> Iterator[Block]:
        yield from standing.where_things_stand(self.seat)
        own_turn = last_turn_in_person(self.seat)
        if self.is_on_turn and own_turn is None and not self.one_of_many:
            yield Heading(_("How to play"))
            yield Items(rules_in_short())
        yield from table_talk(self.seat)
        if self.game.has_cards:
            if news := news_for(self.seat, since=own_turn or 1):
                yield Heading(_("What happened"))
                yield Items(news)
            yield from self._table()
            if self.view.hand and not self.game.has_ended:
                yield Heading(_("Your hand"))
                yield Hand(self.view.hand)
        if self.is_on_turn:
            yield from self._choices()
        if self.game.has_cards and self.game.has_ended:
            yield Heading(_("To play again"))
            word = pgettext("command", "rematch")
            yield Replies(self.token, {word: _("Reply with this word to play again.")})
        if self.seat.owner:
            yield Button(_("Open the table"), seat_url(self.seat))
        if self.is_on_turn and not self.one_of_many:
            yield SmallPrint(
                _(
                    "You can also write your own move, such as “play red 1, discard green 5”. "
                    "Reply “help” to see all you can write."
                )
            )

    def _table(self) -> Iterator[Block]:
        yield Heading(_("The table"))
        seats, own = self.game.seat_list, self.seat.number
        # In the order of play, so that the reader's rows lie next to their hand.
        for seat in [*seats[own:], *seats[:own]]:
            spot = self.view.table.spot(seat.number)
            remarks = standing.remarks_on(seat)
            if seat.place is None and not spot.rows:
                remarks.append(_("no row yet"))
            if seat.place is None and seat.number != own:
                cards = ngettext(
                    "%(count)d card in hand", "%(count)d cards in hand", spot.hand_size
                )
                remarks.append(cards % {"count": spot.hand_size})
            name = seat_name(seat)
            if seat.number == own:
                name = _("%(name)s (you)") % {"name": name}
            rows = [DrawnRow(row) for row in spot.rows]
            yield Place(name, remarks, rows, shows_gaps=not self.one_of_many)
        if not self.game.has_ended:
            yield Piles(self.view.table)

    def _choices(self) -> Iterator[Block]:
        assert self.view.turn is not None
        choices = Choices(self.view, self.plans, seat_names(self.game), self.token)
        is_discard = self.view.turn.phase is Phase.DISCARD
        yield Heading(_("Which card do you discard?") if is_discard else _("What do you do?"))
        if self.one_of_many:
            how = _("Send a number to %(address)s, with [%(token)s] in the subject.")
            yield SmallPrint(how % {"address": reply_address(self.token), "token": self.token})
        else:
            yield Paragraph(_("Reply to this mail with a number."))
        yield choices
        example = next((choice.whole_turn for choice in choices.numbered if choice.whole_turn), "")
        if example and not self.one_of_many:
            yield Paragraph(
                _(
                    "You then see the cards you drew, and pick one to discard. "
                    "Or add the discard now, and your turn is done in one reply:"
                )
            )
            yield Code(example)
