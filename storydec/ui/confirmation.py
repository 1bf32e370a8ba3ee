"""A question that must be answered before something is done."""

from collections.abc import Callable

from ipywidgets import HTML, Widget
from markupsafe import Markup

from storydec.ui.controls import row, set_visible
from storydec.ui.presses import about
from storydec.ui.surface import Surface


class Confirmation:
    """`lay_out` makes its widget from the words and the row of buttons. It is hidden until it is asked."""

    def __init__(
        self, page: Surface, lay_out: Callable[[Widget, Widget], Widget], yes: str, no: str, kind: str
    ) -> None:
        self._action: Callable[[], object] | None = None
        self.words = HTML()
        self.yes, self.no = page.button(yes, self._agree, kind), page.button(no, self.withdraw)
        self.widget = lay_out(self.words, row(self.yes, self.no))
        self.withdraw()

    def put(self, words: Markup, action: Callable[[], object]) -> None:
        about(self.widget, words)
        self._action, self.words.value = action, str(words)
        set_visible(self.widget, True)
        self.no.focus()

    def withdraw(self) -> None:
        self._action = None
        set_visible(self.widget, False)

    def _agree(self) -> None:
        action = self._action
        self.withdraw()
        if action:
            action()
