"""The requests that carry something of the writer's own: a text, a name, a date, an address."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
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
from games.mail.reading.words import Lexicon, cards_named, fold, read_words

_START = r"(?:^|(?<=[,;.!:] )|(?<=[,;])|(?<=\band )|(?<=\bund ))(?:(?:please|bitte|do) )?"
_POLITELY = r"(?:(?:can|could|would) you (?:please )?|(?:kannst du|könnt ihr) (?:bitte )?)?"
_SAY = re.compile(r"\b(?:say|sage?) ?: ?(?P<text>.*)", re.IGNORECASE)
_IN_SENTENCES = {*HEDGES, Role.WISH, Role.FILLER, Role.PLAYER, Role.UNKNOWN}
_LEADING = ("and", "und", "then", "dann", "please", "bitte")
_TELL = re.compile(
    rf"{_START}(?:{_POLITELY}(?:tell|let(?= \w+ know)|say to|sage?t?|richte|schreibe?"
    r"|bestelle?(?:n sie)?|übermittle|forward to|gib(?= \w+(?: mal)? weiter)|(?:an|to)(?= \w+:)"
    r"|(?:message|nachricht|pass (?:this )?on) (?:for|to|an|für)|an(?= \w+ weiter))"
    r"|kannst du(?=(?: bitte)? \w+(?: bitte)? (?:sagen|ausrichten)))"
    r"(?: bitte| doch| mal| dem| der)* (?P<who>\w+)"
    r"(?: (?:bitte|please|mal|von mir|from me|aus|know|that|sagen|ausrichten|weiter\w*)\b)*"
    r"(?P<colon>:)?,? (?!(?:\w+ )?(?:nichts?|nix|nothing)(?:,| davon| dass))(?P<text>(?(colon).+|[^.!?]+[.!?]*))",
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
_OF_DATES = r"\d.* next were habe tomorrow .*morgen end ende zum einschliesslich inclusive"
_ABOUT_ABSENCE = re.sub(
    "[ &]", "|", " ".join([_ABSENT, _UNTIL, _SPAN, _OF_DATES, *MONTHS, *WEEKDAYS])
)
_NEW_GAME = (
    "new|another|second|separate|start|neue.?|noch|zweites|starten?|beginnen?|mach.*&game|match|spiel|partie"
    "|runde invite|einladen lade?&ein"
)
_PLAY_WITH = (
    "play|game|spielen?|uebe|partie&against|gegen|with|mit play|opponent&bot|robot|computer"
)
_STRANGER = re.compile(r"\b(?:with|mit|against|gegen) ([A-ZÄÖÜ]\w+)\W*$")
_WISH = "please|bitte|want|like|can|could|lets|moechte|will|kann|kannst|gerne?"
_BOT = "bots?|computer|robot|roboter"
_BOTS = {"easy|leicht.*|einfache.*": "easy", "strong|hard|stark.*|schwer.*": "strong"}
_ABOUT_GAMES = "|".join(
    [*re.split("[ &]", f"{_NEW_GAME} {_PLAY_WITH}"), _BOT, *_BOTS, "link|two|three|zwei|drei"]
)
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
    if (found := _SAY.search(line)) and not _is_mid_sentence(line[: found.start()], lexicon):
        line = line[: found.start()]
        requests += [Request(Ask.SAY, found["text"])] if found["text"] else []
    elif (found := _TELL.search(line)) and _is_somebody(found["who"], lexicon):
        line = f"{line[: found.start()]} {line[found.end() :]}"
        text = found["text"].strip(' "„“”')
        requests.append(Request(Ask.SAY, text, not cards_named(read_words(text, lexicon))))
    if (found := _NAME.search(line)) and (request := _name(found, lexicon)):
        line = f"{line[: found.start()]}, {line[found.end() :]}"
        requests.insert(0, request)
    return line.strip(), requests


def _is_mid_sentence(before: str, lexicon: Lexicon) -> bool:
    """Whether it is like "I must say:", and unlike "2 say:"."""
    words = read_words(before, lexicon) if before.rstrip()[-1:].isalpha() else []
    return any(word.role in _IN_SENTENCES and word.text not in _LEADING for word in words[-1:])


def _is_somebody(word: str, lexicon: Lexicon) -> bool:
    return bool(_EVERYBODY.fullmatch(word)) or any(each.names for each in read_words(word, lexicon))


def _name(found: re.Match[str], lexicon: Lexicon) -> Request | None:
    """Tell "Ich heiße Erna" from "Ich heiße das nicht gut"."""
    name = found["name"].strip(" .\"'„“”")
    words = read_words(name, lexicon)
    is_capital = all(part[0].isupper() or part in ("and", "und", "von") for part in name.split())
    is_prose = any(word.role in (*HEDGES, Role.FILLER, Role.AT, Role.ON) for word in words)
    if found["command"]:
        is_prose = not words or words[0].text in ("a", "an", "your")
    if not words or (not is_capital and (is_prose or found["call"])):
        return None
    is_english = "name is" in found[0].lower()  # "My name is spelt wrong"
    is_sure = found["command"] or is_capital or len(words) <= (1 if is_english else 2)
    is_saying = found["call"] and re.search(r"\d", found.string[found.end() :])
    return Request(Ask.NAME, name, bool(is_sure and not is_saying))


@dataclass
class Text:
    """What a request may draw on from the other clauses."""

    clauses: Sequence[Clause]
    today: date

    def __post_init__(self) -> None:
        self.wants_game = any(has_cue(each, _NEW_GAME) for each in self.clauses)
        self.wants_vacation = any(has_cue(each, _VACATION) for each in self.clauses)
        self.tells_of_absence = any(has_cue(each, _ABSENT) for each in self.clauses)
        body = " ".join(each.text for each in self.clauses if not each.is_signature)
        self.addresses: list[str] = _ADDRESS.findall(body)
        self.folded = f" {' '.join(fold(body))} "


def detailed_request(clause: Clause, text: Text) -> Request | None:
    """Return the clause's request if it has an address, a code, a date, a zone or opponents."""
    addresses = _ADDRESS.findall(clause.text)
    if addresses and has_cue(clause, "add|address|.*adresse|hinzu.*") and not text.wants_game:
        stray = stray_words(clause, "add|link|.*adresse|address|e|e?mail|hinzu.*|fuege?|account")
        return Request(Ask.ADD_ADDRESS, addresses[0].rpartition("<")[2].rstrip(">"), not stray)
    if (code := _CODE.search(clause.text)) and len(clause.words) <= MOST_STRAY_WORDS + 2:
        return Request(Ask.CODE, code[0])
    if clause.roles & {Role.COLOUR, *JOKERS}:
        return None
    return _time_zone(clause, text) or _vacation(clause, text) or _game(clause, text)


