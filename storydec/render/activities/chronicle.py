"""The city's chronicle on a table's devices, with the forms for its headline and ending."""

from markupsafe import Markup

from storydec.lesson import Holder, Lesson
from storydec.lesson.activities.chronicle import ENDING_LENGTH, HEADLINE_LENGTH
from storydec.render.caching import remembered
from storydec.render.chronicle import chronicle
from storydec.render.ended import ended_play


def show(lesson: Lesson, holder: Holder, language: str) -> Markup | None:
    if not (play := ended_play(lesson, holder)):
        return None
    told = chronicle(lesson, play, language)
    return remembered("chronicle/device.html", "desk", language, play.id, told, HEADLINE_LENGTH, ENDING_LENGTH)
