"""The small pieces that the console's panels share."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from ipywidgets import HTML, Accordion, Box, Widget

from storydec.render.caching import remembered
from storydec.ui.controls import column, panel, row, set_visible, styled, text
from storydec.ui.page import Page


def draw(widget: HTML, page: Page, name: str, *facts: Hashable) -> None:
    """Show one of the console's macros, named `file.macro`. Nothing is sent to the browser unless it changed."""
    file, _, macro = name.partition(".")
    widget.value = str(remembered(f"console/{file}.html", macro, page.language, *facts))


def drawn(page: Page, name: str, *facts: Hashable) -> HTML:
    draw(widget := HTML(), page, name, *facts)
    return widget


def offer(button: Widget, offered: object) -> None:
    button.disabled = not offered
    set_visible(button, bool(offered))


def mark(widget: Widget, name: str, marked: object) -> None:
    (widget.add_class if marked else widget.remove_class)(name)


def mirror(control: Widget, value: Any, options: Sequence[tuple[str, Any]] | None = None) -> None:
    """Make a control show how things stand, without firing the action that the teacher's change of it would."""
    if options is not None and value not in [one for _, one in options]:
        value = options[0][1] if options else None
    if control.value == value and (options is None or tuple(options) == control.options):
        return
    with control.hold_sync():
        disabled, control.disabled = control.disabled, True
        if options is not None:
            control.options = tuple(options)
        control.value = value
        control.disabled = disabled


def fold(page: Page, title: str, make: Callable[[], Sequence[Widget]]) -> Accordion:
    """What is seldom needed, made only when it is first unfolded."""
    inside = column()
    folded = Accordion([inside], titles=[title])

    def unfolded(_: object) -> None:
        with page.attempt():
            inside.children = inside.children or tuple(make())

    folded.observe(unfolded, "selected_index")
    return folded


class Question:
    """Asks before something that the class would notice, and that is hard to take back."""

    def __init__(self, page: Page) -> None:
        self._action: Callable[[], object] | None = None
        self.words = HTML()
        self.yes = page.button("", self._agree, "danger")
        self.no = page.button(page.t("console.cancel"), self.withdraw)
        self.widget = styled(Box([panel(self.words, row(self.yes, self.no))]), "question")
        self._page = page
        self.withdraw()

    def ask(self, words: str, yes: str, action: Callable[[], object]) -> None:
        self._action, self.yes.description = action, yes
        draw(self.words, self._page, "lesson.alert", words, "")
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


def hint(words: str) -> HTML:
    return text(words, "muted")
