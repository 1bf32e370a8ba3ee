"""The check before a lesson. The console asks and the server answers, and they meet in the database."""

import secrets
from typing import Literal

from storydec.lesson import Lessons
from storydec.store.shelf import Shelf

Visitor = Literal["", "laptop", "phone"]
CHECKS_KEPT = 200
_KIND = "phone-check"


def begin(lessons: Lessons) -> str:
    """The name of a new check, short enough to type."""
    shelf, name = _shelf(lessons), f"{secrets.randbelow(10**6):06}"
    for old in shelf.names(_KIND)[CHECKS_KEPT:]:
        shelf.remove(_KIND, old)
    shelf.put(_KIND, name, "")
    return name


def visit(lessons: Lessons, name: str, visitor: Visitor) -> bool:
    """Note who opened a check's page, if there is such a check. No address is stored."""
    before = _shelf(lessons).get(_KIND, name)
    if before not in (None, "phone", visitor):
        _shelf(lessons).put(_KIND, name, visitor)
    return before is not None


def result(lessons: Lessons, name: str) -> Visitor:
    return _shelf(lessons).get(_KIND, name) or ""


def _shelf(lessons: Lessons) -> Shelf:
    """Nobody's in particular, since the phone cannot say whose check it is."""
    return Shelf(lessons.database, "")
