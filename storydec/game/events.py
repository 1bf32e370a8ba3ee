"""What happened at the table, as everyone saw it. No event holds a secret: a vote makes none until the reveal."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from storydec.game.parts import Card, Prestige, Tokens
from storydec.game.state import Negotiation, Outcome, Proposal, Terms


@dataclass(frozen=True, slots=True)
class Event:
    round: int


@dataclass(frozen=True, slots=True)
class CardDealt(Event):
    slot: int
    card: Card


@dataclass(frozen=True, slots=True)
class CrisisStruck(Event):
    """An event card was drawn."""

    card: Card
    before: Prestige
    after: Prestige


@dataclass(frozen=True, slots=True)
class VotesRevealed(Event):
    votes: Mapping[int, int | None]
    """Each seat's slot, or None for a pass."""
    market: tuple[Card | None, ...]


@dataclass(frozen=True, slots=True)
class AuctionOpened(Event):
    card: Card
    contenders: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class BidPlaced(Event):
    seat: int
    card: Card
    bid: Tokens


@dataclass(frozen=True, slots=True)
class Withdrew(Event):
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class AuctionWon(Event):
    seat: int
    card: Card
    bid: Tokens


@dataclass(frozen=True, slots=True)
class NegotiationOpened(Event):
    negotiation: Negotiation


@dataclass(frozen=True, slots=True)
class Proposed(Event):
    card: Card
    proposal: Proposal


@dataclass(frozen=True, slots=True)
class Answered(Event):
    seat: int
    card: Card
    accepted: bool
    reason: str


@dataclass(frozen=True, slots=True)
class ProposalDecided(Event):
    card: Card
    proposal: Proposal
    passed: bool


@dataclass(frozen=True, slots=True)
class ProposalLapsed(Event):
    card: Card
    proposal: Proposal


class Breakdown(StrEnum):
    REJECTED = "rejected"
    ABANDONED = "abandoned"
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class NoDeal(Event):
    negotiation: Negotiation
    why: Breakdown


@dataclass(frozen=True, slots=True)
class Bought(Event):
    """The buyer's `bid` was paid on top of `terms.pay`."""

    seat: int
    card: Card
    bid: Tokens
    terms: Terms
    before: Prestige
    after: Prestige


@dataclass(frozen=True, slots=True)
class CrisisSettled(Event):
    """The council agreed what to pay for an event. The markers move only if the rules let it win steps back."""

    card: Card
    terms: Terms
    before: Prestige
    after: Prestige


@dataclass(frozen=True, slots=True)
class MarketDiscarded(Event):
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class IncomeTaken(Event):
    seat: int
    tokens: Tokens


@dataclass(frozen=True, slots=True)
class WentAway(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class CameBack(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class LastRoundCalled(Event):
    pass


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    outcome: Outcome


class History(tuple[Event, ...]):
    """All of a game's events. It prints as one line; a slice of it prints in full."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{len(self)} events, the last {self[-1]}>" if self else "<0 events>"


MarkerEvent = CrisisStruck | Bought | CrisisSettled
"""The events that can move markers. Each has `card`, `before` and `after`."""

Log = list[Event]
"""Where a rule notes what happened."""
