"""Which rule stands in the way of a move that no legal turn fits."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from games.engine.actions import Action, Block, Discard, Draw, Free, Lay, Play, Take, Wish
from games.engine.cards import Card, Colour
from games.engine.refusals import Refusal
from games.engine.rules import judge
from games.engine.table import Phase
from games.engine.view import View
from games.mail.reading.claims import Claim
from games.mail.reading.costs import GUESS
from games.mail.reading.turns import Fit
from games.mail.reading.vocabulary import Role


def rule_against(view: View, claims: Sequence[Claim], fits: Sequence[Fit]) -> Refusal | None:
    """Return why the claims, taken at their word, are refused. None if that has no one reason."""
    if fits and fits[0].cost < GUESS:
        return None
    done = fits[0].plan.wishes if fits else ()
    if claims and claims[0].verb is Role.PLAY:
        claims = [replace(claim, verb=claim.verb or Role.PLAY) for claim in claims]
    for index, claim in enumerate(claims):
        if not _is_among(claim, done):
            earlier = [wish for wish in done if any(_is_among(c, [wish]) for c in claims[:index])]
            lays = [wish for wish in earlier if isinstance(wish, Lay)]
            chosen = [wish for wish in done if isinstance(wish, Lay | Take | Draw)]
            if refusal := _refusal(view.after_all(chosen if claim.is_discard else lays[:1]), claim):
                return refusal
    return None


def _is_among(claim: Claim, wishes: Sequence[Wish]) -> bool:
    """Whether one of the wishes does with the claim's card what its verb says."""
    verb = Role.BLOCK if claim.seats else claim.verb
    alike = [wish for wish in wishes if verb and str(wish).startswith(verb.name.lower())]
    cards = [card for wish in alike if isinstance(wish, Lay | Discard) for card in wish.cards]
    return any(map(claim.card.fits, cards)) if claim.card and cards else bool(alike)


def _refusal(view: View, claim: Claim) -> Refusal | None:
    if claim.is_discard and claim.card and not any(map(claim.card.fits, view.hand)):
        while view.turn and view.turn.phase is not Phase.DISCARD:
            view = view.after(Draw())
    elif claim.is_discard or claim.choice:
        return None
    conceivable = _conceivable(view, claim)
    held = [action for action in conceivable if set(action.cards) <= set(view.hand)]
    refusals = {judge(view, action) for action in held or conceivable}
    return refusals.pop() if len(refusals) == 1 else None


def _conceivable(view: View, claim: Claim) -> list[Action]:
    cards = [card for card in Card if not claim.card or claim.card.fits(card)]
    colours = [claim.row.colour] if claim.row and claim.row.colour else list(Colour)
    match claim.verb:
        case Role.PLAY if not claim.seats:
            plays = [Play(card, colour) for card, colour in product(cards, colours)]
            return [play for play in plays if play.card.colour in (play.colour, None)] or [*plays]
        case Role.PLAY | Role.BLOCK:
            opponents = [seat for seat in view.table.playing if seat != view.seat]
            rows = list(product(sorted(claim.seats or opponents), colours))
            opened = [
                (seat, colour)
                for seat, colour in rows
                if seat in opponents and view.table.spot(seat).row(colour).cards
            ]
            return [Block(*row, card) for row, card in product(opened or rows, cards)]
        case Role.FREE:
            own = view.table.spot(view.seat)
            blocked = [colour for colour in colours if own.row(colour).blocker]
            return [Free(*way) for way in product(blocked or colours, cards, view.hand)]
        case Role.DISCARD | Role.SPARE:
            return [*map(Discard, cards)]
        case Role.TAKE:
            return [Take()]
        case Role.DRAW:
            return [Draw()]
    return []
