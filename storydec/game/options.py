"""What a seat may do now."""

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import product

from storydec.game.moves import Abandon, Accept, Bid, Income, Pass, PlayerMove, Reject, Vote, Withdraw
from storydec.game.offers import offers_of
from storydec.game.parts import Tokens
from storydec.game.rounds import income_limit
from storydec.game.state import Auction, Negotiation, State, Voting
from storydec.game.view import View, seen_state


def legal_moves(view: View) -> list[PlayerMove]:
    """Every legal vote, bid, answer and income. Proposals are too many to list, so a few sensible ones stand in."""
    return moves_of(seen_state(view), view.me.number, view.waiting_for) if view.seat else []


def moves_of(state: State, seat: int, waiting_for: tuple[int, ...]) -> list[PlayerMove]:
    step = state.step
    if type(step) is Voting and seat in state.present:
        return [*_votes(seat, *map(bool, state.market))]
    if seat not in waiting_for:
        return []
    if type(step) is Negotiation:
        if step.proposal:
            return [*_answers(seat)]
        offers = offers_of(state, step, seat).values()
        return [*offers, Abandon(seat)] if step.buyer else [*offers]
    if type(step) is Auction:
        totals, moves = _bids(seat, state.seat(seat).tokens.beyond(step.card.cost))
        return [*moves[bisect_left(totals, step.least_bid) :]]
    limit, (euro, time) = income_limit(state.revealed[seat]), state.bank
    return [*_incomes(seat, limit, euro if euro < limit else limit, time if time < limit else limit)]


# A move never changes, and the same few lists come up again and again, so each is made once.


@cache
def _votes(seat: int, *filled: bool) -> tuple[PlayerMove, ...]:
    return (*[Vote(seat, slot) for slot, has_card in enumerate(filled, 1) if has_card], Pass(seat))


@cache
def _answers(seat: int) -> tuple[PlayerMove, ...]:
    return Accept(seat), Reject(seat)


@lru_cache(512)
def _bids(seat: int, spare: Tokens) -> tuple[list[int], tuple[PlayerMove, ...]]:
    """What each bid comes to, lowest first; and the bids, with withdrawing last."""
    amounts = sorted(product(range(spare.euro + 1), range(spare.time + 1)), key=sum)
    return [*map(sum, amounts)], (*[Bid(seat, *amount) for amount in amounts], Withdraw(seat))


@cache
def _incomes(seat: int, limit: int, most_euro: int, most_time: int) -> tuple[PlayerMove, ...]:
    amounts = [(euro, total - euro) for total in range(limit, -1, -1) for euro in range(total, -1, -1)]
    return tuple([Income(seat, euro, time) for euro, time in amounts if euro <= most_euro and time <= most_time])
