"""The requests that carry something of the writer's own: a text, a name, a date, an address."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from accounts.zones import zones_by_region
from games.mail.reading.clauses import Clause
from games.mail.reading.dates import read_days
from games.mail.reading.requests import (
    BOT_PREFIX,
    MOST_STRAY_WORDS,
    Ask,
    Request,
    has_cue,
    pieces_of,
    stray_words,
)
from games.mail.reading.vocabulary import HEDGES, JOKERS, MONTHS, WEEKDAYS, Role
from games.mail.reading.words import Lexicon, fold, read_words

_START = r"(?:^|(?<=[,;.!:] )|(?<=[,;])|(?<=\band )|(?<=\bund ))(?:(?:please|bitte|do) )?"
_POLITELY = r"(?:(?:can|could|would) you (?:please )?|(?:kannst du|könnt ihr) (?:bitte )?)?"
_SAY = re.compile(r"\b(?:say|sage?) ?: ?(?P<text>.*)", re.IGNORECASE)
_TELL = re.compile(
    rf"{_START}(?:{_POLITELY}(?:tell|let(?= \w+ know)|say to|sage?t?|richte|schreibe?"
    r"|bestelle?(?:n sie)?|übermittle|forward to|gib(?= \w+(?: mal)? weiter)|(?:an|to)(?= \w+:)"
    r"|(?:message|nachricht|pass (?:this )?on) (?:for|to|an|für)|an(?= \w+ weiter))"
    r"|kannst du(?=(?: bitte)? \w+(?: bitte)? (?:sagen|ausrichten)))"
    r"(?: bitte| doch| mal| dem| der)* (?P<who>\w+)"
    r"(?: (?:bitte|please|mal|von mir|from me|aus|know|that|sagen|ausrichten|weiter\w*)\b)*"
    r"(?P<colon>:)?,? (?!nicht|nix|nothing)(?P<text>(?(colon).+|[^.!?]+[.!?]*))",
    re.IGNORECASE,
)
_EVERYBODY = re.compile("him|her|them|everyone|everybody|ihm|ihr|ihnen|allen", re.IGNORECASE)
# A name runs until the sentence ends or goes on. "Dr. Erna" and "Tom and Jerry" are whole.
_GOES_ON = (
    r"(?<=[^\W\d]{3})\. | (?:and|und) (?-i:[a-z\d])"
    r"| (?:please|bitte|from now|instead|in the game|ändern|hei[ßs]+en)\b"
)
_NAME = re.compile(
    rf"{_START}{_POLITELY}(?:name(?: bitte)? (?:(?:auf|in|zu)(?= .* ändern)|ändern (?:auf|in|zu))"
    r"|(?P<command>name(?! ändern)(?: ist?\b)?+\b ?+:?+)"
    r"|my name (?:is|should (?:be )?(?:[a-z]+ as )?)|mein name ist"
    r"|ich hei[ßs]+e|ich (?:möchte|will?)(?= [^,.]* hei[ßs]+en)|nenne?[tn]?(?: sie)? mich"
    r"|(?P<call>(?:you can )?call me)|(?:change|set) my (?:\w+ )?name to|rename me(?: to)?"
    r"|(?:ändere?t? )?(?:bitte )?(?:meinen )?namen(?: bitte| doch| ändern)* (?:in|auf|zu))"
    r"(?: (?:bitte|ab jetzt|ab sofort|künftig|jetzt|einfach|übrigens"
    r"|doch|lieber|gerne?|im spiel)\b)* ?+"
    rf"(?P<name>(?:(?!{_GOES_ON})[^,;!?])+)(?: ändern| hei[ßs]+en)?",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"(?:(?:\"[^\"]+\"|[A-ZÄÖÜ]\w+(?: [A-ZÄÖÜ]\w+)?) <)?[\w.+'-]+@[\w-]+(?:\.[\w-]+)+>?"
)
_CODE = re.compile(r"\b[b-df-hj-np-tv-xz]{4}[- ]?[b-df-hj-np-tv-xz]{4}\b", re.IGNORECASE)

_VACATION = "vacation|hold|holidays?|.*pause|urlaub.*|ferien|pausier.*|anhalten|freeze"
_ABSENT = (
    f"{_VACATION}|travell?ing|abroad|offline|break|hospital|trip|verreis.*|unterwegs|abwesen.*"
    "|krankenhaus|kur|reha|dienstreise away|gone|weg&im|i|we|were|bin|sind|until|till|bis"
    " nicht&da|erreichbar away"
)
_UNTIL = "until|till?|through|to|bis"
_SPAN = "days?|weeks?|tagen?|wochen?"
_OF_DATES = r"\d.* next were habe tomorrow morgen end ende"
_ABOUT_ABSENCE = re.sub(
    "[ &]", "|", " ".join([_ABSENT, _UNTIL, _SPAN, _OF_DATES, *MONTHS, *WEEKDAYS])
)
_NEW_GAME = (
    "new|another|second|separate|start|neue.?|noch|zweites|starte.?|beginnen?|mach.*&game|match|spiel|partie"
    "|runde invite|einladen lade?&ein"
)
_PLAY_WITH = (
    "play|game|spielen?|uebe|partie&against|gegen|with|mit play|opponent&bot|robot|computer"
)
_BOT = "bots?|computer|robot|roboter"
_BOTS = {"easy|leicht.*|einfache.*": "easy", "strong|hard|stark.*|schwer.*": "strong"}
_ABOUT_GAMES = "|".join([*re.split("[ &]", f"{_NEW_GAME} {_PLAY_WITH}"), _BOT, *_BOTS, "link"])
_ZONE = "zeitzone|timezone|tz|uhrzeiten time&zone|pacific|eastern times&adjust|change"
_PLACES = {
    "Europe/Berlin": "deutschland deutsche germany german mez cet hamburg muenchen koeln",
    "Europe/Vienna": "wien oesterreich austria",
    "Europe/Zurich": "zuerich schweiz switzerland",
    "Europe/London": "uk england britain british gmt",
    "America/New_York": "eastern est",
    "America/Los_Angeles": "pacific pst california kalifornien",
}


def cut_free_text(line: str, lexicon: Lexicon) -> tuple[str, list[Request]]:
    """Return the line without what is to be said or is a new name, and those requests."""
    requests = []
    if found := _SAY.search(line):
        line = line[: found.start()]
        requests += [Request(Ask.SAY, found["text"])] if found["text"] else []
    elif (found := _TELL.search(line)) and _is_somebody(found["who"], lexicon):
        line = f"{line[: found.start()]} {line[found.end() :]}"
        requests.append(Request(Ask.SAY, found["text"].strip(' "„“”')))
    if (found := _NAME.search(line)) and (request := _name(found, lexicon)):
        line = f"{line[: found.start()]}, {line[found.end() :]}"
        requests.insert(0, request)
    return line.strip(), requests


def _is_somebody(word: str, lexicon: Lexicon) -> bool:
    return bool(_EVERYBODY.fullmatch(word)) or any(each.names for each in read_words(word, lexicon))


def _name(found: re.Match[str], lexicon: Lexicon) -> Request | None:
    """Tell "Ich heiße Erna" from "Ich heiße das nicht gut"."""
    name = found["name"].strip(" .\"'„“”")
    words = read_words(name, lexicon)
    is_capital = all(part[0].isupper() or part in ("and", "und", "von") for part in name.split())
    is_prose = any(word.role in (*HEDGES, Role.FILLER, Role.AT, Role.ON) for word in words)
    if not words or (not is_capital and (is_prose or found["call"])):
        return None
    is_sure = found["command"] or is_capital or len(words) == 1
    is_saying = found["call"] and re.search(r"\d", found.string[found.end() :])
    return Request(Ask.NAME, name, bool(is_sure and not is_saying))


def detailed_request(clause: Clause, clauses: Sequence[Clause], today: date) -> Request | None:
    """Return the clause's request if it has an address, a code, a date, a zone or opponents."""
    addresses = _ADDRESS.findall(clause.text)
    if addresses and has_cue(clause, "add|address|.*adresse|hinzu.*") and not _wants_game(clauses):
        stray = stray_words(clause, "add|link|.*adresse|address|e|e?mail|hinzu.*|fuege?|account")
        return Request(Ask.ADD_ADDRESS, addresses[0].rpartition("<")[2].rstrip(">"), not stray)
    if (code := _CODE.search(clause.text)) and len(clause.words) <= MOST_STRAY_WORDS + 2:
        return Request(Ask.CODE, code[0])
    if clause.roles & {Role.COLOUR, *JOKERS}:
        return None
    return (
        _time_zone(clause, clauses) or _vacation(clause, clauses, today) or _game(clause, clauses)
    )


