"""A reply to a mail that went to a player."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.mail.inbound.acting import Acting
from games.mail.inbound.answers import Answer, Reason, Refuse
from games.mail.inbound.readers import Reader, refusing
from games.mail.reading.commands import Command, Keyword, Step
from games.models import Game, InboundMail, ReplyToken, Seat
from games.services.notifying import addresses
from games.services.playing import stand_ins
from games.services.playing.access import lock_game
from madn_server.links import absolute_url


class PlayerReader(Reader):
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
        if not (answer.refusal or self.sender):
            answer.refusal = self._refuse_stranger()
        if answer.refusal:
            return answer
        addresses.reachable_again(self.sender, answering=answer.seat)
        self._return_from_timeouts(answer)
        with refusing(answer):
            commands = self.commands(answer.seat)
            if answer.seat is None and (urgent := self._most_urgent_game(commands)):
                return urgent
            if not (commands or answer.notes):
                why = _("We found no command at the top of your reply. Reply “help” for a list.")
                raise Refuse(Reason.NO_COMMAND, why)
            Acting(self.token, self.player, answer).run(commands)
        return answer

    def _own_seat(self) -> Seat | None:
        """Return the token's seat in its locked game, if the player may still act for it."""
        if not self.player.may_play:
            raise Refuse(Reason.MAY_NOT_PLAY, _("Your account is suspended."))
        if self.token.seat is None:
            return None
        seat = lock_game(self.token.seat.game_id).seat(self.token.seat.number)
        if seat.owner_id != self.player.pk:
            raise Refuse(Reason.MAY_NOT_PLAY, _("This seat has gone to somebody else."))
        return seat

    def _refuse_stranger(self) -> Refuse:
        why = _(
            "A reply to your mail came from “%(sender)s”, which is not one of your addresses. "
            "If it is yours, add it to your account at %(url)s and confirm it. "
            "Until then, reply from the address that got this mail."
        )
        url = absolute_url("web:account:mail")
        return Refuse(Reason.WRONG_SENDER, why % {"sender": self.mail.sender, "url": url})

    def _return_from_timeouts(self, answer: Answer) -> None:
        """Any sign of life will do, whatever else the reply says."""
        seat = answer.seat
        if seat and seat.stand_in == Seat.StandIn.TIMEOUTS and seat.is_playing:
            stand_ins.take_back(seat.game_id, self.player)
            answer.notes.append(_("You have your seat back."))

    def _most_urgent_game(self, commands: list[Command]) -> Answer | None:
        """A reply to a digest does not tell which game it means, so one game is put before it."""
        moves = any(isinstance(each, Step) for each in commands)
        game = Game.objects.on_turn_of(self.player).order_by("deadline", "pk").first()
        if game is None or not (moves or commands == [Keyword.STATUS]):
            return None
        why = _("We cannot tell from that mail which game you mean. To play this one, reply here.")
        refusal = Refuse(Reason.UNCLEAR, why) if moves else None
        return Answer(self.player, game.seat_on_turn, self.sender, refusal=refusal)
