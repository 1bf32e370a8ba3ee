"""Set-up until the URL names a game, and then that game."""

from collections.abc import Sequence
from functools import cached_property

from ipywidgets import Widget

from storydec.lesson import Listing
from storydec.ui.page import Page
from storydec.ui.table.playing import Playing
from storydec.ui.table.setup import Choices, SetupForm


class Table(Page):
    """A game on one screen. `Table(lesson=ID)` resumes one, and `table="2"` chooses among a class's tables."""

    title = "table.title"
    stylesheets = ("table",)
    follows_lesson = True

    form: SetupForm | None = None
    playing: Playing | None = None

    @cached_property
    def choices(self) -> Choices:
        """Kept here, so that the form is as it was after a change of language or a game."""
        return Choices(pack=self.query.get("pack", "standard"))

    def build(self) -> Sequence[Widget]:
        self.form = self.playing = None
        self.body.remove_class("wide")
        self.body.remove_class("ended")
        if self.lesson_id:
            number = self.query.get("table", "1")
            self.playing = Playing(self, self.lesson_id, int(number[:4]) if number.isdecimal() else 1)
            self.body.add_class("wide")
            return self.playing.widgets
        self.form = SetupForm(self, self.choices)
        if self.address or not any(map(_can_resume, self.lessons.listed())):
            return [self.form.widget]
        return [self.form.widget, self.choose_lesson(_can_resume, self.t("table.resume"))]  # JupyterLab has no home.

    def refresh(self) -> None:
        if self.playing:
            self.playing.refresh()


def _can_resume(listing: Listing) -> bool:
    return not (listing.is_class or listing.finished)
