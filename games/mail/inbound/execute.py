"""Executing the commands of a player's reply. An exception undoes all of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots.roster import Bot
from games.engine.actions import Resign
from games.engine.notation import parse_wish
from games.engine.refusals import IllegalAction
from games.engine.table import Phase
from games.mail.inbound.answers import Answer, Reason, ReplyError, word_doubt
from games.mail.parsing.commands import (
    ANSWERS,
    Autoplay,
    Command,
    DiscardCard,
    Keyword,
    Rename,
    Say,
    Step,
    Vacation,
)
from games.mail.parsing.dates import read_date
from games.mail.parsing.errors import Unclear
from games.mail.parsing.lookahead import Plan
from games.mail.parsing.planning import plan_turn
from games.mail.reply_tokens import RESIGN_QUESTION
from games.models import Game, ReplyToken, Seat, Via
from games.services import inbox
from games.services.access import lock_seat
from games.services.identity.preferences import change_preferences
from games.services.playing import play, stand_ins
from games.services.playing.bots import rest_of_turn
from games.services.seating import lobby, rematch
from games.services.social import talk
from games.services.timekeeping import vacations
from games.wording.refusals import word_refusal
from games.wording.times import word_moment


@dataclass
class Executor:
    token: ReplyToken
    player: User
    answer: Answer

    def run(self, commands: Sequence[Command]) -> None:
        steps = [command for command in commands if isinstance(command, Step)]
        keywords = {command for command in commands if isinstance(command, Keyword)}
        # Talk goes first, since a move may end the game and a rematch leads to another table.
        for command in commands:
            match command:
                case Rename(name):
                    self.rename(name)
                case Vacation(until):
                    self.go_on_vacation(until)
                case Say(text):
                    talk.say(self.seat().game_id, self.player, text)
                    self.note(_("Your message has been passed on to the table."))
        self.answer.wants_help = Keyword.HELP in keywords
        self.answer.wants_status = Keyword.STATUS in keywords
        if Keyword.BACK in keywords:
            self.come_back()

        replies = keywords & ANSWERS
        is_torn = Keyword.NO in replies and (len(replies) > 1 or Keyword.RESIGN in keywords)
        if is_torn or (Keyword.RESIGN in keywords and steps):
            raise ReplyError(
                Reason.UNCLEAR, _("Your reply asks for two things that do not go together.")
            )
        if steps:  # A "yes" before a move is a manner of speaking, and agrees to nothing.
            self.move(steps)
        elif Keyword.RESIGN in keywords:
            self.resign()
        elif Keyword.REMATCH in keywords:
            self.ask_for_rematch()
        elif replies:
            self.take_reply(replies)
            if not (self.answer.notes or self.answer.question or keywords - replies):
                why = _("That mail asked no question to answer with yes or no.")
                raise ReplyError(Reason.NO_COMMAND, why)

    def seat(self) -> Seat:
        """Return the token's seat as it is now, in its locked game."""
        if self.token.seat is None:
            raise ReplyError(
                Reason.UNCLEAR, _("We cannot tell from that mail which game you mean.")
            )
        return lock_seat(self.token.seat.game_id, self.player)[1]

    def note(self, sentence: str) -> None:
        self.answer.notes.append(sentence)

    def move(self, steps: Sequence[Step]) -> None:
        seat = self.seat()
        before = seat.game.version
        game = make_move(self.token, seat, self.player, steps)
        self.answer.actions = [entry.action for entry in game.entries.filter(number__gt=before)]

    def resign(self) -> None:
        seat = self.seat()
        play.require_active(seat.game)
        if seat.place is not None:
            raise ReplyError(Reason.IMPOSSIBLE, _("You have left this game."))
        if self.token.question == RESIGN_QUESTION and not has_acted_since(self.token, seat):
            play.submit(seat.game_id, self.player, seat.game.version, [Resign()], Via.EMAIL)
            self.note(_("You have resigned."))
        else:
            self.answer.question = RESIGN_QUESTION

    def ask_for_rematch(self) -> None:
        sequel = rematch.ask(self.seat().game_id, self.player)
        self.answer.seat = sequel.seat_of(self.player)
        self.note(_("You have a seat in the rematch."))

    def take_reply(self, replies: set[Keyword]) -> None:
        """Take a yes or a no. One that answers anything leaves a note."""
        question, yes = self.token.question, Keyword.NO not in replies
        if question == RESIGN_QUESTION and Keyword.OK in replies:  # "OK, I'm in"
            self.answer.question = RESIGN_QUESTION
        elif question == RESIGN_QUESTION and yes:
            self.resign()
        elif question == RESIGN_QUESTION:
            inbox.withdraw_question(self.token)
            self.note(_("Good, you stay in the game."))
        elif self.token.seat and (seat := self.seat()).status != Seat.Status.TAKEN:
            self.answer_invitation(seat.game, yes=yes)
        elif self.token.seat and yes and self.token.turn is None and not self.token.version:
            self.note(_("You are in already."))  # a second yes to an invitation

    def answer_invitation(self, game: Game, *, yes: bool) -> None:
        if yes:
            lobby.join(game.pk, self.player)
            self.note(_("You are in. Have fun!"))
        else:
            lobby.decline(game.pk, self.player)
            self.note(_("You have declined the invitation."))

    def come_back(self) -> None:
        if vacations.current_vacation(self.player):
            vacations.end_vacation(self.player)
            self.note(_("Welcome back! Your vacation has ended."))
        if self.token.seat and (seat := self.seat()).stand_in:
            stand_ins.take_back(seat.game_id, self.player)
            self.note(_("You have your seat back."))

    def rename(self, name: str) -> None:
        try:
            change_preferences(self.player, name=name)
        except ValidationError as error:
            self.player.refresh_from_db()
            raise ReplyError(Reason.IMPOSSIBLE, error.messages[0]) from None
        self.note(_("Your name is now %(name)s.") % {"name": self.player.name})

    def go_on_vacation(self, until: str) -> None:
        last_day = read_date(until, timezone.localdate())
        if last_day is None:
            raise ReplyError(
                Reason.UNCLEAR,
                _("We could not tell the date. Write it like this: “vacation until 24 August”."),
            )
        pause = vacations.go_on_vacation(self.player, vacations.end_of_day(self.player, last_day))
        moment = word_moment(pause.ends_at)
        self.note(
            _("Enjoy your vacation! Your clocks stand still until %(moment)s.") % {"moment": moment}
        )


