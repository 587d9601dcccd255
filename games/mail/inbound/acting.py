"""Carrying out the commands of a player's reply: all of them, or by an exception none."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.actions import Resign
from games.mail.inbound.answers import Answer, Reason, Refuse
from games.mail.inbound.moves import has_acted_since, make_move
from games.mail.reading.commands import ANSWERS, Command, Keyword, Rename, Say, Step, Vacation
from games.mail.reading.dates import read_date
from games.models import Game, ReplyToken, Seat, Via
from games.services.identity.preferences import change_preferences
from games.services.playing import play, stand_ins
from games.services.playing.access import lock_seat
from games.services.seating import lobby, rematch
from games.services.social import talk
from games.services.timekeeping import vacations
from games.wording.times import word_moment

RESIGN_QUESTION = "resign"


@dataclass
class Acting:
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
        if Keyword.BACK in keywords:
            self.come_back()

        replies = keywords & ANSWERS
        is_torn = Keyword.NO in replies and (len(replies) > 1 or Keyword.RESIGN in keywords)
        if is_torn or (Keyword.RESIGN in keywords and steps):
            raise Refuse(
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
                raise Refuse(Reason.NO_COMMAND, why)

    def seat(self) -> Seat:
        """Return the token's seat as it is now, in its locked game."""
        if self.token.seat is None:
            raise Refuse(Reason.UNCLEAR, _("We cannot tell from that mail which game you mean."))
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
            raise Refuse(Reason.IMPOSSIBLE, _("You have left this game."))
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
            ReplyToken.objects.filter(pk=self.token.pk).update(question="")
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
            raise Refuse(Reason.IMPOSSIBLE, error.messages[0]) from None
        self.note(_("Your name is now %(name)s.") % {"name": self.player.name})

    def go_on_vacation(self, until: str) -> None:
        last_day = read_date(until, timezone.localdate())
        if last_day is None:
            raise Refuse(
                Reason.UNCLEAR,
                _("We could not tell the date. Write it like this: “vacation until 24 August”."),
            )
        pause = vacations.go_on_vacation(self.player, vacations.end_of_day(self.player, last_day))
        moment = word_moment(pause.ends_at)
        self.note(
            _("Enjoy your vacation! Your clocks stand still until %(moment)s.") % {"moment": moment}
        )
