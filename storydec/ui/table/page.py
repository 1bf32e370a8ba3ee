"""Set-up until the URL names a game, and then that game."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from ipywidgets import Widget

from storydec.bots.play import Bot
from storydec.errors import StoryDecError
from storydec.game import Game
from storydec.lesson import Listing
from storydec.lesson.opened import Source
from storydec.lesson.playing import play_at
from storydec.ui.page import Page
from storydec.ui.table.playing import Playing
from storydec.ui.table.setup import Choices, SetupForm


class Table(Page):
    """A game on one screen. `Table(lesson=ID)` resumes one, and `table=2` chooses among a class's tables.

    `Table(game)` plays that very `Game`, and stores nothing. `bots` has a style, a function or None a seat.
    """

    title = "table.title"
    stylesheets = ("table",)
    arguments = ("table", "pack")
    follows_lesson = takes_games = True

    form: SetupForm | None = None
    playing: Playing | None = None

    def __init__(
        self, lesson: str | Source | None = None, *, bots: Sequence[Bot | None] | None = None, **options: Any
    ) -> None:
        self._bots = bots
        super().__init__(lesson, **options)

    @property
    def game(self) -> Game | None:
        """The one that it was given, or else a copy of the one on the table. None during set-up."""
        if self.held and self.held.games:
            return self.held.games[self._number]
        return copy(play_at(self.keeper.get(self.lesson_id), self._number).game) if self.lesson_id else None

    def prepare(self) -> None:
        play = play_at(self.held.lesson, self._number) if self.held else None
        if self._bots is None:
            return
        is_list = not (isinstance(self._bots, str | Mapping) or callable(self._bots))
        if not (play and self.held and self.held.games and is_list):
            raise TypeError("bots goes with a Game, and is a list with a style, a function or None for each seat.")
        if len(self._bots) != (seats := len(play.game.state.seats)):
            raise StoryDecError("bots.style_count", styles=len(self._bots), n=seats)
        self.held.seat_bots(self._number, {seat: bot for seat, bot in enumerate(self._bots, 1) if bot})

    @cached_property
    def choices(self) -> Choices:
        """Kept here, so that the form is as it was after a change of language or a game."""
        return Choices(pack=self.query.get("pack", "standard"))

    def build(self) -> Sequence[Widget]:
        self.form = self.playing = None
        self.body.remove_class("wide")
        self.body.remove_class("ended")
        if self.lesson_id:
            self.playing = Playing(self, self.lesson_id, self._number)
            self.body.add_class("wide")
            return self.playing.widgets
        self.form = SetupForm(self, self.choices)
        if self.address or not any(map(_can_resume, self.lessons.listed())):
            return [self.form.widget]
        return [self.form.widget, self.choose_lesson(_can_resume, self.t("table.resume"))]  # JupyterLab has no home.

    def refresh(self) -> None:
        if self.playing:
            self.playing.refresh()

    @property
    def _number(self) -> int:
        number = self.query.get("table", "1")
        return int(number[:4]) if number.isdecimal() else 1


def _can_resume(listing: Listing) -> bool:
    return not (listing.is_class or listing.finished)
