"""Going on with a class whose devices are gone, as they are a week later."""

from collections.abc import Callable

from ipywidgets import HTML, Box

from storydec.lesson import Draft, Mode, attendance, rejoining, steps
from storydec.ui.console.parts import draw
from storydec.ui.console.run import Run
from storydec.ui.controls import offer, set_visible, styled

ANOTHER_DAY = 2 * 3600
"""Seconds since the last move after which a class is taken to have been away."""


class JoiningAgain:
    """Its widget is a notice, in view while the class joins again or looks as if it should."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.words = HTML()
        self.button = run.page.button(run.t("console.again.call"), self.call_roll, "primary")
        self.widget = styled(Box([self.words, self.button]), "joining-again", "notice", "small")

    def refresh(self) -> None:
        run, lesson = self.run, self.run.lesson
        playing = any(table.play and table.play.live for table in lesson.tables.values())
        advised = not lesson.rejoining and self._most_are_gone() and (playing or self._are_coming_back())
        set_visible(self.widget, lesson.rejoining or advised)
        offer(self.button, advised)
        state = "advice" if advised else "own" if lesson.phone_tables else "shared"
        draw(self.words, run.page, "lesson.alert", run.t(f"console.again.{state}"), "")

    def call_roll(self) -> None:
        self.run.change(rejoining.call_roll, self.run.online)
        self.run.open_table(0)

    def resume(self) -> None:
        if any(table.play and table.play.live for table in self.run.lesson.tables.values()):
            self.run.change(steps.resume_stopped)
        else:
            self.begin(steps.resume)

    def begin(self, games: Callable[[Draft], object]) -> None:
        """Put games on the tables, and call the roll if nobody is there or it is another day.

        Within one lesson, sleeping phones are no reason to: they come back by themselves.
        """
        statuses, plays = self._statuses(), self.run.lesson.plays
        played = max([play.log[-1].stamp.at if play.log else play.dealt.at for play in plays], default=0)

        def change(draft: Draft) -> None:
            attendance.count_in(draft)
            games(draft)
            if {"offline", "empty"} & set(statuses) and ("here" not in statuses or draft.now - played > ANOTHER_DAY):
                rejoining.call_roll(draft, self.run.online)

        self.run.change(change)
        self.run.open_table(0)

    def _statuses(self) -> list[str]:
        """Of every seat that is played on a device of the students'."""
        run = self.run
        tables = [table for table in run.lesson.tables_in_use if table.mode is not Mode.PARTIES]
        return [sitter.status for table in tables for sitter in run.standings[table.number].sitters]

    def _are_coming_back(self) -> bool:
        """Between games phones sleep. But here new devices are turning up, or the old ones cannot connect again."""
        lesson = self.run.lesson
        newcomers = any(one.holder in self.run.online and not one.sat for one in lesson.waiting)
        unlinked = {one.number for one in lesson.present} - lesson.people(lesson.links)
        last = max([stamp.at for stamp, _ in lesson.notes[-1:]], default=lesson.created)
        return bool(lesson.present) and (
            newcomers or bool(unlinked) or self.run.page.lessons.now() - last > ANOTHER_DAY
        )

    def _most_are_gone(self) -> bool:
        statuses = self._statuses()
        return statuses.count("offline") > statuses.count("here")
