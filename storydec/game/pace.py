"""How long a game would take people. The paces are guesses, not measurements of a classroom."""

from collections.abc import Iterable

from storydec.game.events import Answered, BidPlaced, Event, IncomeTaken, Proposed, VotesRevealed, Withdrew
from storydec.game.state import Negotiation, Phase, State

VOTE, BID, PROPOSAL, ANSWERS, INCOME = 30, 8, 40, 15, 12
"""Seconds for each step, when everyone acts at once on their own device."""
HANDOVER = 4
"""Seconds added for each vote, answer and income when one device serves the whole table."""


def decision_seconds(state: State) -> int:
    """How long the question now before the table would take. The game must not be over."""
    if isinstance(state.step, Negotiation):
        return ANSWERS if state.step.proposal else PROPOSAL
    return {Phase.VOTE: VOTE, Phase.AUCTION: BID, Phase.INCOME: INCOME}[state.phase]


def estimate_minutes(events: Iterable[Event], *, shared_device: bool = False) -> float:
    """Add up the steps that happen one after another."""
    seconds = turns = 0
    paydays = set()
    for event in events:
        if type(event) is Answered:
            turns += 1
        elif type(event) is IncomeTaken:
            paydays.add(event.round)
            turns += 1
        elif type(event) is VotesRevealed:
            seconds += VOTE
            turns += len(event.votes)
        elif type(event) is Proposed:
            seconds += PROPOSAL + (ANSWERS if event.proposal.asked else 0)
        elif type(event) in (BidPlaced, Withdrew):
            seconds += BID
    return (seconds + INCOME * len(paydays) + HANDOVER * turns * shared_device) / 60
