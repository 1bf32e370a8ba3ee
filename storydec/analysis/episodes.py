"""A game's log regrouped as people remember it: this negotiation, that auction, and who held what at the time."""

from collections.abc import Iterator
from typing import NamedTuple

from storydec.game import NOTHING, Card, Game, Phase, Prestige, Reject, Terms, Tokens, events
from storydec.lesson import Play, Role


class Position(NamedTuple):
    """The table just after an event. Seats are in order, from seat 1."""

    prestige: Prestige
    purses: tuple[Tokens, ...]
    scores: tuple[float, ...]
    market: tuple[Card | None, ...]
    away: frozenset[int] = frozenset()


class Talks(NamedTuple):
    """One negotiation. It may still have been going on when play stopped."""

    at: int
    """Where it opened, among the game's events."""
    round: int
    phase: Phase
    card: Card
    held: dict[int, int]
    """The tokens of each seat that was present when it opened."""
    offers: tuple[events.ProposalDecided, ...] = ()
    end: events.Bought | events.CrisisSettled | events.NoDeal | None = None

    @property
    def deal(self) -> Terms | None:
        return None if self.end is None or isinstance(self.end, events.NoDeal) else self.end.terms


class Sale(NamedTuple):
    """An auction that ended in a purchase, so that its bid was really paid."""

    at: int
    contenders: tuple[int, ...]
    bids: tuple[events.BidPlaced, ...]
    bought: events.Bought


def positions(game: Game) -> Iterator[tuple[events.Event, Position]]:
    """One move can set off several events, so the game's own states are too far apart for this."""
    cast = game.setup.characters
    purses = tuple(character.tokens for character in cast)
    now = Position(game.setup.board.start, purses, (0.0,) * len(cast), (None,) * (len(cast) - 1))
    for event in game.events:
        now = _after(now, event)
        yield event, now


def negotiations(game: Game) -> list[Talks]:
    found: list[Talks] = []
    for at, (event, now) in enumerate(positions(game)):
        if isinstance(event, events.NegotiationOpened):
            held = {seat: purse.total for seat, purse in enumerate(now.purses, 1) if seat not in now.away}
            found.append(Talks(at, event.round, event.negotiation.phase, event.negotiation.card, held))
        elif isinstance(event, events.ProposalDecided):
            found[-1] = found[-1]._replace(offers=(*found[-1].offers, event))
        elif isinstance(event, events.Bought | events.CrisisSettled | events.NoDeal) and found and not found[-1].end:
            found[-1] = found[-1]._replace(end=event)
    return found


def sales(game: Game) -> Iterator[Sale]:
    opened: tuple[int, events.AuctionOpened] | None = None
    bids: list[events.BidPlaced] = []
    for at, event in enumerate(game.events):
        if isinstance(event, events.AuctionOpened):
            opened, bids = (at, event), []
        elif isinstance(event, events.BidPlaced):
            bids.append(event)
        elif isinstance(event, events.Bought) and opened:
            if (opened[1].card.id, opened[1].round) == (event.card.id, event.round):
                yield Sale(opened[0], opened[1].contenders, tuple(bids), event)
            opened = None


def purchases(game: Game) -> list[events.Bought]:
    return [event for event in game.events if isinstance(event, events.Bought)]


def timed_out(play: Play) -> list[events.ProposalDecided]:
    """The proposals that the timer refused for a silent seat. That was nobody's veto."""
    inherited = sum(isinstance(move, Reject) for move in play.game.moves[: play.inherited])
    own = [played.stamp.who.role is Role.TIMER for played in play.standing if isinstance(played.move, Reject)]
    by_timer, found, silent = iter([False] * inherited + own), [], False
    for event in play.game.events:
        if isinstance(event, events.Proposed):
            silent = False
        elif isinstance(event, events.Answered) and not event.accepted:
            silent |= next(by_timer, False)
        elif isinstance(event, events.ProposalDecided) and silent:
            found.append(event)
    return found


def change(event: events.MarkerEvent) -> Prestige:
    """How far each marker really moved."""
    return tuple(after - before for before, after in zip(event.before, event.after, strict=True))


def _after(now: Position, event: events.Event) -> Position:
    match event:
        case events.CardDealt(slot=slot, card=card):
            return now._replace(market=(*now.market[: slot - 1], card, *now.market[slot:]))
        case events.MarketDiscarded():
            return now._replace(market=(None,) * len(now.market))
        case events.CrisisStruck(after=after):
            return now._replace(prestige=after)
        case events.Bought(seat=seat, card=card, bid=bid, terms=terms, after=after):
            market = tuple(None if one and one.id == card.id else one for one in now.market)
            return _given(_settled(now, terms), seat, NOTHING - bid)._replace(prestige=after, market=market)
        case events.CrisisSettled(terms=terms, after=after):
            return _settled(now, terms)._replace(prestige=after)
        case events.IncomeTaken(seat=seat, tokens=tokens):
            return _given(now, seat, tokens)
        case events.WentAway(seat=seat) | events.CameBack(seat=seat):
            return now._replace(away=now.away ^ {seat})
    return now


def _given(now: Position, seat: int, tokens: Tokens) -> Position:
    return now._replace(purses=(*now.purses[: seat - 1], now.purses[seat - 1] + tokens, *now.purses[seat:]))


def _settled(now: Position, terms: Terms) -> Position:
    for seat in {*terms.pay, *terms.take}:
        now = _given(now, seat, terms.take.get(seat, NOTHING) - terms.pay.get(seat, NOTHING))
    return now._replace(scores=tuple(score + terms.credit.get(seat, 0) for seat, score in enumerate(now.scores, 1)))