def _vacation(clause: Clause, text: Text) -> Request | None:
    pieces = [piece for piece, _ in pieces_of(clause)]
    ends = [index for index, piece in enumerate(pieces) if re.fullmatch(_UNTIL, piece)]
    days = read_days(pieces[ends[-1] :] if ends else pieces, text.today)
    stray = stray_words(clause, _ABOUT_ABSENCE)
    is_absent = has_cue(clause, _ABSENT)
    if is_absent and not days and has_cue(clause, "until|bis") and len(stray) < 2:
        return Request(Ask.VACATION)
    is_end = ends or has_cue(clause, f"{_SPAN}|back|zurueck|wieder|letzter|last")
    if not (days and is_end and text.tells_of_absence) or has_cue(
        clause, "was|war|waren|had|hatte"
    ):
        return None
    if not is_absent and pieces[0] == "bis" and len(pieces) == 2:
        return None  # "bis morgen"
    is_mine = not stray or (
        text.wants_vacation and has_cue(clause, "i|im|we|were|ich|bin|wir|back")
    )
    starts_later = has_cue(clause, "from|ab|vom|von|starting") and not has_cue(
        clause, "today|heute"
    )
    is_hedged = HEDGES.intersection(stray) or has_cue(clause, "is|ist") or clause.is_question
    is_hedged = is_hedged or Role.PLAYER in clause.roles
    is_sure = is_mine and len(days) == 1 and not (starts_later or is_hedged)
    return Request(Ask.VACATION, days[0].isoformat(), is_sure)


