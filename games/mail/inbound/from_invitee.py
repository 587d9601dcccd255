"""A reply from somebody who was invited by address, and has not said yes."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.mail.inbound.acting import Acting
from games.mail.inbound.answers import Answer, Reason, Refuse
from games.mail.inbound.readers import Reader, refusing
from games.mail.reading.commands import ANSWERS, Command, Keyword, Rename, Step
from games.models import InboundMail, Invitation, ReplyToken
from games.services.notifying import addresses
from games.services.seating import invitations


class InviteeReader(Reader):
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
                raise Refuse(Reason.WRONG_SENDER, why % {"sender": self.mail.sender})
            if self.invitation is None:
                raise Refuse(Reason.IMPOSSIBLE, _("This invitation is no longer open."))
            addresses.reachable_again(self.token.address)
            commands = self.commands(None)
            replies = ANSWERS.intersection(commands)
            if replies and Keyword.NO not in replies:
                self._accept(self.invitation, commands, answer)
            elif replies == {Keyword.NO}:
                invitations.decline(self.invitation)
                answer.notes.append(_("You have declined the invitation."))
            else:
                raise Refuse(Reason.NO_COMMAND, _("Please answer the invitation with yes or no."))
        return answer

    def _accept(self, invitation: Invitation, commands: list[Command], answer: Answer) -> None:
        answer.player = self.mail.player = player = invitations.accept(invitation)
        answer.notes.append(_("You are in. Have fun!"))
        extras = Answer(player, None)
        with refusing(extras):  # A name that is taken must not undo the yes.
            wanted = [each for each in commands if not isinstance(each, Step | Keyword)]
            Acting(self.token, player, extras).run(wanted)
        answer.notes += [extras.refusal.why] if extras.refusal else extras.notes
        if extras.refusal or not any(isinstance(each, Rename) for each in commands):
            hint = _("The others know you as %(name)s. To change that, reply “name” and your name.")
            answer.notes.append(hint % {"name": player.name})
