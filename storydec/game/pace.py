"""How long a game would take people. The paces are guesses, not measurements of a classroom."""

from collections.abc import Iterable

from storydec.game.events import (
    Answered,
    BidPlaced,
    Event,
    IncomeTaken,
    Proposed,
    VotesRevealed,
    Withdrew,
)

VOTE, BID, PROPOSAL, ANSWERS, INCOME = 30, 8, 40, 15, 12
"""Seconds for each step, when everyone acts at once on their own device."""
HANDOVER = 4
"""Seconds added for each vote, answer and income when one device serves the whole table."""


def estimate_minutes(events: Iterable[Event], *, shared_device: bool = False) -> float:
    """Add up the steps that happen one after another."""
    seconds = turns = 0
    paydays = set()
    for event in events:
        if isinstance(event, VotesRevealed):
            seconds += VOTE
            turns += len(event.votes)
        elif isinstance(event, BidPlaced | Withdrew):
            seconds += BID
        elif isinstance(event, Proposed):
            seconds += PROPOSAL + (ANSWERS if event.proposal.asked else 0)
        elif isinstance(event, Answered):
            turns += 1
        elif isinstance(event, IncomeTaken):
            paydays.add(event.round)
            turns += 1
    return (seconds + INCOME * len(paydays) + HANDOVER * turns * shared_device) / 60