def _vacation(clause: Clause, clauses: Sequence[Clause], today: date) -> Request | None:
    pieces = [piece for piece, _ in pieces_of(clause)]
    ends = [index for index, piece in enumerate(pieces) if re.fullmatch(_UNTIL, piece)]
    days = read_days(pieces[ends[-1] :] if ends else pieces, today)
    stray = stray_words(clause, _ABOUT_ABSENCE)
    is_absent = has_cue(clause, _ABSENT)
    if is_absent and not days and has_cue(clause, "until|bis") and len(stray) < 2:
        return Request(Ask.VACATION)
    is_asked_for = any(has_cue(other, _VACATION) for other in clauses)
    is_end = ends or has_cue(clause, f"{_SPAN}|back|zurueck|wieder|letzter|last")
    is_explained = any(has_cue(other, _ABSENT) for other in clauses)
    if not (days and is_end and is_explained) or has_cue(clause, "was|war|waren|had|hatte"):
        return None
    if not is_absent and pieces[0] == "bis" and len(pieces) == 2:
        return None  # "bis morgen"
    is_mine = not stray or (is_asked_for and has_cue(clause, "i|im|we|were|ich|bin|wir|back"))
    starts_later = has_cue(clause, "from|ab|vom|von|starting") and not has_cue(
        clause, "today|heute"
    )
    is_hedged = HEDGES.intersection(stray) or has_cue(clause, "is|ist") or clause.is_question
    is_sure = is_mine and len(days) == 1 and not (starts_later or is_hedged)
    return Request(Ask.VACATION, days[0].isoformat(), is_sure)