def make_move(token: ReplyToken, seat: Seat, player: User, steps: Sequence[Step]) -> Game:
    """Run the steps for a seat of a locked game, and return the game as it is then."""
    game = seat.game
    plan = _plan_move(token, seat, player, steps)
    if plan.wishes:
        game = play.submit(game.pk, player, game.version, plan.wishes, Via.EMAIL)
    if plan.autoplay:
        # One by one, since no request may name a card that it draws itself.
        for action in rest_of_turn(game, game.seat(seat.number), Bot.STEADY):
            game = play.submit(game.pk, player, game.version, [action], Via.EMAIL)
    return game


def has_acted_since(token: ReplyToken, seat: Seat) -> bool:
    return seat.game.log.filter(number__gt=token.version, seat=seat).exists()


def _plan_move(token: ReplyToken, seat: Seat, player: User, steps: Sequence[Step]) -> Plan:
    game = seat.game
    play.require_active(game)
    view = game.view(seat.number)
    if view.turn is None:
        if token.turn is None:
            raise ReplyError(Reason.STALE, _("It is not your turn."))
        raise ReplyError(Reason.STALE, _("You answered the mail of a turn that is over."))
    if token.turn != view.turn.number:
        raise ReplyError(
            Reason.STALE,
            _("You answered an older mail, and the table has changed since. Answer this one."),
        )
    choices = [[parse_wish(wish) for wish in choice] for choice in token.choices]
    if has_acted_since(token, seat):
        choices = []
        if not _is_only_a_discard(steps, view.turn.phase):
            raise ReplyError(
                Reason.STALE,
                _("You have played part of this turn since that mail. Go on from this one."),
            )
    try:
        return plan_turn(view, steps, choices, german=player.language == "de")
    except Unclear as unclear:
        raise ReplyError(Reason.UNCLEAR, word_doubt(unclear), unclear.options) from None
    except IllegalAction as illegal:
        raise ReplyError(Reason.ILLEGAL, word_refusal(illegal.refusal)) from None


def _is_only_a_discard(steps: Sequence[Step], phase: Phase) -> bool:
    match steps:
        case [DiscardCard()]:
            return True
        case [Autoplay()]:
            return phase is Phase.DISCARD
    return False
