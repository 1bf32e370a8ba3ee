"""The lesson that is being debriefed, as the page's panes read and change it."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from storydec.errors import StoryDecError
from storydec.lesson import Draft, Lesson, Lessons
from storydec.lesson.sample import SAMPLE
from storydec.lesson.unstored import Keeper

P = ParamSpec("P")
T = TypeVar("T")


class DebriefedLesson:
    def __init__(self, keeper: Keeper, id: str) -> None:
        self._keeper, self.lesson = keeper, keeper.get(id)
        self.is_stored = isinstance(keeper, Lessons)
        """Otherwise it has no projector, and no tables to deal a game to."""

    def read(self) -> Lesson:
        """As it stands now."""
        return self._keeper.get(self.lesson.id)

    def change(self, change: Callable[Concatenate[Draft, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._keeper.change(self.lesson.id, change, *args, **kwargs)

    def require_class(self) -> None:
        if self.lesson.workshop.id == SAMPLE and self.lesson.rehearsal:
            raise StoryDecError("debrief.sample_stays")
