"""The requests about groups and draws. Some of their words mean that only on certain occasions.

"Aussetzen" lays nothing in a turn, and sits out between a group's games.
"""

from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto

from games.mail.reading.clauses import Clause
from games.mail.reading.requests import CUES, Ask, Cues, Request, best_request


class Occasion(Enum):
    IN_GROUP = auto()  # the mail is about a group or one of its games
    BETWEEN_ROUNDS = auto()  # and about no game that is running
    GAME_OVER = auto()  # of a game that belongs to no group
    STANDSTILL = auto()


_GROUP = "group|club|league|gruppe|verein|liga|stammtisch"
_DRAW = "remis|unentschieden|patt"
_NO = "no|not|dont|kein.*|nicht|refuse|decline|reject|withdraw|ablehnen|lehne|zurueck.*"
_AGREE = "agreed?|propose|offer|accept|call|suggest|anbieten|biete|annehmen|nehme|einverstanden"
_OF_DRAWS = f"{_AGREE}|an|ab|want|will|moechte|vor|schlage|machen|about|how|einigen|angebot"
_OF_ROUNDS = (
    f"{_GROUP}|next|naechste.?|diese|rounds?|runden?|games?|spiele?|time|diesmal|mal|erst.*"
    "|while|weile|few|paar|want|will|moechte|setze|like|would"
)
_OF_LEAVING = f"{_GROUP}|want|will|moechte|aus|from|out|like|would"
_SEASON = "season|saison|spielzeit"
_START = "start|starten?|begin|beginnen?|anfangen|loslegen|los|deal|austeilen|resume|fortsetzen"

_ALWAYS = [
    Cues(
        Ask.STANDINGS,
        exact="""standings?|tabelle|tabellenstand|rangliste|punktestand|rankings?|tally
            league&table who|whos&leading|ahead|leads wer&fuehrt|vorne?""",
        along=f"{_GROUP}|send|schick.*|show|zeig.*|see|sehen|whats?|wie|aktuell.*|current|steht",
    ),
    Cues(
        Ask.KEEP_PLAYING,
        exact="""keep|continue|carry&playing|on&together zusammen|gemeinsam&weiterspielen
            zusammen|gemeinsam&weiter&spielen stammtisch regular&table""",
        along="playing|like|would|want|moechte|will|lasst?|machen",
    ),
    Cues(
        Ask.LEAVE,
        exact=f"""leave|leaving|quit|exit|verlasse?n?|aussteigen|abmelden&{_GROUP}
            austreten trete&aus""",
        along=_OF_LEAVING,
    ),
    Cues(Ask.DRAW, "yes", f"{_DRAW} agreed?|propose|offer|suggest&draw|tie", along=_OF_DRAWS),
    Cues(Ask.DRAW, "no", f"{_NO}&{_DRAW}", along=_OF_DRAWS),
]
_ON_OCCASION = {
    Occasion.IN_GROUP: [
        Cues(
            Ask.SIT_OUT,
            exact=f"""sit|sitting&out aussetzen|aus&next|naechste.?|{_GROUP}&aussetzen|setze
                skip&next&rounds?|games?""",
            along=_OF_ROUNDS,
        ),
    ],
    Occasion.BETWEEN_ROUNDS: [
        Cues(Ask.SIT_OUT, exact="aussetzen setze&aus", hints="pause|break", along=_OF_ROUNDS),
        Cues(Ask.LEAVE, exact="leave", hints="quit|aussteigen steige&aus", along=_OF_LEAVING),
        Cues(
            Ask.BACK,
            exact="wieder&dabei|mitspielen|mitmachen spiele|mache&wieder&mit deal&in&again",
            along="will|moechte",
        ),
        Cues(
            Ask.START,
            exact=f"{_START} next|new|another|naechste|neue|noch&{_SEASON}",
            along=f"{_START}|{_SEASON}|{_GROUP}|first|erste|round|runde|next|naechste",
        ),
    ],
    Occasion.GAME_OVER: [Cues(Ask.KEEP_PLAYING, hints="keep&playing weiterspielen")],
    Occasion.STANDSTILL: [
        Cues(
            Ask.DRAW, "yes", "accept|call&draw|tie tie", hints="about|lets&a&draw", along=_OF_DRAWS
        ),
        Cues(Ask.DRAW, "no", f"{_NO}&draw|tie", along=_OF_DRAWS),
    ],
}
# On its occasion, even a guess at the second is better than the first.
_OVERRULED = {(Ask.NO, Ask.KEEP_PLAYING), (Ask.RESIGN, Ask.LEAVE)}


def request_on(occasions: Collection[Occasion], clause: Clause) -> Request | None:
    """Return the clause's request. One of these wins unless it is less sure than a usual one."""
    cues = [*_ALWAYS, *(each for occasion in occasions for each in _ON_OCCASION[occasion])]
    special, usual = best_request(clause, cues), best_request(clause, CUES)
    if special is None:
        return usual
    if clause.is_question and special.ask is not Ask.STANDINGS:
        special = replace(special, is_sure=False)
    elif special.is_sure:
        return special
    return special if usual is None or (usual.ask, special.ask) in _OVERRULED else usual
