"""Who gets a card that was voted for: its one contender, or the last one left in an auction."""

from storydec.game.deals import buy
from storydec.game.events import AuctionOpened, AuctionWon, BidPlaced, Log, Withdrew
from storydec.game.moves import Bid, IllegalMove, Reason, Withdraw, counted
from storydec.game.negotiation import open_negotiation
from storydec.game.parts import NOTHING, Card, Kind, Tokens
from storydec.game.state import Auction, Negotiation, Phase, State, Terms
from storydec.game.tuples import besides


def resolve_next_slot(state: State, log: Log) -> State:
    """The contenders are the voters who can pay alone; if none can, all of them."""
    slot = state.to_resolve[0]
    card = state.market[slot - 1]
    assert card is not None
    state = state._replace(to_resolve=state.to_resolve[1:])
    before_chair = state.chair - 1
    from_chair = state.seats[before_chair:] + state.seats[:before_chair]
    voters = [seat for seat in from_chair if state.revealed[seat.number] == slot and not seat.away]
    if state.rules.trailing_first and len(voters) > 1:
        voters.sort(key=lambda seat: (seat.score, seat.invested))  # Stable, so level seats still go from the chair.
    contenders = tuple([seat.number for seat in [v for v in voters if v.tokens.covers(card.cost)] or voters])
    if not contenders:
        return state
    if len(contenders) == 1:
        return _sell(state, contenders[0], slot, card, NOTHING, log)
    log.append(AuctionOpened(state.round, card, contenders))
    return state.asking(Auction(slot, card, contenders, {}))


def place_bid(state: State, auction: Auction, move: Bid, log: Log) -> State:
    """A bid is paid on top of the printed cost, and only by the winner."""
    if move.seat != auction.turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    bid = counted(move.euro, move.time)
    if not state.seat(move.seat).tokens.beyond(auction.card.cost).covers(bid):
        raise IllegalMove(Reason.CANNOT_AFFORD)
    if bid.total < auction.least_bid:
        raise IllegalMove(Reason.BID_TOO_LOW)
    log.append(BidPlaced(state.round, move.seat, auction.card, bid))
    return state.asking(
        auction._replace(contenders=(*auction.contenders[1:], move.seat), bids={**auction.bids, move.seat: bid})
    )


def withdraw(state: State, auction: Auction, move: Withdraw, log: Log) -> State:
    if move.seat != auction.turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    return drop_out(state, auction, move.seat, log)


def drop_out(state: State, auction: Auction, seat: int, log: Log) -> State:
    """The last contender left is the buyer, at their latest bid."""
    log.append(Withdrew(state.round, seat, auction.card))
    left = besides(auction.contenders, seat)
    if len(left) > 1:
        return state.asking(auction._replace(contenders=left))
    bid = auction.bids.get(left[0], NOTHING)
    log.append(AuctionWon(state.round, left[0], auction.card, bid))
    return _sell(state, left[0], auction.slot, auction.card, bid, log)


def _sell(state: State, buyer: int, slot: int, card: Card, bid: Tokens, log: Log) -> State:
    if card.kind is Kind.FREE_CHOICE:
        return open_negotiation(state, Negotiation(Phase.FREE_CHOICE, card, slot, buyer, bid), log)
    if not state.seat(buyer).tokens.covers(card.cost):
        return open_negotiation(state, Negotiation(Phase.FUNDING, card, slot, buyer, bid), log)
    return buy(state, buyer, slot, card, bid, Terms({buyer: card.cost} if card.cost else {}, {}, {buyer: 1.0}), log)
