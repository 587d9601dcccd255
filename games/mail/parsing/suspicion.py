"""Whether text that was not understood may have been meant as a move."""

from itertools import pairwise

from games.mail.parsing.vocabulary import (
    COLOURS,
    CORRECTIONS,
    EVERYDAY_VERBS,
    NO_TYPOS,
    SECOND_THOUGHTS,
    VERBS,
    WORDS,
    Role,
)
from games.mail.parsing.words import Word

_EVERYDAY = frozenset(EVERYDAY_VERBS.split())
_VERBS = [verb for role in VERBS for verb in WORDS[role].split() if len(verb) > 3] + ["auto"]
_COLOURS = [colour for entries in COLOURS.values() for colour in entries.split() if len(colour) > 2]
_PILES = frozenset({Role.DISCARD_PILE, Role.STOCK, Role.SOME_PILE})
_JOKERS = frozenset({Role.JOKER, Role.SUPER_JOKER})
GAME_WORDS = frozenset({Role.COLOUR, Role.NUMBER, Role.CARD, Role.AUTO, *_JOKERS, *_PILES})
_ARTICLES = frozenset({"the", "a", "das", "dem", "ein", "mein", "die"})


def names_card(words: list[Word]) -> bool:
    if any(word.role in _JOKERS for word in words):
        return True
    for one, other in pairwise(word for word in words if word.role is not Role.FILLER):
        if other.role is Role.NUMBER and (one.hue or _is_typo(one, _COLOURS)):
            return True
        # "4 b" is rather a house number.
        if one.role is Role.NUMBER and other.hue and len(other.text) > 1:
            return True
    return False


def looks_like_move(words: list[Word]) -> bool:
    """Judge one part of a line."""
    if any(word.text in SECOND_THOUGHTS.split() for word in words):
        return True
    about_game = any(word.role in GAME_WORDS for word in words)
    if any(word.role in VERBS and (about_game or word.text not in _EVERYDAY) for word in words):
        return True
    telling = [word for word in words if word.role not in (Role.FILLER, Role.HEDGE)]
    if not telling:
        return False
    first, *rest = telling
    if first.role in VERBS:
        return not any(word.text in _ARTICLES for word in words[: words.index(first)])
    return is_mistyped_verb(first) and all(word.role is not Role.UNKNOWN for word in rest)


def corrects_number(words: list[Word]) -> bool:
    """Judge a whole line below a move: "ach nee, doch die 1"."""
    numbers = [word for word in words if word.number is not None]
    return any(word.has_article for word in numbers) or (
        bool(numbers)
        and any(word.role is Role.HEDGE or word.text in CORRECTIONS.split() for word in words)
    )


def is_mistyped_verb(word: Word) -> bool:
    return _is_typo(word, _VERBS)


def _is_typo(word: Word, originals: list[str]) -> bool:
    if word.role is not Role.UNKNOWN or len(word.text) < 3 or word.text in NO_TYPOS.split():
        return False
    return any(_one_slip_apart(word.text, original) for original in originals)


def _one_slip_apart(typed: str, meant: str) -> bool:
    """One letter too many, too few, wrong or swapped. A wrong first letter makes another word."""
    if abs(len(typed) - len(meant)) > 1:
        return False
    same = 0
    while same < min(len(typed), len(meant)) and typed[same] == meant[same]:
        same += 1
    typed, meant = typed[same:], meant[same:]
    swapped = typed[:2] == meant[1::-1] and typed[2:] == meant[2:]
    return swapped or (same > 0 and (typed[1:] in (meant, meant[1:]) or typed == meant[1:]))
