"""Councillors played by the computer. A bot sees what its seat sees, and remembers only what the table saw."""

from storydec.bots.play import choose, play_out
from storydec.bots.styles import STYLES

__all__ = ["STYLES", "choose", "play_out"]
