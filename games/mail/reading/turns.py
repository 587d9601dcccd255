"""Finding the legal turns that fit what was typed, on a view in which drawn cards stay unseen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from games.bots import steady
from games.engine.actions import AutoDiscard, Discard, Draw, Free, Lay, Play, Take, Wish
from games.engine.notation import parse_wish
from games.engine.rules import judge, legal_lays
from games.engine.table import Phase
from games.engine.view import View
from games.mail.reading.claims import Claim, Mention
from games.mail.reading.costs import GUESS, STRETCH, Choices, Costs
from games.mail.reading.vocabulary import PICKING, Role

MARGIN = 3.0  # by which a turn must beat the next to be sure
LEFT_OUT = 8.0  # the cost of ignoring a claim
MOST_CLAIMS = 9
MOST_NUMBERS = 3
MOST_OFFERED = 4

Turn = tuple[Wish, ...]


@dataclass(frozen=True, slots=True)
class Plan:
    wishes: Turn
    autoplay: bool = False  # the server plays whatever is left of the turn after `wishes`

    def __str__(self) -> str:
        return ", ".join([*map(str, self.wishes), *["auto"] * self.autoplay])

    @classmethod
    def parse(cls, text: str) -> "Plan":
        steps = text.split(", ")
        return cls(tuple(parse_wish(step) for step in steps if step != "auto"), "auto" in steps)


@dataclass(frozen=True, slots=True)
class Fit:
    plan: Plan
    cost: float


def weigh(view: View, claims: Sequence[Claim], choices: Choices, *, german: bool) -> list[Fit]:
    """Return the turns that fit best, one for each outcome. `choices` are the mail's."""
    numbers = [claim for claim in claims if claim.choice]
    if len(claims) > MOST_CLAIMS or len(numbers) > MOST_NUMBERS:
        return []
    costs, lays = Costs(view, choices, german), [(), *legal_lays(view)]
    fits = list(_fits(costs, lays, claims))
    # Where the first card has one place only, the order that was typed settles the rest.
    firsts = [lay for lay in lays if len(lay) == 1 and _is_first_card(costs, lay[0], claims)]
    fits = [fit for fit in fits if [fit.plan.wishes[:1]] == firsts and not fit.cost] or fits
    if min((fit.cost for fit in fits), default=STRETCH) >= STRETCH:
        for index in map(claims.index, dict.fromkeys(claims)):
            fewer = _fits(costs, lays, [*claims[:index], *claims[index + 1 :]])
            fits += [Fit(fit.plan, fit.cost + LEFT_OUT) for fit in fewer]
    best: dict[object, Fit] = {}
    for fit in sorted(_strongest_first(view, fits), key=lambda fit: fit.cost):
        outcome = sorted(_outcome(wish) for wish in fit.plan.wishes if wish != Draw())
        best.setdefault((fit.plan.autoplay, *outcome), fit)
    ranked = list(best.values())
    return [fit for fit in ranked if fit.cost < ranked[0].cost + MARGIN][:MOST_OFFERED]


def _is_first_card(costs: Costs, wish: Wish, claims: Sequence[Claim]) -> bool:
    is_played = [(claim.verb, claim.choice) for claim in claims[:2]] == [(Role.PLAY, None)] * 2
    return is_played and isinstance(wish, Play) and costs.is_claimed(wish, claims[:1])


def is_sure(fits: Sequence[Fit]) -> bool:
    return len(fits) == 1 and fits[0].cost < GUESS


def _strongest_first(view: View, fits: list[Fit]) -> list[Fit]:
    """Of turns that fit equally well, the better move is offered first."""
    if len(fits) < 2:
        return fits
    lays = [set(lay) for lay in steady.ranked_lays(view)]
    discards = [*map(Discard, steady.ranked_discards(view))]

    def rank(fit: Fit) -> tuple[int, int]:
        lay = {wish for wish in fit.plan.wishes if isinstance(wish, Lay)}
        discard = _discard_of(fit.plan.wishes)
        return [*lays, lay].index(lay), [*discards, discard].index(discard)

    return sorted(fits, key=rank)


