"""Cutting text into words and giving each its role, also where it is mistyped."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.engine.cards import Colour
from games.mail.reading import vocabulary
from games.mail.reading.vocabulary import JOKERS, VERBS, Role


@dataclass(frozen=True, slots=True)
class Word:
    role: Role
    text: str = ""
    colour: Colour | None = None
    number: int | None = None
    names: frozenset[str] = frozenset()  # of the people who go by this word
    has_article: bool = False  # "die 5"


Lexicon = Mapping[tuple[str, ...], Word]

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "'": "", "’": "", "´": "", "`": ""})
_LINK = re.compile(r"(?<!\S)\S*(?:\w@\w|://|www\.)\S*")
_SMILEY = re.compile(r"(?<!\w)(?:[:;]-?[)(dp]+|<3|xd|(?:h[aei]){2,})(?!\w)")
_NUMBER_SIGN = re.compile(r"(?:\b(?:nr|no)\.? ?|#)(?=\d)")
_STRETCHED = re.compile(r"([a-w])\1{2,}")
_PIECE = re.compile(r"\d+(?:[.:/-]\d+)+|[^\W_]+|[🔴🟥🟡🟨🟢🟩🔵🟦👍]")
_CODES = re.compile(r"(?:[rygb][\dj]|sj){1,2}")
_GLUED = re.compile(r"([a-z]+?)(\d|joker)|(\d)([a-z]+)")
_LONGEST = 5


def _entries() -> Iterator[tuple[str, Word]]:
    for names in vocabulary.MONTHS:
        yield from ((name, Word(Role.UNIT)) for name in names.split())
    for role, entries in vocabulary.WORDS.items():
        yield from ((entry, Word(role)) for entry in entries.split())
    for colour, entries in vocabulary.COLOURS.items():
        yield from ((entry, Word(Role.COLOUR, colour=colour)) for entry in entries.split())
    for number, entries in vocabulary.NUMBERS.items():
        for entry in (*entries.split(), str(number)):
            yield entry, Word(Role.NUMBER, number=number)
    for number, entries in vocabulary.ORDINALS.items():
        yield from ((entry, Word(Role.OPTION, number=number)) for entry in entries.split())


_KNOWN: Lexicon = {tuple(entry.split("_")): word for entry, word in _entries()}
_WORTH_GUESSING = [
    phrase[0]
    for phrase, word in _KNOWN.items()
    if len(phrase) == 1
    and len(phrase[0]) > 2
    and word.role in {*VERBS, *JOKERS, Role.COLOUR, Role.NUMBER, Role.OPTION, Role.SHOW}
]


def fold(text: str) -> list[str]:
    """Return the words of `text` in one spelling: "Grün4!" is gruen and 4."""
    text = unicodedata.normalize("NFKC", text.replace("´", "")).casefold().translate(_UMLAUTS)
    text = _NUMBER_SIGN.sub("nr ", _SMILEY.sub(" ", _LINK.sub(" link ", text)))
    pieces = _PIECE.findall(_STRETCHED.sub(r"\1", text))
    return [piece for glued in pieces for piece in _unglue(glued)]


def lexicon_for(names: Iterable[str]) -> Lexicon:
    """Add people's names, whole and word by word. No name can change what a word means."""
    owners: dict[tuple[str, ...], set[str]] = {}
    whole = {name: tuple(fold(name)) for name in names}
    for name, pieces in whole.items():
        strange = [(piece,) for piece in pieces if (piece,) not in _KNOWN]
        short = [form for form in strange if form not in whole.values()]
        for form in (pieces, *short) if strange else ():
            owners.setdefault(form, set()).add(name)
    forms = {(*form[:-1], form[-1] + "s"): who for form, who in owners.items()} | owners
    players = {form: Word(Role.PLAYER, names=frozenset(who)) for form, who in forms.items()}
    return {**players, **_KNOWN}