def _time_zone(clause: Clause, text: Text) -> Request | None:
    is_named = has_cue(clause, _ZONE)
    if not (is_named or has_cue(clause, "times?|clock|uhrzeit|zeit")):
        return None
    zones = {zone for place, zone in _zones_by_place().items() if f" {place} " in text.folded}
    is_sure = is_named and len(zones) < 2 and not clause.roles & {Role.NOT, Role.MAYBE, Role.WH}
    if zones:
        return Request(Ask.TIME_ZONE, min(zones), is_sure)
    is_opening = is_sure and has_cue(replace(clause, words=clause.words[:2]), _ZONE)
    return Request(Ask.TIME_ZONE) if is_opening else None


@cache
def _zones_by_place() -> dict[str, str]:
    cities = {
        " ".join(fold(city.rpartition("/")[2])): zone
        for _, zones in zones_by_region("UTC")
        for zone, city in zones
    }
    return cities | {place: zone for zone, places in _PLACES.items() for place in places.split()}


def _game(clause: Clause, text: Text) -> Request | None:
    is_new = has_cue(clause, _NEW_GAME)
    if not (is_new or has_cue(clause, _PLAY_WITH)):
        return None
    sentence = [each for each in text.clauses if each.sentence == clause.sentence]
    listed = filter(is_only_opponents, sentence[sentence.index(clause) + 1 :])
    others = [name for each in listed for name in _opponents(each)]
    named = [*_opponents(clause)] or ([others.pop(0)] if others and "@" in others[0] else [])
    named = named or text.addresses[:1]
    if not named and is_new:
        named = _STRANGER.findall(clause.text)
    stray = stray_words(clause, "|".join([_ABOUT_GAMES, *fold(" ".join(named))]))
    if not named or len(stray) > MOST_STRAY_WORDS or Role.NOT in stray:
        return None
    # "Let the bot play for me" and "I like to play with Tom" ask for no game.
    is_bot = named[0].startswith(BOT_PREFIX)
    is_subject = has_cue(replace(clause, words=clause.words[:2]), _BOT)
    if not is_new and is_bot and (is_subject or has_cue(clause, "let|lass|for|fuer|soll|turn|zug")):
        return None
    is_clear = (is_new or is_bot or "@" in named[0]) and all(len(w.names) < 2 for w in clause.words)
    is_wish = len(stray) <= 2 and has_cue(clause, _WISH) and not HEDGES.intersection(stray)
    return Request(Ask.NEW_GAME, "\n".join(named + others), is_clear and (is_wish or not stray))


def is_only_opponents(clause: Clause) -> bool:
    """Whether the clause goes on with a list of opponents: "… und Lena"."""
    is_stranger = clause.is_joined and [word.role for word in clause.words] == [Role.UNKNOWN]
    return any(_opponents(clause)) and (is_stranger or not stray_words(clause, _ABOUT_GAMES))


def _opponents(clause: Clause) -> Iterator[str]:
    if addresses := _ADDRESS.findall(clause.text):
        yield from addresses
    elif has_cue(clause, _BOT):
        kind = next((kind for cue, kind in _BOTS.items() if has_cue(clause, cue)), "steady")
        counts = (word.number for word in clause.words if word.role is Role.NUMBER)
        yield from [BOT_PREFIX + kind] * (next(counts, 1) or 1)
    elif known := [min(word.names) for word in clause.words if word.names]:
        yield from dict.fromkeys(known)
    elif len(clause.words) == 1:
        yield from re.findall(r"\b[A-ZÄÖÜ]\w+", clause.text)[-1:]
