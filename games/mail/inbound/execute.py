"""Acting on a player's reply: what is sure is done, what is likely is offered, the rest is talk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from accounts.errors import ServiceError
from games.engine.actions import Resign
from games.mail.inbound.answers import Reason, ReplyError, refusing
from games.mail.inbound.moves import Verdict, current_view, has_acted_since, judge_move, make_move
from games.mail.inbound.requests import RequestRunner
from games.mail.inbound.talk import pass_on, settle_talk
from games.mail.reading.reply import Reply
from games.mail.reading.requests import ANSWERS, ONLY_SHOWING, Ask, Request
from games.mail.reading.turns import Plan
from games.mail.reply_tokens import OFFER_QUESTION, RESIGN_QUESTION
from games.models import Game, Seat, Via
from games.services import inbox
from games.services.playing import play
from games.services.seating import lobby, rematch

# The language goes first, for the notes. A move may end the game, and these two lead to another.
_FIRST, _LAST = (Ask.LANGUAGE, Ask.TIME_ZONE), (Ask.REMATCH, Ask.NEW_GAME)
_NEVER_OFFERED = frozenset({*ANSWERS, *ONLY_SHOWING, Ask.RESIGN, Ask.PASS_ON, Ask.CODE})


@dataclass
class Executor(RequestRunner):
    may_act: bool = True  # false if the sender may be forged: all is only offered then

    def run(self, reply: Reply) -> None:
        answer, talk = self.answer, reply.talk
        answer.shows |= reply.asks & ONLY_SHOWING
        with refusing(answer):
            verdict = self._judge(reply)
            if reply.claims and not (verdict.plans or verdict.why_not):
                reply = replace(reply, claims=[], talk=reply.text, tells_of_cards=True)
                talk = reply.talk
            if reply.claims and not (verdict.is_sure and self.may_act):
                self._ask_back(reply, verdict)
            else:
                self._act(reply, verdict.plans[0] if reply.claims else None)
        if self.token.question == OFFER_QUESTION and Ask.PASS_ON not in reply.asks:
            talk = f"{self.token.talk} {talk}"  # The "yes" to that mail meant its question.
        if answer.refusal and not answer.offers:
            talk = " ".join([*(each.value for each in reply.requests if each.ask is Ask.SAY), talk])
        is_private = reply.tells_of_cards or bool(
            answer.refusal or answer.offers or self.token.talk
        )
        settle_talk(answer, self.token.seat, talk.strip(), may_pass=self.may_act and not is_private)
        if not (
            answer.refusal or answer.notes or answer.actions or answer.question or answer.shows
        ):
            answer.refusal = ReplyError(Reason.NO_COMMAND, "")

    def _offered(self) -> list[Request]:
        is_open = self.token.question == OFFER_QUESTION
        return [Request(Ask(ask), value) for ask, value in self.token.offers] if is_open else []

    def _judge(self, reply: Reply) -> Verdict:
        if not reply.claims:
            return Verdict([])
        offered = [Plan.parse(each.value) for each in self._offered() if each.ask is Ask.MOVE]
        agreed = offered[0] if offered and offered[0].wishes and Ask.NO not in reply.asks else None
        try:
            return judge_move(self.token, self.seat(), reply, agreed)
        except (ReplyError, ServiceError):
            if reply.is_move_sure:
                raise
            return Verdict([])  # Out of turn, a card in a sentence is talk.

    def _ask_back(self, reply: Reply, verdict: Verdict) -> None:
        """Nothing is done by halves, so the reply's requests wait with its move."""
        reason = Reason.ILLEGAL if verdict.why_not else Reason.UNCLEAR
        self.answer.refusal = ReplyError(reason, verdict.why_not)
        if verdict.plans:
            best, *others = map(str, verdict.plans)
            sure = [each for each in reply.requests if each.is_sure and _is_offerable(each)]
            self.answer.offer([Request(Ask.MOVE, best), *sure])
            self.answer.options = others

    def _act(self, reply: Reply, plan: Plan | None) -> None:
        asks = reply.asks if self.may_act else set()
        sure = [each for each in reply.requests if each.is_sure and self.may_act]
        likely = [each for each in reply.requests if each not in sure]
        if (
            self.token.question == RESIGN_QUESTION
            and reply.is_hedged
            and not plan
            and Ask.NO not in asks
        ):
            asks = asks - {Ask.RESIGN} | {Ask.OK}  # "Ja, wo denkst du hin, natürlich nicht!"
        if Ask.RESIGN in asks and (plan or Ask.NO in asks):
            why = _("Your reply asks for two things that do not go together.")
            raise ReplyError(Reason.UNCLEAR, why)
        offered = self._offered()
        is_picked = plan and offered and offered[0].ask is Ask.MOVE and Ask.NO not in asks
        if offered and (is_picked or asks & {Ask.YES, Ask.OK}):
            inbox.withdraw_question(self.token)
            sure += [
                each for each in offered if each not in sure and not (plan and each.ask is Ask.MOVE)
            ]
        elif not plan and Ask.RESIGN not in asks and asks & ANSWERS:
            likely += self._take_answer(asks)

        self._do_all(sure, plan)
        if not plan and Ask.RESIGN in asks:
            self._resign()
        elif not plan and Request(Ask.RESIGN) in likely and self._is_playing():
            self.answer.question = RESIGN_QUESTION
        self.answer.offer([each for each in likely if self._is_worth_offering(each)])

    def _do_all(self, requests: Sequence[Request], plan: Plan | None) -> None:
        for request in sorted(requests, key=lambda each: each.ask not in _FIRST):
            if request.ask is Ask.MOVE:
                current_view(self.token, self.seat())
                plan = Plan.parse(request.value)
            elif request.ask is Ask.PASS_ON:
                pass_on(self.answer, self.token, self.seat(), request.value)
            elif request.ask not in _LAST:
                self.do(request)
        if plan:
            seat = self.seat()
            before = seat.game.version
            game = make_move(seat, self.player, plan)
            self.answer.actions = [entry.action for entry in game.entries.filter(number__gt=before)]
        # One further game at most, and a rematch only if no other is named.
        for request in sorted(
            (each for each in requests if each.ask in _LAST), key=lambda each: each.ask
        )[:1]:
            seat = self.answer.seat
            if not (plan and request.ask is Ask.REMATCH):
                self.do(request)
            self.answer.seat = seat if plan else self.answer.seat

    def _take_answer(self, asks: set[Ask]) -> list[Request]:
        """Take a yes or a no, and return what it may have meant if the mail asked nothing."""
        question, yes = self.token.question, Ask.NO not in asks
        seat = self.seat() if self.token.seat else None
        if question == RESIGN_QUESTION and Ask.OK in asks:  # "OK, I'm in"
            self.answer.question = RESIGN_QUESTION
        elif question == RESIGN_QUESTION and yes:
            self._resign()
        elif question in (RESIGN_QUESTION, OFFER_QUESTION):
            inbox.withdraw_question(self.token)
            is_resignation = question == RESIGN_QUESTION
            self.note(
                _("Good, you stay in the game.") if is_resignation else _("Good that we asked.")
            )
        elif seat and seat.status != Seat.Status.TAKEN:
            self._answer_invitation(seat.game, yes=yes)
        elif seat and self.token.talk and Ask.PASS_ON not in asks and asks & {Ask.YES, Ask.NO}:
            pass_on(self.answer, self.token, seat, "once" if yes else "")
        elif seat and yes and seat.game.has_ended and asks <= ANSWERS:
            return [Request(Ask.REMATCH)]
        elif seat and yes and inbox.was_invitation(self.token):
            self.note(_("You are in already."))
        return []

    def _answer_invitation(self, game: Game, *, yes: bool) -> None:
        if yes:
            lobby.join(game.pk, self.player)
            self.note(_("You are in. Have fun!"))
        else:
            lobby.decline(game.pk, self.player)
            self.note(_("You have declined the invitation."))

    def _resign(self) -> None:
        seat = self.seat()
        play.require_active(seat.game)
        if seat.place is not None:
            raise ReplyError(Reason.IMPOSSIBLE, _("You have left this game."))
        if self.token.question == RESIGN_QUESTION and not has_acted_since(self.token, seat):
            play.submit(seat.game_id, self.player, seat.game.version, [Resign()], Via.EMAIL)
            self.note(_("You have resigned."))
        else:
            self.answer.question = RESIGN_QUESTION

    def _is_playing(self) -> bool:
        return self.token.seat is not None and self.seat().is_playing

    def _is_worth_offering(self, request: Request) -> bool:
        """Only what could be done now is worth a question."""
        if request.ask in (Ask.REMATCH, Ask.SAY) and self.token.seat is None:
            return False
        if request.ask is Ask.REMATCH:
            return rematch.is_possible(self.seat().game)
        if request.ask is Ask.BACK:
            return self.is_absent()
        return _is_offerable(request)


def _is_offerable(request: Request) -> bool:
    is_unreadable = request.ask in (Ask.VACATION, Ask.TIME_ZONE) and not request.value
    return request.ask not in _NEVER_OFFERED and not is_unreadable
