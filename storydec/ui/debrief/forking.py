"""Having the class play on from an entry of the log, once the teacher has read what that will do."""

from typing import TYPE_CHECKING

from ipywidgets import HTML

from storydec import render
from storydec.analysis.decisions import Decision
from storydec.game import events
from storydec.lesson import Play, Refused, steps
from storydec.lesson.one_screen import tables_in_use
from storydec.ui.controls import column, row, set_visible, styled

if TYPE_CHECKING:
    from storydec.ui.debrief.page import Debrief


class ForkQuestion:
    def __init__(self, page: "Debrief") -> None:
        self.page, t = page, page.t
        self._asked: tuple[str, int] | None = None
        self.words = HTML()
        self.yes = page.button(t("debrief.fork.yes"), self._deal, "danger")
        self.no = page.button(t("debrief.fork.no"), self.withdraw)
        self.widget = styled(column(self.words, row(self.yes, self.no)), "notice")
        self.withdraw()

    def ask(self, play: Play, decision: Decision) -> None:
        page, t = self.page, self.page.t
        page.require_class()
        playing = steps.tables_that_fit(page.lesson, play)
        if not playing:
            raise Refused("lesson.no_table_fits")
        idle = [table.number for table in tables_in_use(page.lesson) if table.number not in playing]
        left = sum(isinstance(event, events.Bought) for event in play.game.events[decision.at :])
        lines = [
            self._of_tables("playing", playing, table=play.table, round=decision.event.round),
            self._of_tables("idle", idle) if idle else "",
            t("debrief.fork.left", n=left) if left else t("debrief.fork.nothing_left"),
            t("debrief.fork.way_back"),
            t("research.note.fork") if page.lesson.conditions else "",
        ]
        self.words.value = str(render.html("debrief/fork.html", t.language, lines=lines))
        self._asked = play.id, decision.moves_before
        set_visible(self.widget, True)
        self.no.focus()

    def withdraw(self) -> None:
        self._asked = None
        set_visible(self.widget, False)

    def _deal(self) -> None:
        page, asked = self.page, self._asked
        self.withdraw()
        if asked:
            tables = page.lessons.change(page.lesson.id, steps.play_on_from, *asked)
            page.say(self._of_tables("dealt", tables))

    def _of_tables(self, key: str, tables: list[int], **details: object) -> str:
        t = self.page.t
        return t(f"debrief.fork.{key}", n=len(tables), tables=t.join(map(str, tables)), **details)
