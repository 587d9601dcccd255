"""The part of a mail that shows a seat's game: status, news, table, hand and choices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import ClassVar

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine.table import Ending, Phase
from games.engine.view import View
from games.mail.outbound.cards import Hand, Piles, Place
from games.mail.outbound.choices import MOST_LAYS, Choices, Plan, plans_for
from games.mail.outbound.elements import (
    Button,
    Code,
    Element,
    Heading,
    Items,
    Note,
    Paragraph,
    Replies,
    SmallPrint,
)
from games.mail.reply_tokens import reply_address
from games.models import IN_PERSON, Game, Message, Pause, RatingChange, Seat, Via
from games.picture import Side, picture_of
from games.services import clocks
from games.services.identity.seat_links import seat_url
from games.services.notifying import addresses
from games.services.social.talk import lines_for_mail
from games.wording.names import all_of, seat_name, seat_names
from games.wording.rules import rules_in_short
from games.wording.story import tell_story
from games.wording.times import word_moment

MOST_TURNS = 12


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

    def elements(self) -> Iterator[Element]:
        yield from _status(self.seat)
        own_turn = last_turn_in_person(self.seat)
        if self.is_on_turn and own_turn is None and not self.one_of_many:
            yield Heading(_("How to play"))
            yield Items(rules_in_short())
        yield from _table_talk(self.seat)
        if self.game.has_cards:
            if news := _news(self.seat, since=own_turn or 1):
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

    def _table(self) -> Iterator[Element]:
        yield Heading(_("The table"))
        picture = picture_of(self.game, nearest=self.seat.number)
        for side in picture.sides:
            is_own = side.seat == self.seat
            name = _("%(name)s (you)") % {"name": side.name} if is_own else side.name
            remarks = list(_remarks(side, is_own=is_own))
            yield Place(name, remarks, side.rows, shows_gaps=not self.one_of_many)
        if not self.game.has_ended:
            yield Piles(picture.table)

    def _choices(self) -> Iterator[Element]:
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


def _status(seat: Seat) -> Iterator[Element]:
    game = seat.game
    if game.status == Game.Status.ABORTED:
        yield Note(_("This game was called off. It has no winner."))
    elif game.status == Game.Status.WAITING:
        yield Paragraph(_("The cards are dealt as soon as every seat is taken."))
        yield Items([_attendance(other) for other in game.seat_list])
    elif game.is_broken:
        yield Note(_("This game is damaged. Tell a moderator."))
    elif game.status == Game.Status.FINISHED:
        yield Note(_ending(game))
        if change := RatingChange.objects.filter(seat=seat).first():
            points = {"points": change.after, "gain": change.gain}
            yield Paragraph(_("Your rating is now %(points)d (%(gain)+d).") % points)
    elif game.status == Game.Status.PAUSED:
        yield Note(_("A moderator has paused the game. Its clock stands still."))
    else:
        yield Note(" ".join(_clock(seat)))


def _remarks(side: Side, *, is_own: bool) -> Iterator[str]:
    if side.place is not None:
        yield _("place %(place)d") % {"place": side.place}
        if side.has_resigned:
            yield _("resigned")
        return
    if side.seat.stand_in:
        yield _("a bot is standing in")
    elif addresses.is_seat_unreachable(side.seat):
        yield _("cannot be reached by mail")
    if not side.rows:
        yield _("no row yet")
    if not is_own:
        cards = ngettext("%(count)d card in hand", "%(count)d cards in hand", side.hand_size)
        yield cards % {"count": side.hand_size}


def _attendance(seat: Seat) -> str:
    sentences: dict[str, str] = {
        Seat.Status.OPEN: _("Seat %(number)d is open to anybody."),
        Seat.Status.INVITED: _("%(name)s is invited."),
        Seat.Status.DECLINED: _("%(name)s has declined."),
        Seat.Status.TAKEN: _("%(name)s is playing."),
    }
    return sentences[seat.status] % {"name": seat_name(seat), "number": seat.number}


def _ending(game: Game) -> str:
    winners = {"name": all_of(seat_name(seat) for seat in game.seat_list if seat.place == 1)}
    if game.table.finished:
        return _("%(name)s was first to complete a row from 1 to 6, and wins.") % winners
    if game.table.ending is Ending.RESIGNATION:
        return _("%(name)s wins, since nobody else is left.") % winners
    return _("Nobody has laid a card for ten rounds, so %(name)s share first place.") % winners


def _clock(seat: Seat) -> Iterator[str]:
    game, on_turn = seat.game, seat.game.seat_on_turn
    assert on_turn is not None
    clock = clocks.Clock(game)  # the stored deadline may lag a sweep behind a credit
    facts = {"name": seat_name(on_turn), "deadline": word_moment(clock.deadline)}
    if seat.stand_in and seat.place is None:
        yield _("A bot is playing for you.")
        if seat.may_be_taken_back:
            yield _("Reply “back” to take your seat again.")
    if on_turn.bot:
        yield _("It is %(name)s’s turn.") % facts
    elif on_turn == seat:
        yield _("Please move by %(deadline)s.") % facts
    else:
        yield _("It is %(name)s’s turn, until %(deadline)s.") % facts
    if not on_turn.bot and (stop := clock.current_stop):
        yield _("The clock stands still until %(moment)s: %(reason)s.") % {
            "moment": word_moment(stop.ends_at),
            "reason": Pause.Reason(stop.reason).label,
        }


def last_turn_in_person(seat: Seat) -> int | None:
    return seat.game.log.filter(seat=seat, via__in=IN_PERSON).values_list("turn", flat=True).last()


def _news(seat: Seat, since: int) -> list[str]:
    """Return a sentence for each turn, from turn `since` on."""
    game, names = seat.game, seat_names(seat.game)
    last_turn = game.turn_number or game.log.aggregate(turn=Max("turn"))["turn"] or 0
    first = max(since, last_turn - MOST_TURNS + 1)

    sentences = ["…"] if first > since else []
    entries = game.entries.filter(turn__gte=first)
    for (number, via), run in groupby(entries, lambda entry: (entry.seat.number, entry.via)):
        player = game.seat(number)
        if via == Via.TIMEOUT:
            sentence = _("Time ran out for %(name)s, so the bot %(deeds)s.")
        elif via == Via.BOT and (player.owner_id or player.stand_in):
            sentence = _("Standing in for %(name)s, the bot %(deeds)s.")
        else:
            sentence = "%(name)s %(deeds)s."
        for passage in tell_story([entry.seen_by(seat.number) for entry in run], names):
            sentences.append(sentence % {"name": names[number], "deeds": passage.deeds})
    return sentences


@dataclass(frozen=True)
class Talk:
    template: ClassVar[str] = "mail/elements/talk.html"
    lines: Sequence[Message]

    def as_text(self) -> str:
        return "\n".join(f"  | {line.author.name}: {line.text}" for line in self.lines)


def _table_talk(seat: Seat) -> Iterator[Element]:
    if lines := lines_for_mail(seat):
        yield Heading(_("Table talk"))
        yield Talk(lines)
        yield SmallPrint(
            _(
                "To answer, start a line of your reply with “say:”. "
                "At the table you can report a message or block its writer."
            )
        )
