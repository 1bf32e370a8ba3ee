"""A game's events, gathered by the card that they are about. Events are public, so a matter holds no secret."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from storydec.analysis.episodes import change
from storydec.game import NOTHING, Card, Kind, Prestige, Proposal, Terms, Tokens, View, events
from storydec.game.parts import NO_MOVES


@dataclass
class Matter:
    """What became of one card in one round, from the auction to the deal."""

    round: int
    card: Card
    contenders: tuple[int, ...] = ()
    """Empty if there was no auction."""
    buyer: int | None = None
    bid: Tokens = NOTHING
    negotiated: bool = False
    failed: list[Proposal] = field(default_factory=list)
    passed: Proposal | None = None
    deal: Terms | None = None
    """The terms on which it was bought or settled."""
    breakdown: events.Breakdown | None = None
    damage: Prestige = NO_MOVES
    """What a crisis did to the markers when it struck."""
    moved: Prestige = NO_MOVES
    """What the deal did to them."""

    @property
    def is_crisis(self) -> bool:
        return self.card.kind is Kind.EVENT

    @property
    def built(self) -> bool:
        return self.deal is not None and not self.is_crisis

    @property
    def proposals(self) -> list[Proposal]:
        """Those that were decided."""
        return [*self.failed, self.passed] if self.passed else self.failed

    def paid_by(self, seat: int) -> Tokens:
        """With the winning bid."""
        if self.deal is None:
            return NOTHING
        return self.deal.pay.get(seat, NOTHING) + (self.bid if seat == self.buyer else NOTHING)


def matters(log: Iterable[events.Event]) -> list[Matter]:
    """In the order that the table took them up."""
    found: dict[tuple[int, str], Matter] = {}
    for event in log:
        if card := _card_of(event):
            _note(found.setdefault((event.round, card.id), Matter(event.round, card)), event)
    return list(found.values())


def gains(view: View) -> Prestige:
    """How far each marker is from where it began."""
    return tuple(now - then for then, now in zip(view.board.start, view.prestige, strict=True))


def _card_of(event: events.Event) -> Card | None:
    if isinstance(event, events.NegotiationOpened | events.NoDeal):
        return event.negotiation.card
    return None if isinstance(event, events.CardDealt) else getattr(event, "card", None)


def _note(matter: Matter, event: events.Event) -> None:
    match event:
        case events.CrisisStruck():
            matter.damage = change(event)
        case events.AuctionOpened():
            matter.contenders = event.contenders
        case events.AuctionWon():
            matter.buyer, matter.bid = event.seat, event.bid
        case events.NegotiationOpened():
            matter.buyer, matter.negotiated = event.negotiation.buyer, True
        case events.ProposalDecided(passed=True):
            matter.passed = event.proposal
        case events.ProposalDecided():
            matter.failed.append(event.proposal)
        case events.NoDeal():
            matter.breakdown = event.why
        case events.Bought():
            matter.buyer, matter.deal, matter.moved = event.seat, event.terms, change(event)
        case events.CrisisSettled():
            matter.deal, matter.moved = event.terms, change(event)
