"""The game's look, as HTML: shared by students' pages, the notebooks' widgets and print."""

from storydec.render.assets import script, stylesheet
from storydec.render.pieces import card_html
from storydec.render.templating import html

__all__ = ["card_html", "html", "script", "stylesheet"]
