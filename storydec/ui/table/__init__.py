"""The table notebook: a whole game for three to six players round one screen."""

from storydec.ui.table.page import Table

__all__ = ["Table"]
