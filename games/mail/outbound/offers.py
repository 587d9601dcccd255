"""Asking back: "Did you mean …?", and whether to pass somebody's words on."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.conf import settings
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from games.bots.roster import Bot
from games.mail.outbound.board import Board
from games.mail.outbound.elements import Element, Note, Paragraph, Quote, Replies
from games.mail.reading.requests import BOT_PREFIX, Ask, Request
from games.mail.reading.turns import Plan
from games.models import Seat
from games.wording.moves import word_plan
from games.wording.names import all_of, bot_name, name_in_mail, names_in_mail


def did_you_mean(
    token: str, offers: Sequence[Request], others: Sequence[Plan], board: Board | None
) -> Iterator[Element]:
    meant = "; ".join(_word_request(offer, board) for offer in offers)
    yield Note(_("Did you mean: %(request)s?") % {"request": meant})
    meanings = {pgettext("command", "yes"): _("Do that")}
    for plan in others if board else ():
        if board and not plan.autoplay and (number := board.number_of(plan.wishes)):
            meanings[str(number)] = capfirst(_word_move(plan, board))
    meanings[pgettext("command", "no")] = _("I meant something else")
    yield Replies(token, meanings)


def offer_to_pass_on(token: str, words: str, seat: Seat) -> Iterator[Element]:
    others = [each for each in seat.game.seat_list if each != seat and each.owner]
    names = {"names": all_of(map(name_in_mail, others))}
    yield Paragraph(_("Shall we pass this on to %(names)s? So far nobody has seen it.") % names)
    yield Quote(words)
    meanings = {pgettext("command", "send"): _("Pass it on")}
    if not seat.passes_on_talk:
        meanings[pgettext("command", "always")] = _("This, and all I write at this table")
    yield Replies(token, meanings)


def _word_move(plan: Plan, board: Board) -> str:
    if not plan.wishes:
        return _("let the bot play this turn")
    words = word_plan(board.view, plan.wishes, names_in_mail(board.game))
    return _("%(move)s – let the bot play the rest") % {"move": words} if plan.autoplay else words


def _word_request(request: Request, board: Board | None) -> str:
    value = request.value
    match request.ask:
        case Ask.MOVE if board:
            return _word_move(Plan.parse(value), board)
        case Ask.VACATION:
            value = date_format(date.fromisoformat(value), pgettext("date format", "l j F Y"))
        case Ask.LANGUAGE:
            value = dict(settings.LANGUAGES)[value]
        case Ask.MAIL_MODE:
            value = str(User.MailMode(value).label)
        case Ask.WHOLE_TURNS if value == "off":
            return _("see your new cards before you discard, from now on")
        case Ask.DRAW if value == "no":
            return _("play on without a draw")
        case Ask.NEW_GAME:
            value = all_of(map(_opponent, value.splitlines()))
    sentences = {
        Ask.SAY: _("tell the table “%(value)s”"),
        Ask.NAME: _("change your name to “%(value)s”"),
        Ask.VACATION: _("take a vacation until %(value)s"),
        Ask.BACK: _("end your absence"),
        Ask.LANGUAGE: _("change the language to %(value)s"),
        Ask.TIME_ZONE: _("change your time zone to %(value)s"),
        Ask.MAIL_MODE: _("set your mail to “%(value)s”"),
        Ask.WHOLE_TURNS: _("play whole turns with one reply, from now on"),
        Ask.ADD_ADDRESS: _("add %(value)s to your account"),
        Ask.REMATCH: _("play a rematch"),
        Ask.DRAW: _("end this game in a draw"),
        Ask.KEEP_PLAYING: _("keep playing together, game after game"),
        Ask.SIT_OUT: _("sit out your group’s coming rounds"),
        Ask.LEAVE: _("leave your group"),
        Ask.START: _("deal your group’s next round"),
        Ask.NEW_GAME: _("start a new game with %(value)s"),
    }
    return sentences[request.ask] % {"value": value}


def _opponent(name: str) -> str:
    return bot_name(Bot(name.removeprefix(BOT_PREFIX))) if name.startswith(BOT_PREFIX) else name
