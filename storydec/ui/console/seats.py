"""One seat on a table's desk, and what the teacher can do when its student cannot play."""

from collections.abc import Callable

from ipywidgets import HTML, Box

from storydec.bots import STYLES
from storydec.lesson import Mode, Table, joining, seating
from storydec.ui.console.needs import Standing
from storydec.ui.console.parts import draw
from storydec.ui.console.run import Run
from storydec.ui.controls import mark, offer, set_visible, styled
from storydec.ui.presses import about


class SeatLine:
    def __init__(
        self, run: Run, seat: int, move_for: Callable[[int], None], show_code: Callable[[str, str], None]
    ) -> None:
        self.run, self.seat, self._show_code, page, t = run, seat, show_code, run.page, run.t
        self.who = HTML()
        self.move = page.button(t("console.desk.move_for"), lambda: move_for(seat))
        self.code = page.button(t("console.desk.seat_code"), self._give_code)
        self.bot = styled(page.button("", self._toggle_bot), "steady")
        self.absent = styled(page.button("", self._toggle_absence), "steady")
        self.widget = styled(Box([self.who, self.move, self.code, self.bot, self.absent]), "seat-line", "small")

    def show(self, table: Table, standing: Standing) -> None:
        run, t = self.run, self.run.t
        set_visible(self.widget, self.seat in table.seats)
        if self.seat not in table.seats:
            return
        sitter, place = standing.sitters[self.seat - 1], table.place(self.seat)
        about(self.widget, sitter.name)
        draw(self.who, run.page, "tables.sitter", sitter)
        offer(self.move, sitter.awaited and not place.bot)
        offer(self.code, table.mode is Mode.OWN)
        mark(self.code, "primary", sitter.status == "offline" or bool(sitter.cut_off))
        self.bot.description = t("console.desk.take_back" if place.bot else "console.desk.bot")
        self.absent.description = t("console.desk.present" if place.absent else "console.desk.absent")

    def _give_code(self) -> None:
        run = self.run
        code = run.change(joining.seat_code, run.table, self.seat)
        lesson = run.page.lessons.get(run.lesson.id)
        who = lesson.alias(lesson.codes[code].number)
        self._show_code(code, run.t("console.code.seat", who=who))

    def _toggle_bot(self) -> None:
        table = self.run.lesson.table(self.run.table)
        style = "" if table.place(self.seat).bot else STYLES[0]
        self.run.change(seating.hand_to_bot, table.number, self.seat, style)

    def _toggle_absence(self) -> None:
        table = self.run.lesson.table(self.run.table)
        self.run.change(seating.mark_absent, table.number, self.seat, not table.place(self.seat).absent)
