"""Sensible proposals to start from. Each is legal as it stands."""

from bisect import insort
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache

from storydec.game.moves import Propose
from storydec.game.parts import Tokens
from storydec.game.state import Negotiation, Phase
from storydec.game.terms import Council
from storydec.game.tuples import make
from storydec.game.view import View

FAIR_STEP_PRICE = 2
USUAL_STEPS = 2


class Offer(StrEnum):
    MINE = "mine"
    """The proposer pays all that they can."""
    EVEN = "even"
    """Everyone pays the same, as far as they can."""
    BY_MEANS = "by_means"
    """Those who hold most pay first."""
    NOTHING = "nothing"
    """The council pays nothing for an event."""


_FOR_A_CARD, _FOR_AN_EVENT = (Offer.MINE, Offer.EVEN, Offer.BY_MEANS), (Offer.EVEN, Offer.BY_MEANS)
_QUEUES = {Offer.MINE: (1000, 1), Offer.EVEN: (1000, 10_001), Offer.BY_MEANS: (0.5, 1)}
"""Payers queue up, the richest in front. These are the proposer's head start, and how far back each token paid sends
its payer, both counted in tokens: 1000 is more than anyone holds, and 0.5 only settles a tie."""


def starting_offers(view: View) -> dict[Offer, Propose]:
    """Different ways to share the cost, the most usual first. Empty if the seat cannot propose anything now."""
    negotiation = view.negotiation
    if not negotiation or negotiation.proposal or view.seat not in view.waiting_for:
        return {}
    return offers_of(view, negotiation, view.me.number)


def spendable(view: View) -> dict[int, Tokens]:
    """What each seat present can be put down for in this negotiation. The buyer's bid is already spoken for."""
    return _purses(view, view.negotiation)


def _purses(council: Council, negotiation: Negotiation | None) -> dict[int, Tokens]:
    purses = {seat.number: seat.tokens for seat in council.seats if not seat.away}
    if negotiation and negotiation.buyer:
        purses[negotiation.buyer] -= negotiation.bid
    return purses


def share_cost(cost: Tokens | int, purses: Mapping[int, Tokens], first: int, how: Offer) -> dict[int, Tokens] | None:
    """Share out a printed cost, or a number of tokens of any kind, a token at a time. None if they cannot pay it."""
    head_start, step_back = _QUEUES[how]
    queue = [
        (-euro - time - (head_start if seat == first else 0), order, seat, euro, time)
        for order, (seat, (euro, time)) in enumerate(purses.items())
    ]
    queue.sort()
    left = {}
    for token in ["either"] * cost if isinstance(cost, int) else ["euro"] * cost.euro + ["time"] * cost.time:
        for payer in queue:
            place, order, seat, euro, time = payer
            if euro and (token == "euro" or (token == "either" and euro >= time)):
                euro -= 1
                break
            if time and token != "euro":
                time -= 1
                break
        else:
            return None
        queue.remove(payer)
        insort(queue, (place + step_back, order, seat, euro, time))
        left[seat] = euro, time
    return {
        seat: make(Tokens, (euro - left[seat][0], time - left[seat][1]))
        for seat, (euro, time) in purses.items()
        if seat in left
    }


def share_credit(pay: Mapping[int, Tokens], buyer: int) -> dict[int, float]:
    """Quarters in proportion to payments, as near as quarters go. The buyer has at least one."""
    if pay.keys() <= {buyer}:
        return {buyer: 1.0}
    return _credit(buyer, tuple(pay), *map(sum, pay.values())).copy()


@lru_cache(4096)
def _credit(buyer: int, payers: tuple[int, ...], *totals: int) -> dict[int, float]:
    paid, quarters = {buyer: 0, **dict(zip(payers, totals, strict=True))}, {buyer: 1}
    total = sum(totals)
    for _ in range(3):
        seat = max(paid, key=lambda seat: 4 * paid[seat] - quarters.get(seat, 0) * total)
        quarters[seat] = quarters.get(seat, 0) + 1
    return {seat: quarters[seat] / 4 for seat in sorted(quarters)}


def offers_of(council: Council, negotiation: Negotiation, me: int) -> dict[Offer, Propose]:
    rules, purses = council.rules, _purses(council, negotiation)
    means = sum(map(sum, purses.values()))
    if negotiation.buyer is None:
        price = rules.repair_price or 1
        cost = min(sum(negotiation.lost), means // price) * price
        shares = _different_shares(cost, purses, me, _FOR_AN_EVENT) if cost else {}
        return {**{how: Propose(me, pay) for how, pay in shares.items()}, Offer.NOTHING: Propose(me)}
    due: Tokens | int = negotiation.card.cost
    effects: dict[str, int] = {}
    if negotiation.phase is Phase.FREE_CHOICE:
        price = rules.step_price or FAIR_STEP_PRICE
        steps = max(1, min(USUAL_STEPS, rules.max_steps or USUAL_STEPS, means // price))
        due = steps * price if rules.step_price else min(steps * price, means)
        effects = {str(negotiation.card.area): steps}
    shares = _different_shares(due, purses, me, _FOR_A_CARD)
    return {how: Propose(me, pay, {}, share_credit(pay, me), effects) for how, pay in shares.items()}


def _different_shares(
    cost: Tokens | int, purses: Mapping[int, Tokens], me: int, ways: tuple[Offer, ...]
) -> dict[Offer, dict[int, Tokens]]:
    shares: dict[Offer, dict[int, Tokens]] = {}
    for how in ways:
        pay = share_cost(cost, purses, me, how)
        if pay is None:
            break
        if pay not in shares.values():
            shares[how] = pay
    return shares
