"""The studio: make a pack, test its balance, print it."""

from storydec.ui.studio.page import Studio

__all__ = ["Studio"]
