"""Sensible proposals to start from. Each is legal as it stands."""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from storydec.game.moves import Propose
from storydec.game.parts import NOTHING, Tokens
from storydec.game.state import Negotiation, Phase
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


def starting_offers(view: View) -> dict[Offer, Propose]:
    """Different ways to share the cost, the most usual first. Empty if the seat cannot propose anything now."""
    negotiation = view.negotiation
    if not negotiation or negotiation.proposal or view.seat not in view.waiting_for:
        return {}
    offers: dict[Offer, Propose] = {}
    for kind, offer in _offers(view, negotiation):
        if offer not in offers.values():
            offers[kind] = offer
    return offers


def spendable(view: View) -> dict[int, Tokens]:
    """What each seat present can be put down for in this negotiation. The buyer's bid is already spoken for."""
    purses = {seat.number: seat.tokens for seat in view.seats if not seat.away}
    if view.negotiation and view.negotiation.buyer:
        purses[view.negotiation.buyer] -= view.negotiation.bid
    return purses


def share_cost(cost: Tokens | int, purses: Mapping[int, Tokens], first: int, how: Offer) -> dict[int, Tokens] | None:
    """Share out a printed cost, or a number of tokens of any kind, a token at a time. None if they cannot pay it."""
    left = {seat: list(purse) for seat, purse in purses.items()}
    paid = dict.fromkeys(purses, 0)
    priority = {
        Offer.MINE: lambda seat: (seat != first, -sum(left[seat])),
        Offer.EVEN: lambda seat: (paid[seat], seat != first, -sum(left[seat])),
        Offer.BY_MEANS: lambda seat: (-sum(left[seat]), seat != first),
    }[how]
    for kinds in [(0, 1)] * cost if isinstance(cost, int) else [(0,)] * cost.euro + [(1,)] * cost.time:
        able = [seat for seat, purse in left.items() if purse[kinds[0]] or purse[kinds[-1]]]
        if not able:
            return None
        payer = min(able, key=priority)
        left[payer][max(kinds, key=left[payer].__getitem__)] -= 1
        paid[payer] += 1
    return {seat: purses[seat] - Tokens(*left[seat]) for seat in purses if paid[seat]}


def share_credit(pay: Mapping[int, Tokens], buyer: int) -> dict[int, float]:
    """Quarters in proportion to payments, as near as quarters go. The buyer has at least one."""
    quarters = {buyer: 1}
    total = Tokens.sum(pay.values()).total
    for _ in range(3):
        seat = max([buyer, *pay], key=lambda s: 4 * pay.get(s, NOTHING).total - quarters.get(s, 0) * total)
        quarters[seat] = quarters.get(seat, 0) + 1
    return {seat: quarters[seat] / 4 for seat in sorted(quarters)}


def _offers(view: View, negotiation: Negotiation) -> Iterator[tuple[Offer, Propose]]:
    me, rules, purses = view.me.number, view.rules, spendable(view)
    means = Tokens.sum(purses.values()).total
    if negotiation.phase is Phase.EVENT:
        price = rules.repair_price or 1
        cost = min(sum(negotiation.lost), means // price) * price
        for how in (Offer.EVEN, Offer.BY_MEANS) if cost else ():
            yield how, Propose(me, share_cost(cost, purses, me, how) or {})
        yield Offer.NOTHING, Propose(me)
        return
    due: Tokens | int = negotiation.card.cost
    effects: dict[str, int] = {}
    if negotiation.phase is Phase.FREE_CHOICE:
        price = rules.step_price or FAIR_STEP_PRICE
        steps = max(1, min(USUAL_STEPS, rules.max_steps or USUAL_STEPS, means // price))
        due = steps * price if rules.step_price else min(steps * price, means)
        effects = {str(negotiation.card.area): steps}
    for how in (Offer.MINE, Offer.EVEN, Offer.BY_MEANS):
        pay = share_cost(due, purses, me, how)
        if pay is not None:
            yield how, Propose(me, pay, credit=share_credit(pay, me), effects=effects)
