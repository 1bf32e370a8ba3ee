"""The debrief: slides for the class, notes for the teacher, and the decision log."""

from storydec.ui.debrief.page import Debrief

__all__ = ["Debrief"]
