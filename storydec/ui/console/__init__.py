"""The console: where a teacher sets up a lesson and runs it."""

from storydec.ui.console.page import Console

__all__ = ["Console"]