def read_words(text: str, lexicon: Lexicon) -> list[Word]:
    """Return the words of `text`. The longest phrase wins."""
    pieces = fold(text)
    words: list[Word] = []
    start = 0
    while start < len(pieces):
        phrases = (tuple(pieces[start : start + length]) for length in range(_LONGEST, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in lexicon), (pieces[start],))
        word = lexicon.get(phrase, Word(Role.UNKNOWN))
        before = pieces[start - 1] if start else ""
        if word.role in VERBS and before in vocabulary.BEFORE_NOUNS:
            word = Word(Role.IDIOM)
        elif phrase == ("bin",) and {"the", "my", "it", "red", "yellow", "green", "blue"} & {
            *pieces
        }:
            word = Word(Role.DISCARD)
        elif phrase == ("mal",) and words and words[-1].role is Role.NUMBER:
            word = Word(Role.TIMES)
        words.append(
            replace(word, text=" ".join(phrase), has_article=before in vocabulary.DEFINITE)
        )
        start += len(phrase)
    return words


def mended(words: list[Word]) -> list[Word]:
    """Return the words with typos and the slips of dictation put right, if they fit then."""
    has_verb = any(word.role in VERBS - {Role.CHOOSE} for word in words)
    has_colour = any(word.colour for word in words)
    guesses: list[Word] = []
    for word, after in zip_longest(words, words[1:]):
        follows_colour = bool(guesses and guesses[-1].role in (Role.COLOUR, Role.OPTION))
        guess = word
        if word.role is Role.UNKNOWN or (follows_colour and (after is None or after.colour)):
            meant = vocabulary.MISHEARD.get(word.text)
            if not meant and word.role is Role.UNKNOWN:
                meant = nearest(word.text, _WORTH_GUESSING)
            guess = replace(_KNOWN[meant,], text=meant) if meant else word
        is_idle = (
            guess.role in VERBS and (has_verb or (len(word.text) < 4 and not has_colour))
        ) or (
            guess.role is Role.NUMBER
            and not follows_colour
            and (len(words) > 2 or len(word.text) < 4)
        )
        guesses.append(word if is_idle else guess)
    return guesses


def without_quantities(words: list[Word]) -> list[Word]:
    """Make the numbers in "um 3" and "2 days" words like any other."""
    padded = [Word(Role.FILLER), *words, Word(Role.FILLER)]
    return [
        Word(Role.IDIOM, word.text)
        if word.number and not before.colour and _is_quantity(before, word, after)
        else word
        for before, word, after in zip(padded, words, padded[2:], strict=False)
    ]


def _is_quantity(before: Word, number: Word, after: Word) -> bool:
    is_ordinal = number.role is Role.OPTION and after.text in ("game", "spiel", "partie")
    return before.role is Role.AT or after.role is Role.UNIT or is_ordinal


def cards_named(words: list[Word]) -> int:
    """Count the cards that are named in full. "4 b" is rather a house number."""
    pairs = pairwise(word for word in words if word.role is not Role.FILLER)
    colour_first = number_first = 0
    for one, other in pairs:
        colour_first += bool(one.colour and other.role is Role.NUMBER)
        number_first += bool(one.role is Role.NUMBER and other.colour and len(other.text) > 1)
    return max(colour_first, number_first) + sum(word.role in JOKERS for word in words)


def nearest(typed: str, candidates: Iterable[str]) -> str | None:
    """Return the word that is one slip away, or two in a long one. Another initial is no slip."""
    alike = [word for word in candidates if word[0] == typed[0] or word[:2] == typed[1::-1]]
    slips = 0 if len(typed) < 3 else 1 if len(typed) < 7 else 2
    found = process.extractOne(typed, alike, scorer=OSA.distance, score_cutoff=slips)
    return found[0] if found else None


def _unglue(piece: str) -> list[str]:
    if re.fullmatch("[1-5]s", piece):
        return [vocabulary.NUMBERS[int(piece[0])].split()[1]]
    if piece in vocabulary.SPELT_OUT:
        return vocabulary.SPELT_OUT[piece].split()
    if _CODES.fullmatch(piece):
        codes = (piece[start : start + 2] for start in range(0, len(piece), 2))
        halves = (half for code in codes for half in ([code] if code == "sj" else code))
        return ["joker" if half == "j" else half for half in halves]
    if (piece,) not in _KNOWN and (glued := _GLUED.fullmatch(piece)):
        halves_found = [half for half in glued.groups() if half]
        if all((half,) in _KNOWN for half in halves_found):
            return halves_found
    return [piece]
