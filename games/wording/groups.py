"""A group's terms and progress, as pages, mail and the API word them."""

from fractions import Fraction

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Group, Member
from games.wording.names import all_of, member_name
from games.wording.rules import variants_of
from games.wording.times import word_duration


def word_points(points: Fraction) -> str:
    """Return "2", "2.5" or "2.33"."""
    return number_format(f"{float(points):.2f}".rstrip("0").rstrip("."))


def word_round(group: Group, season: int, number: int) -> str:
    """Return "round 2 of 5" or, from the second season on, "season 2, round 1 of 5"."""
    is_counted = group.rounds and season == group.season and number <= group.rounds
    words = _("round %(number)d of %(rounds)d") if is_counted else _("round %(number)d")
    words %= {"number": number, "rounds": group.rounds}
    if season == 1:
        return words
    return _("season %(season)d, %(round)s") % {"season": season, "round": words}


def word_winners(winners: list[Member]) -> str:
    if not winners:
        return _("The season is over. No game was played to its end.")
    sentence = ngettext("%(names)s has won the season.", "%(names)s share the title.", len(winners))
    return sentence % {"names": all_of(map(member_name, winners))}


def terms_of_group(group: Group) -> list[str]:
    """Return what somebody who is asked to join would want to know."""
    rounds, days = group.rounds, group.round_days
    terms = [
        ngettext("A season has %(count)d round.", "A season has %(count)d rounds.", rounds)
        % {"count": rounds}
        if rounds
        else _("The group plays on and on, and keeps a tally."),
        ngettext("A round starts every day.", "A round starts every %(count)d days.", days)
        % {"count": days}
        if days
        else _("A round starts when the last has ended."),
        _("Tables have %(count)d seats, as far as that works out.") % {"count": group.table_size},
        _("Time for each turn: %(duration)s.") % {"duration": word_duration(group.turn_seconds)},
    ]
    if group.weekend_zone:
        terms.append(_("Weekends do not count."))
    terms += [str(variant.sentence) for variant in variants_of(group.rules)]
    if group.public:
        terms.append(_("Anybody may watch, but nobody sees your hand."))
    return terms
