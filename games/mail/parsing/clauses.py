"""One verb and the words that go with it, as the steps of a turn. `spelling` has the letters."""

import re
from collections.abc import Callable
from dataclasses import replace

from games.engine.cards import HIGHEST
from games.mail.parsing.commands import (
    Autoplay,
    BareCard,
    BlockRow,
    Choice,
    DiscardCard,
    DrawCard,
    FreeRow,
    Hue,
    Mention,
    PlayCard,
    Step,
    TakeCard,
)
from games.mail.parsing.spelling import Ungrammatical, scan, spell, without
from games.mail.parsing.vocabulary import Role
from games.mail.parsing.words import Word

_CARD = "(?:c[njs]|[nj]c(?![nj])|sc(?![nj])|[js])"
_MOST_DRAWS = 3


def read_clause(verb: Role | None, words: list[Word]) -> list[Step]:
    """Return the steps that the clause stands for, or raise `Ungrammatical`."""
    if choice := _choice(verb, words):
        return [choice]
    if verb not in _READERS or not (steps := _READERS[verb](words)):
        raise Ungrammatical
    return steps


def _choice(verb: Role | None, words: list[Word]) -> Choice | None:
    spelt = spell(words).strip(",")
    numbers = [word for word in words if word.number is not None]
    if len(numbers) != 1 or verb not in (None, Role.CHOOSE, Role.PLAY, Role.TAKE):
        return None
    [word] = numbers
    if spelt in ("#n", "#", "##"):
        return Choice(word.number or 0)
    # "play 2" may be a card, and "take 2" two cards.
    if spelt == "n" and (verb in (None, Role.CHOOSE) or (verb is Role.TAKE and word.has_article)):
        return Choice(word.number or 0, may_mean_card=word.has_article or not word.text.isdigit())
    return None


def _hue(words: list[Word]) -> Hue | None:
    return next((word.hue for word in words if word.hue), None)


def _number(words: list[Word]) -> int | None:
    return next((word.number for word in words if word.number is not None), None)


def _mention(words: list[Word]) -> Mention:
    spelt, number = spell(words), _number(words)
    if number is not None and not 1 <= number <= HIGHEST:
        raise Ungrammatical
    return Mention(_hue(words), number, joker="j" in spelt, super_joker="s" in spelt)


def _cards(words: list[Word]) -> list[Mention]:
    return [_mention(found["card"]) for found in scan(f"(?P<card>{_CARD})", words)]


def _bare(words: list[Word]) -> list[Step]:
    words = without(words, "k,")
    if spell(words) == "a":
        return [Autoplay()]
    return [BareCard(card) for card in _cards(words)]


def _play(words: list[Word]) -> list[Step]:
    spelt = spell(words).strip(",")
    if "D" in spelt or "-" in spelt:
        return _put_down(words)
    if re.fullmatch("(?:c[nj]|j)o(?:pc?|tnc?|cp)", spelt):
        return _block(words)
    if spelt == "a":
        return [Autoplay()]
    steps: list[Step] = []
    hue = None
    pattern = f"(?:o(?P<first>c)(?![nj],|[nj]$))?(?P<card>{_CARD}|n)(?:o(?P<row>c)n?|o)?"
    for found in scan(pattern, without(words, "k")):
        card, row = _mention(found["card"]), _hue(found["row"] + found["first"])
        if card.super_joker:
            card, row = Mention(super_joker=True), row or card.hue
        elif card.number and not card.hue:
            # "red 1 and 2" names two red cards, but "play 2" may as well be the second choice.
            card = replace(card, hue=row or hue)
            if not card.hue:
                raise Ungrammatical
        steps.append(PlayCard(card, row))
        hue = card.hue or row
    return steps


def _block(words: list[Word]) -> list[Step]:
    words = without(words, "k")
    if len(re.findall("c[nj]|w", re.sub("(?:c?n)?,?wc?[nj]", "w", spell(words)))) < 2:
        words = without(words, ",")  # One card, so the commas do not part two blocks.
    card = "(?:c[njs]|jc(?=,|$|o)|[js])"
    if re.match("w|c[nj]o|[js]", spell(words)):
        pattern = f"w?(?P<card>{card}|n)o?(?P<who>p|t?n)?o?(?P<row>c)?o?(?P<late>p)?(?=,|$)"
    else:
        pattern = (
            "o?(?P<who>p|t?n)?o?(?:(?P<row>c)(?:n(?=p?w)|(?![nj])))?o?(?P<late>p)?"
            f"(?:w?(?P<card>{card}|(?<=w)nc?))?(?=,|$)"
        )
    steps: list[Step] = []
    for found in scan(pattern, words):
        named = [word.seats for word in found["who"] + found["late"] if word.seats]
        number = _number(found["who"])
        if len(named) + (number is not None) > 1:
            raise Ungrammatical
        seats = frozenset({number}) if number is not None else next(iter(named), None)
        steps.append(BlockRow(seats, _hue(found["row"]), _mention(found["card"])))
    return steps or [BlockRow()]


def _free(words: list[Word]) -> list[Step]:
    words = without(words, "k")
    row = re.match("cn?(?=,?w)|c(?![nj])|", spell(words))
    assert row is not None
    cards = _cards(without(words[row.end() :], "w"))
    if len(cards) > 2:
        raise Ungrammatical
    return [FreeRow(_hue(words[: row.end()]), *cards)]


def _pick_up(words: list[Word], usual: Step) -> list[Step]:
    """Read "take" and "draw": the pile or the card that is named outweighs the verb."""
    steps: list[Step] = []
    pattern = "D?(?P<card>cn|nc)k?D?o?(?=,|$|c)|(?P<count>n[xk]?)?(?P<pile>k?[DSP]?k?)o?(?=,|$)"
    for found in scan(pattern, words):
        pile, count = spell(found["pile"]), spell(found["count"])
        if found["card"]:
            steps.append(TakeCard(_mention(found["card"])))
            continue
        step = TakeCard() if "D" in pile else DrawCard() if "S" in pile else usual
        # "take a card" is often said of the stock, and "take 2" of the second choice.
        vague = step is usual and usual == TakeCard() and (pile or count in ("n", "nk"))
        times = _number(found["count"]) if count else 1
        if vague or not times or times > _MOST_DRAWS:
            raise Ungrammatical
        steps += [step] * times
    return steps or [usual]


def _discard(words: list[Word]) -> list[Step]:
    words = without(words, "k-oDP")
    if spell(words).strip(",") == "a":
        return [DiscardCard(None)]
    if spell(words) == "n" and words[0].has_article:  # "discard 5" may be the fifth choice
        return [DiscardCard(_mention(words))]
    return [DiscardCard(card) for card in _cards(words)]


def _put_down(words: list[Word]) -> list[Step]:
    if re.search("oD|a", spell(words)):
        return _discard(words)
    return [DiscardCard(card, may_mean_lay=True) for card in _cards(without(words, "k-w"))]


_READERS: dict[Role | None, Callable[[list[Word]], list[Step]]] = {
    None: _bare,
    Role.PLAY: _play,
    Role.BLOCK: _block,
    Role.FREE: _free,
    Role.TAKE: lambda words: _pick_up(words, TakeCard()),
    Role.DRAW: lambda words: _pick_up(words, DrawCard()),
    Role.DISCARD: _discard,
    Role.PUT_DOWN: _put_down,
}
