"""The base of the public widgets that the pages are built from."""

from collections.abc import Callable
from typing import ClassVar

from ipywidgets import Layout, Widget

from storydec.drawing import speaker_of
from storydec.lesson import Lesson
from storydec.lesson.opened import Source
from storydec.lesson.unstored import hold
from storydec.ui.controls import styled
from storydec.ui.surface import Group, Surface


class _Alone(Surface):
    def __init__(self, stylesheets: tuple[str, ...], lang: str | None, refresh: Callable[[], None]) -> None:
        super().__init__("lone-part", stylesheets, lang)
        self._refresh, self._built = refresh, True

    def refresh(self) -> None:
        self._refresh()


class Part(Group):
    """It shows games or a lesson. `within` a page it uses that page's surface, and otherwise brings its own."""

    title: ClassVar[str]
    stylesheets = ("slides", "debrief")

    def __init__(
        self, game: Source, lang: str | None, layout: Layout | dict[str, str] | None, within: Surface | None
    ) -> None:
        self._held = hold(game)
        if lang is not None:
            speaker_of(lang)
        # Its styles fit it to the room that it has, so in a row it would take none.
        super().__init__(layout or (None if within else {"width": "100%"}))
        self.surface = within or _Alone(self.stylesheets, lang, self.refresh)
        self.t, self._alone = self.surface.t, within is None
        self._drawn: object = None

    def draw(self, lesson: Lesson) -> None:
        raise NotImplementedError

    def show(self, game: Source) -> None:
        """Show another game or lesson."""
        with self.surface.lock:
            self._held = hold(game)
            self.refresh()

    def refresh(self) -> None:
        lesson = self._held.lesson
        if self._drawn != (self._held, lesson.seq):
            self._drawn = (self._held, lesson.seq)
            self.draw(lesson)

    def _lay_out(self, *children: Widget) -> None:
        """The last step of making one. A page says itself when its part is to draw."""
        if not self._alone:
            styled(self, "stack").children = children
            return
        self.surface.body.children, self.children = children, (self.surface,)
        try:
            self.refresh()
        except Exception:
            self.close()
            raise

    def __repr__(self) -> str:
        return f"<StoryDec: {self.t(self.title)}>"
