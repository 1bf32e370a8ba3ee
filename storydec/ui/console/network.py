"""Which of the laptop's addresses the class is given."""

import time

from storydec.lesson import PROJECTOR, Holder, Lesson, Role
from storydec.ui.page import Page

LOOK_EVERY = 5.0
"""Seconds between two looks at the network: the teacher may switch to a hotspot while the page is open."""


class Network:
    """The choice is kept on the shelf, since next week's lesson is likely to be in the same room."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._wish = page.lessons.shelf.get("setting", "address")
        self._roots: list[str] = []
        self._looked = -LOOK_EVERY

    @property
    def roots(self) -> list[str]:
        if self._page.address and time.monotonic() - self._looked >= LOOK_EVERY:
            self._roots, self._looked = self._page.address.for_phones(), time.monotonic()
        return self._roots

    @property
    def root(self) -> str:
        """Empty if no other device can reach the laptop."""
        return str(self._wish) if self._wish in self.roots else next(iter(self.roots), "")

    def choose(self, root: str) -> None:
        self._wish = root
        self._page.lessons.shelf.put("setting", "address", root)

    def projector_url(self, lesson: Lesson) -> str:
        number = self.roots.index(self.root) if self.root else None
        return self._page.url(lesson.path(PROJECTOR), lang=self._page.language, address=number)

    def table_url(self, lesson: Lesson, table: int) -> str:
        return self._page.url(lesson.path(Holder(Role.TABLE, table)), lang=self._page.language)

    def code_url(self, code: str) -> str:
        return f"{self.root}join?code={code}" if self.root else ""


def spoken(root: str) -> str:
    """An address as a student would type it."""
    return root.partition("://")[2].rstrip("/")
