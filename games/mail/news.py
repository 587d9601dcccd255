"""What has happened at a table since a player last looked."""

from itertools import groupby

from django.db.models import Max
from django.utils.translation import gettext as _

from games.models import IN_PERSON, Seat, Via
from games.wording.players import seat_names
from games.wording.story import tell_story

MOST_TURNS = 12


def last_turn_in_person(seat: Seat) -> int | None:
    return seat.game.log.filter(seat=seat, via__in=IN_PERSON).values_list("turn", flat=True).last()


def news_for(seat: Seat, since: int) -> list[str]:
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
