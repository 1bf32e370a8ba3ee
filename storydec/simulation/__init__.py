"""Many games by bots, and what they add up to."""

from storydec.simulation.running import simulate
from storydec.simulation.trial import Trial

__all__ = ["Trial", "simulate"]
