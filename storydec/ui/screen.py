"""The play screen as a widget: the same screen that a table's own device gets."""

from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from storydec import render
from storydec.errors import StoryDecError
from storydec.lesson import Holder, Lesson, respond
from storydec.lesson.unstored import Keeper
from storydec.store import StoreError
from storydec.ui.frame import confined

Draw = Callable[[Lesson, Holder, str], dict[str, str]]


class Screen(AnyWidget):
    """What `draw` makes of a lesson, and the moves of `holder` on it. Call `show` whenever it may have changed."""

    _esm = str(render.script("widget"))
    _css = confined(render.stylesheet("base", "play"), "screen")

    regions = Dict().tag(sync=True)

    def __init__(
        self,
        lessons: Keeper,
        lesson: Lesson,
        holder: Holder,
        language: str,
        draw: Draw,
        after_move: Callable[[], object],
    ) -> None:
        super().__init__(regions=_drawn(draw, lesson, holder, language))
        self._lessons, self._lesson, self._holder, self._language = lessons, lesson, holder, language
        self._draw, self._after_move = draw, after_move
        self.on_msg(lambda _, message, __: self.receive(message))

    def show(self, lesson: Lesson) -> None:
        if lesson.seq != self._lesson.seq:
            self._lesson = lesson
            self.regions = _drawn(self._draw, lesson, self._holder, self._language)

    def receive(self, message: Any) -> None:
        """A message from the browser. It is stored before anything shows it."""
        id = message.get("id") if isinstance(message, dict) else None
        try:
            self._lessons.change(self._lesson.id, respond, self._holder, message)
        except StoryDecError as error:
            self.send({"refused": id, "why": error.text(self._language), "retry": isinstance(error, StoreError)})
        else:
            self.send({"ack": id})
        self._after_move()


def _drawn(draw: Draw, lesson: Lesson, holder: Holder, language: str) -> dict[str, str]:
    return {name: str(html) for name, html in draw(lesson, holder, language).items()}
