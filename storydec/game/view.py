"""What one seat may see. A view is built from public facts and the seat's own vote, never by deleting secrets."""

from collections.abc import Mapping
from typing import NamedTuple

from storydec.drawing import drawn
from storydec.game.events import Event
from storydec.game.parts import Board, Card, Prestige, Tokens
from storydec.game.rules import Rules
from storydec.game.state import Auction, Negotiation, Outcome, Payday, Phase, Seat, State, Step, Voting


@drawn
class View(NamedTuple):
    seat: int | None
    """Whose view this is; None for an onlooker's."""
    rules: Rules
    board: Board
    round: int
    is_last_round: bool
    phase: Phase
    chair: int
    waiting_for: tuple[int, ...]
    prestige: Prestige
    market: tuple[Card | None, ...]
    deck: int
    """How many cards are left."""
    bank: Tokens
    seats: tuple[Seat, ...]
    votes: Mapping[int, int | None]
    """Slots by seat, None for a pass: only this seat's own until the reveal, then everyone's for the round."""
    auction: Auction | None
    negotiation: Negotiation | None
    outcome: Outcome | None
    events: tuple[Event, ...]
    """Everything that has happened so far."""

    @property
    def me(self) -> Seat:
        if self.seat is None:
            raise ValueError("An onlooker has no seat.")
        return self.seats[self.seat - 1]

    def __repr__(self) -> str:
        return f"<View of {f'seat {self.seat}' if self.seat else 'an onlooker'}: {in_brief(self)}>"


def in_brief(table: View | State) -> str:
    step = table.outcome if isinstance(table, View) else table.step
    if isinstance(step, Outcome):
        return f"over in round {table.round}, won by {list(step.winners) or 'nobody'}"
    return f"round {table.round}, {table.phase}, waiting for {list(table.waiting_for)}"


def view_of(state: State, seat: int | None, events: tuple[Event, ...]) -> View:
    step, votes = state.step, state.revealed
    if isinstance(step, Voting):
        votes = {seat: step.votes[seat]} if seat and seat in step.votes else {}
    return View(
        seat,
        state.rules,
        state.board,
        state.round,
        state.is_last_round,
        state.phase,
        state.chair,
        state.waiting_for,
        state.prestige,
        state.market,
        len(state.deck),
        state.bank,
        state.seats,
        votes,
        step if isinstance(step, Auction) else None,
        step if isinstance(step, Negotiation) else None,
        step if isinstance(step, Outcome) else None,
        events,
    )


def seen_state(view: View) -> State:
    """A state with no deck, and no other secret, in which a seat has the same moves as in the one behind its view."""
    present = tuple([seat.number for seat in view.seats if not seat.away])
    step: Step = view.auction or view.negotiation or view.outcome or Voting(view.votes)
    if view.phase is Phase.INCOME:
        step = Payday(tuple([seat for seat in present if seat not in view.waiting_for]))
    table = view.rules, view.board, view.prestige, view.seats, present, view.bank
    return State(*table, deck=(), market=view.market, to_fill=(), step=step, revealed=view.votes)
