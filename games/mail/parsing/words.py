"""Cutting a line into words and giving each its role."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from games.mail.parsing.commands import Hue
from games.mail.parsing.vocabulary import COLOURS, NUMBERS, ORDINALS, SPELT_OUT, WORDS, Role


@dataclass(frozen=True, slots=True)
class Word:
    role: Role
    text: str = ""
    hue: Hue | None = None
    number: int | None = None
    seats: frozenset[int] = frozenset()
    has_article: bool = False  # "die 5"


Lexicon = Mapping[tuple[str, ...], Word]

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "'": "", "’": "", "´": "", "`": ""})
_LINK = re.compile(r"(?<!\S)\S*(?:\w@\w|://|www\.)\S*")
_SMILEY = re.compile(r"(?<!\w)(?:[:;]-?[)(dp]+|<3|xd)(?!\w)")
_ABBREVIATED = re.compile(r"\b(nr|no)\. ?(?=\d)")
_PIECE = re.compile(r"[^\W_]+|[,;.!?&+🔴🟥🟡🟨🟢🟩🔵🟦]")
_CODES = re.compile(r"(?:[rygb][\dj]|sj){1,2}")
_GLUED = re.compile(r"([a-z]+?)(\d|joker)|(\d)(x|mal)")


def _vocabulary() -> Iterator[tuple[str, Word]]:
    for role, entries in WORDS.items():
        yield from ((entry, Word(role)) for entry in entries.split())
    for colour, entries in COLOURS.items():
        for entry in entries.split():
            yield entry, Word(Role.COLOUR, hue=Hue(colour, bare_g=entry == "g"))
    for number, entries in NUMBERS.items():
        yield from ((entry, Word(Role.NUMBER, number=number)) for entry in entries.split())
    for number, entries in ORDINALS.items():
        yield from ((entry, Word(Role.OPTION, number=number)) for entry in entries.split())
    yield from ((str(number), Word(Role.NUMBER, number=number)) for number in range(20))


_KNOWN: Lexicon = {tuple(entry.split("_")): word for entry, word in _vocabulary()}
_LONGEST = 5


def fold(text: str) -> list[str]:
    """Return the words and marks of `text` in one spelling: "Grün4!" is gruen, 4 and "!"."""
    text = unicodedata.normalize("NFKC", text.replace("´", "")).casefold().translate(_UMLAUTS)
    text = _ABBREVIATED.sub("nr ", _SMILEY.sub(" ", _LINK.sub(" link ", text)))
    return [piece for glued in _PIECE.findall(text) for piece in _unglue(glued)]


def lexicon_for(names: Mapping[int, str]) -> Lexicon:
    """Add the seats' names, whole and word by word. No name can change what a word means."""
    seats: dict[tuple[str, ...], set[int]] = {}
    whole = {seat: tuple(fold(name)) for seat, name in names.items()}
    for seat, name in whole.items():
        strange = [(piece,) for piece in name if (piece,) not in _KNOWN]
        short = [form for form in strange if form not in whole.values()]
        for form in (name, *short) if strange else ():
            seats.setdefault(form, set()).add(seat)
    forms = {(*form[:-1], form[-1] + "s"): owners for form, owners in seats.items()} | seats
    players = {form: Word(Role.PLAYER, seats=frozenset(owners)) for form, owners in forms.items()}
    return {**players, **_KNOWN}


def read_words(text: str, lexicon: Lexicon) -> list[Word]:
    """Return the words of `text`. The longest phrase wins."""
    pieces = fold(text)
    words = []
    start = 0
    while start < len(pieces):
        phrases = (tuple(pieces[start : start + length]) for length in range(_LONGEST, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in lexicon), (pieces[start],))
        word = lexicon.get(phrase, Word(Role.UNKNOWN))
        has_article = start > 0 and pieces[start - 1] in ("the", "die", "den", "der")
        words.append(replace(word, text=" ".join(phrase), has_article=has_article))
        start += len(phrase)
    return words


def _unglue(piece: str) -> list[str]:
    if piece in SPELT_OUT:
        return SPELT_OUT[piece].split()
    if _CODES.fullmatch(piece):
        codes = (piece[start : start + 2] for start in range(0, len(piece), 2))
        halves = (half for code in codes for half in ([code] if code == "sj" else code))
        return ["joker" if half == "j" else half for half in halves]
    if (piece,) not in _KNOWN and (glued := _GLUED.fullmatch(piece)):
        halves_found = [half for half in glued.groups() if half]
        if all((half,) in _KNOWN for half in halves_found):
            return halves_found
    return [piece]
