"""Many games by bots, and what they add up to."""

from storydec.simulation.running import simulate
from storydec.simulation.tally import Share, Tally
from storydec.simulation.trial import MAX_GAMES, Trial

__all__ = ["MAX_GAMES", "Share", "Tally", "Trial", "simulate"]