def _time_zone(clause: Clause, clauses: Sequence[Clause]) -> Request | None:
    is_named = has_cue(clause, _ZONE)
    if not (is_named or has_cue(clause, "times?|clock|uhrzeit|zeit")):
        return None
    typed = f" {' '.join(piece for each in clauses for piece in fold(each.text))} "
    zones = {zone for place, zone in _zones_by_place().items() if f" {place} " in typed}
    is_sure = is_named and len(zones) < 2 and not clause.roles & {Role.NOT, Role.MAYBE, Role.WH}
    return Request(Ask.TIME_ZONE, min(zones, default=""), is_sure) if is_named or zones else None


@cache
def _zones_by_place() -> dict[str, str]:
    cities = {
        " ".join(fold(city.rpartition("/")[2])): zone
        for _, zones in zones_by_region("UTC")
        for zone, city in zones
    }
    return cities | {place: zone for zone, places in _PLACES.items() for place in places.split()}


def _wants_game(clauses: Sequence[Clause]) -> bool:
    return any(has_cue(clause, _NEW_GAME) for clause in clauses)


def _game(clause: Clause, clauses: Sequence[Clause]) -> Request | None:
    is_new = has_cue(clause, _NEW_GAME)
    if not (is_new or has_cue(clause, _PLAY_WITH)):
        return None
    later = [each for each in clauses if each.sentence == clause.sentence]
    listed = [each for each in later[later.index(clause) + 1 :] if is_only_opponents(each)]
    opponents = [name for each in (clause, *listed) for name in _opponents(each)]
    typed = [
        found for each in clauses if not each.is_signature for found in _ADDRESS.findall(each.text)
    ]
    stranger = re.search(r"\b(?:with|mit|against|gegen) ([A-ZÄÖÜ]\w+)\W*$", clause.text)
    opponents = opponents or typed[:1] or ([stranger[1]] if stranger and is_new else [])
    stray = stray_words(clause, _ABOUT_GAMES)
    if not opponents or len(stray) > MOST_STRAY_WORDS or Role.NOT in stray:
        return None
    # "Let the bot play for me" and "I like to play with Tom" ask for no game.
    is_bot = opponents[0].startswith(BOT_PREFIX)
    if not is_new and is_bot and has_cue(clause, "let|lass|for|fuer|soll|turn|zug"):
        return None
    is_clear = (is_new or is_bot or typed) and all(len(word.names) < 2 for word in clause.words)
    is_sure = is_clear and len(stray) <= 2 and not HEDGES.intersection(stray)
    return Request(Ask.NEW_GAME, "\n".join(dict.fromkeys(opponents)), bool(is_sure))


def is_only_opponents(clause: Clause) -> bool:
    return any(_opponents(clause)) and not stray_words(clause, _ABOUT_GAMES)


def _opponents(clause: Clause) -> Iterator[str]:
    if addresses := _ADDRESS.findall(clause.text):
        yield from addresses
    elif has_cue(clause, _BOT):
        yield BOT_PREFIX + next(
            (kind for cue, kind in _BOTS.items() if has_cue(clause, cue)), "steady"
        )
    else:
        yield from (min(word.names) for word in clause.words if word.names)
