"""The play screen as a widget: the same screen that a table's own device gets."""

from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from storydec import render
from storydec.errors import StoryDecError
from storydec.lesson import Holder, Lesson, Lessons, respond
from storydec.render.screens import regions


class Screen(AnyWidget):
    """What `holder` sees of a lesson, and the moves that they make on it. Call `show` whenever it may have changed."""

    _esm = str(render.script("widget"))
    _css = str(render.stylesheet("base", "play"))

    regions = Dict().tag(sync=True)

    def __init__(
        self, lessons: Lessons, lesson: Lesson, holder: Holder, language: str, after_move: Callable[[], object]
    ) -> None:
        super().__init__(regions=_drawn(lesson, holder, language))
        self._lessons, self._lesson, self._holder, self._language = lessons, lesson, holder, language
        self._after_move = after_move
        self.on_msg(lambda _, message, __: self.receive(message))

    def show(self, lesson: Lesson) -> None:
        if lesson.seq != self._lesson.seq:
            self._lesson = lesson
            self.regions = _drawn(lesson, self._holder, self._language)

    def receive(self, message: Any) -> None:
        """A message from the browser. It is stored before anything shows it."""
        id = message.get("id") if isinstance(message, dict) else None
        try:
            self._lessons.change(self._lesson.id, respond, self._holder, message)
        except StoryDecError as error:
            self.send({"refused": id, "why": error.text(self._language)})
        else:
            self.send({"ack": id})
        self._after_move()


def _drawn(lesson: Lesson, holder: Holder, language: str) -> dict[str, str]:
    return {name: str(html) for name, html in regions(lesson, holder, language).items()}
