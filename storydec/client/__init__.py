"""A user's function in a seat of a live lesson."""

from storydec.client.seat import Program, take_seat

__all__ = ["Program", "take_seat"]
