"""Handling a reply for the player or invitee to whom its token was sent, and for nobody else."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.addresses import same_mailbox, validate_address
from accounts.errors import ServiceError
from accounts.models import User
from games.mail.inbound.answers import Answer, Reason, ReplyError, word_doubt
from games.mail.inbound.execute import Executor
from games.mail.parsing.commands import ANSWERS, Command, Keyword, Rename, Step
from games.mail.parsing.errors import Unclear
from games.mail.parsing.reply import read_commands
from games.mail.reply_tokens import ADDRESS_QUESTION
from games.models import Game, InboundMail, Invitation, ReplyToken, Seat
from games.services import inbox
from games.services.access import lock_game
from games.services.identity import sender_addresses
from games.services.notifying import addresses
from games.services.playing import stand_ins
from games.services.seating import invitations
from games.wording.names import names_in_mail


class Handler(ABC):
    def __init__(self, mail: InboundMail, token: ReplyToken, own_addresses: list[str]) -> None:
        self.mail, self.token = mail, token
        matches = [own for own in own_addresses if same_mailbox(own, mail.sender)]
        self.sender = (
            mail.sender.lower() if mail.sender.lower() in matches else next(iter(matches), "")
        )
        self.language, self.time_zone = settings.LANGUAGE_CODE, settings.TIME_ZONE

    def answer(self) -> Answer:
        """Act on the mail, in its reader's language."""
        with translation.override(self.language), timezone.override(self.time_zone):
            return self.act()

    @abstractmethod
    def act(self) -> Answer: ...

    @abstractmethod
    def blank_answer(self) -> Answer: ...

    def apologise(self) -> Answer:
        with translation.override(self.language):
            answer = self.blank_answer()
            answer.seat = None  # The fault may lie in the game.
            answer.refusal = ReplyError(Reason.IMPOSSIBLE, _("Something went wrong on our side."))
            return answer

    def commands(self, seat: Seat | None) -> list[Command]:
        try:
            passages = [tuple(passage) for passage in self.mail.passages]
            return read_commands(passages, names_in_mail(seat.game) if seat else {})
        except Unclear as unclear:
            raise ReplyError(Reason.UNCLEAR, word_doubt(unclear)) from None


@contextmanager
def refusing(answer: Answer) -> Iterator[None]:
    """Turn a refusal in the block into the answer, and undo whatever the block has done."""
    seat, notes = answer.seat, list(answer.notes)
    try:
        with transaction.atomic():
            yield
    except ReplyError as refusal:
        answer.refusal = refusal
    except ServiceError as refused:
        answer.refusal = ReplyError(Reason.IMPOSSIBLE, refused.detail)
    if answer.refusal:
        answer.seat, answer.notes, answer.actions, answer.question = seat, notes, [], ""


