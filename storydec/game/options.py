"""What a seat may do now."""

from storydec.game.moves import Abandon, Accept, Bid, Income, Pass, PlayerMove, Reject, Vote, Withdraw
from storydec.game.offers import starting_offers
from storydec.game.rounds import income_limit
from storydec.game.state import Phase
from storydec.game.view import View


def legal_moves(view: View) -> list[PlayerMove]:
    """Every legal vote, bid, answer and income. Proposals are too many to list, so a few sensible ones stand in."""
    seat = view.seat
    if seat is None or view.me.away:
        return []
    if view.phase is Phase.VOTE:
        return [*(Vote(seat, slot) for slot, card in enumerate(view.market, 1) if card), Pass(seat)]
    if seat not in view.waiting_for:
        return []
    if view.auction:
        spare, least = view.me.tokens.beyond(view.auction.card.cost), view.auction.least_bid
        amounts = [(e, t) for e in range(spare.euro + 1) for t in range(spare.time + 1) if e + t >= least]
        return [*(Bid(seat, *amount) for amount in sorted(amounts, key=sum)), Withdraw(seat)]
    if view.negotiation:
        if view.negotiation.proposal:
            return [Accept(seat), Reject(seat)]
        return [*starting_offers(view).values(), *([Abandon(seat)] if view.negotiation.buyer else [])]
    return [
        Income(seat, euro, total - euro)
        for total in range(income_limit(view.votes[seat]), -1, -1)
        for euro in range(total, -1, -1)
        if euro <= view.bank.euro and total - euro <= view.bank.time
    ]
