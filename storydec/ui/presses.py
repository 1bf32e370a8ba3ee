"""A button acts once, on what was on the screen when it was pressed.

A button carries a ticket, and any widget may carry a mark of what it is about. Both are CSS classes, so they reach the
screen with the rest of the widget. `static/presses.js` sends them back with each press, and `Presses` judges it.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any

from ipywidgets import Button, Widget

_TICKET, _ABOUT = "ticket-", "about-"
_REMEMBERED_TICKETS = 100
_numbers = count(1)


class OnceButton(Button):  # type: ignore[misc]
    """Its ticket is good for one press. It gets the next one when the result of that press has been drawn."""

    def __init__(self, label: str) -> None:
        super().__init__(description=label, _dom_classes=(f"{_TICKET}{next(_numbers)}",))

    def renew(self) -> None:
        _put_mark(self, _TICKET, next(_numbers))

    def click(self) -> None:
        if not self.disabled and self.comm is not None:  # Only the browser honours `disabled`.
            super().click()


def about(widget: Widget, *facts: object) -> None:
    """Say what a button, or every button in a box, acts on, where the label does not tell. Call it before drawing that.

    A press is refused if the screen showed other `facts` at the time.
    """
    _put_mark(widget, _ABOUT, abs(hash(repr(facts))))


class Presses:
    """Judges the presses of every button within `root`."""

    def __init__(self, root: Widget) -> None:
        self._root = root
        self._used: deque[object] = deque(maxlen=_REMEMBERED_TICKETS)

    def is_repeat(self, press: Mapping[str, Any]) -> bool:
        """It was made before the result of the same button's last press was on the screen."""
        return press["ticket"] in self._used

    @contextmanager
    def taking(self, press: Mapping[str, Any]) -> Iterator[OnceButton | None]:
        """Gives the button, if it is still offered and means what it meant. Draw the result before leaving."""
        path = _path_to(self._root, press["ticket"])
        if not path:
            yield None
            return
        self._used.append(press["ticket"])
        try:
            yield path[0] if _stands(press, path) else None
        finally:
            path[0].renew()


def _stands(press: Mapping[str, Any], path: list[Widget]) -> bool:
    button = path[0]
    offered = not button.disabled and all(widget.layout.display != "none" for widget in path)
    marks = [name for widget in path for name in widget._dom_classes if name.startswith(_ABOUT)]
    return offered and not press.get("missed") and (press["label"], press["about"]) == (button.description, marks)


def _path_to(widget: Widget, ticket: str) -> list[Widget]:
    """The button with that ticket and the boxes around it, from the inside out. Empty if it is gone."""
    if isinstance(widget, OnceButton) and ticket in widget._dom_classes:
        return [widget]
    paths = (_path_to(child, ticket) for child in getattr(widget, "children", ()))
    return next(([*path, widget] for path in paths if path), [])


def _put_mark(widget: Widget, prefix: str, number: int) -> None:
    mark = f"{prefix}{number}"
    if mark not in widget._dom_classes:
        widget._dom_classes = (*(name for name in widget._dom_classes if not name.startswith(prefix)), mark)