def _outcome(wish: Wish) -> str:
    """Which of its two cards stays in a freed row is settled by their order, and is not asked."""
    return str(Free(wish.colour, *sorted(wish.cards)) if isinstance(wish, Free) else wish)


def _fits(costs: Costs, lays: Sequence[Turn], claims: Sequence[Claim]) -> Iterator[Fit]:
    verbs = {claim.verb for claim in claims}
    kept = [claim.card for claim in claims if claim.verb is Role.KEEP and claim.card]
    claims = [claim for claim in claims if claim.verb not in (Role.AUTO, Role.SHOW, Role.KEEP)]
    for meanings in product(*map(costs.meanings, claims)):
        numbers = {claim.choice for claim, _ in meanings if claim.choice}
        rest = [claim for claim, _ in meanings if not claim.choice]
        if len(numbers) > 1 or not (meanings or Role.AUTO in verbs):
            continue
        chosen = tuple(costs.choices[numbers.pop() - 1]) if numbers else ()
        is_left_open = verbs & {Role.AUTO, Role.SHOW} or _uses(chosen[-1:], kept)
        if is_left_open and _discard_of(chosen[1:]):
            chosen = chosen[:-1]
        for wishes, own_cost in _turns(costs, lays, rest, chosen):
            cost = own_cost + sum(price for _, price in meanings) + STRETCH * _uses(wishes, kept)
            if Role.AUTO in verbs and not _discard_of(wishes):
                draws = sum(claim.verb is Role.DRAW for claim in rest) + chosen.count(Draw())
                yield Fit(Plan(_with_draws(wishes, draws), autoplay=True), cost)
            elif wishes:
                yield Fit(Plan(wishes), cost)


def _turns(
    costs: Costs, lays: Sequence[Turn], claims: list[Claim], chosen: Turn
) -> Iterator[tuple[Turn, float]]:
    given = tuple(wish for wish in chosen if isinstance(wish, Lay))
    for lay in lays:
        start, added = lay[: len(given)], lay[len(given) :]
        if start != given or not all(costs.is_claimed(wish, claims) for wish in added):
            continue
        after = costs.view.after_all(wish for wish in lay if isinstance(wish, Lay))
        # Whoever completes a row neither draws nor discards, even if they offered to.
        wanted = [c for c in claims if after.turn or not (c.is_discard or c.verb in PICKING)]
        for ending in _endings(after, costs, claims, chosen):
            cost = costs.of_turn((*lay, *ending), wanted, chosen)
            if cost is not None:
                yield (*lay, *ending), cost


def _endings(view: View, costs: Costs, claims: list[Claim], chosen: Turn) -> Iterator[Turn]:
    """Yield the ways to draw, each with the chosen discard or none, and with each claimed one."""
    if view.turn is None:
        yield ()
    elif view.turn.phase is not Phase.DISCARD:
        may_take = Take() in chosen or any(
            claim.card or claim.verb is Role.TAKE for claim in claims
        )
        for pick in (Take(), Draw()) if may_take else (Draw(),):
            if not judge(view, pick):
                endings = _endings(view.after(pick), costs, claims, chosen)
                yield from ((pick, *ending) for ending in endings)
    else:
        usual = _discard_of(chosen)
        yield (usual,) if usual and not judge(view, usual) else ()
        discards: list[Wish] = [*map(Discard, sorted(set(view.hand))), AutoDiscard()]
        yield from ((each,) for each in discards if costs.is_claimed(each, claims))


def _uses(wishes: Turn, kept: list[Mention]) -> bool:
    cards = [card for wish in wishes if isinstance(wish, Lay | Discard) for card in wish.cards]
    return any(mention.fits(card) for mention in kept for card in cards)


def _discard_of(wishes: Turn) -> Wish | None:
    return next((wish for wish in wishes if isinstance(wish, Discard | AutoDiscard)), None)


def _with_draws(wishes: Turn, count: int) -> Turn:
    """Drop the draws at the end that nobody asked for."""
    while wishes and wishes[-1] == Draw() and wishes.count(Draw()) > count:
        wishes = wishes[:-1]
    return wishes