class PlayerHandler(Handler):
    def __init__(self, mail: InboundMail, token: ReplyToken, player: User) -> None:
        super().__init__(mail, token, player.addresses())
        self.player = mail.player = player
        self.language, self.time_zone = player.language, player.time_zone

    def blank_answer(self) -> Answer:
        return Answer(self.player, None, self.sender)

    def act(self) -> Answer:
        answer = self.blank_answer()
        with refusing(answer):
            answer.seat = self._own_seat()
        if answer.refusal:
            return answer
        is_settled = self._settle_address_question(answer)
        if not (is_settled or self._knows_sender()):
            return self._refuse_stranger(answer)
        addresses.reachable_again(self.sender, answering=answer.seat)
        self._return_from_timeouts(answer)
        with refusing(answer):
            commands = self.commands(answer.seat)
            if is_settled:
                counts = self._knows_sender()
                commands = [each for each in commands if counts and each not in ANSWERS]
            if answer.seat is None and (urgent := self._most_urgent_game(commands)):
                return urgent
            if not (commands or answer.notes):
                why = _("We could not tell what you want to do. Reply “help” for examples.")
                raise ReplyError(Reason.NO_COMMAND, why)
            Executor(self.token, self.player, answer).run(commands)
        return answer

    def _own_seat(self) -> Seat | None:
        """Return the token's seat in its locked game, if the player may still act for it."""
        if not self.player.may_play:
            raise ReplyError(Reason.MAY_NOT_PLAY, _("Your account is suspended."))
        if self.token.seat is None:
            return None
        seat = lock_game(self.token.seat.game_id).seat(self.token.seat.number)
        if seat.owner_id != self.player.pk:
            raise ReplyError(Reason.MAY_NOT_PLAY, _("This seat has gone to somebody else."))
        return seat

    def _knows_sender(self) -> bool:
        further = sender_addresses.of(self.player).values_list("address", flat=True)
        return bool(self.sender) or any(same_mailbox(each, self.mail.sender) for each in further)

    def _refuse_stranger(self, answer: Answer) -> Answer:
        why = _("A reply to your mail came from “%(sender)s”, an address that we do not know.")
        answer.refusal = ReplyError(Reason.WRONG_SENDER, why % {"sender": self.mail.sender})
        with suppress(ValidationError):
            validate_address(self.mail.sender)
            answer.question, answer.offered_address = ADDRESS_QUESTION, self.mail.sender.lower()
        return answer

    def _settle_address_question(self, answer: Answer) -> bool:
        """Take a yes or no to "is this address yours?", and return whether there was one.

        It may come from that very address: only the player's own mailbox has this token.
        """
        address = self.token.address
        if self.token.question != ADDRESS_QUESTION:
            return False
        if not (self._knows_sender() or same_mailbox(address, self.mail.sender)):
            return False
        try:
            replies = ANSWERS.intersection(self.commands(answer.seat))
        except ReplyError:
            return False
        if replies == {Keyword.NO}:
            inbox.withdraw_question(self.token)
            sender_addresses.remove(self.player.guardian or self.player, address)
            note = _("Good. Replies from %(address)s do not count.")
        elif Keyword.YES in replies and Keyword.NO not in replies:
            sender_addresses.add(self.player, address)
            note = _("From now on you can also answer from %(address)s.")
        else:
            return False
        answer.notes.append(note % {"address": address})
        return True

    def _return_from_timeouts(self, answer: Answer) -> None:
        """Any reply takes the seat back from a bot that stood in after timeouts."""
        seat = answer.seat
        if seat and seat.stand_in == Seat.StandIn.TIMEOUTS and seat.is_playing:
            stand_ins.take_back(seat.game_id, self.player)
            answer.notes.append(_("You have your seat back."))

    def _most_urgent_game(self, commands: list[Command]) -> Answer | None:
        """Answer a move in reply to a digest, which names no game, with the most urgent game."""
        moves = any(isinstance(each, Step) for each in commands)
        game = Game.objects.on_turn_of(self.player).order_by("deadline", "pk").first()
        if game is None or not (moves or commands == [Keyword.STATUS]):
            return None
        why = _("We cannot tell from that mail which game you mean. To play this one, reply here.")
        refusal = ReplyError(Reason.UNCLEAR, why) if moves else None
        return Answer(self.player, game.seat_on_turn, self.sender, refusal=refusal)


class InviteeHandler(Handler):
    def __init__(self, mail: InboundMail, token: ReplyToken) -> None:
        super().__init__(mail, token, [token.address])
        self.invitation = invitations.for_token(token)
        known = User.objects.with_address(token.address).first() or self.invitation
        if known := known or Invitation.objects.filter(address=token.address).last():
            self.language, self.time_zone = known.language, known.time_zone

    def blank_answer(self) -> Answer:
        seat = self.invitation.seat if self.invitation else None
        locale = {"language": self.language, "time_zone": self.time_zone}
        return Answer(None, seat, self.token.address, locale)

    def act(self) -> Answer:
        answer = self.blank_answer()
        with refusing(answer):
            if not self.sender:
                why = _("A reply came from “%(sender)s”. Please reply from the invited address.")
                raise ReplyError(Reason.WRONG_SENDER, why % {"sender": self.mail.sender})
            if self.invitation is None:
                raise ReplyError(Reason.IMPOSSIBLE, _("This invitation is no longer open."))
            addresses.reachable_again(self.token.address)
            commands = self.commands(None)
            replies = ANSWERS.intersection(commands)
            if replies and Keyword.NO not in replies:
                self._accept(self.invitation, commands, answer)
            elif replies == {Keyword.NO}:
                invitations.decline(self.invitation)
                answer.notes.append(_("You have declined the invitation."))
            else:
                raise ReplyError(
                    Reason.NO_COMMAND, _("Please answer the invitation with yes or no.")
                )
        return answer

    def _accept(self, invitation: Invitation, commands: list[Command], answer: Answer) -> None:
        answer.player = self.mail.player = player = invitations.accept(invitation)
        answer.notes.append(_("You are in. Have fun!"))
        extras = Answer(player, None)
        with refusing(extras):  # A name that is taken must not undo the yes.
            wanted = [each for each in commands if not isinstance(each, Step | Keyword)]
            Executor(self.token, player, extras).run(wanted)
        answer.notes += [extras.refusal.why] if extras.refusal else extras.notes
        if extras.refusal or not any(isinstance(each, Rename) for each in commands):
            hint = _("The others know you as %(name)s. To change that, reply “name” and your name.")
            answer.notes.append(hint % {"name": player.name})
