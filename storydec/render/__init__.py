"""The game's look, as HTML: shared by students' pages, the notebooks' widgets and print."""

from storydec.render.assets import script, stylesheet
from storydec.render.pieces import board_html, card_html
from storydec.render.templating import html

__all__ = ["board_html", "card_html", "html", "script", "stylesheet"]
