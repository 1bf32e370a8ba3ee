"""A lesson's debrief as slides. A slide for which the log shows too little is left out."""

from storydec.debrief.slides.deck import PATHS, find_slide, path_through, slide_html, slides
from storydec.debrief.slides.slide import Slide

__all__ = ["PATHS", "Slide", "find_slide", "path_through", "slide_html", "slides"]
