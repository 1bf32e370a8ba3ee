"""Having the class play on from an entry of the log, once the teacher has read what that will do."""

from functools import partial
from typing import TYPE_CHECKING

from storydec import render
from storydec.debrief.decisions import Decision
from storydec.game import events
from storydec.lesson import Play, Refused, steps
from storydec.lesson.forming import attended_tables
from storydec.ui.confirmation import Confirmation
from storydec.ui.controls import column, styled

if TYPE_CHECKING:
    from storydec.ui.debrief.page import Debrief


class ForkQuestion(Confirmation):
    def __init__(self, page: "Debrief") -> None:
        self.page, t = page, page.t
        super().__init__(page, column, t("debrief.fork.yes"), t("debrief.fork.no"), "danger")
        styled(self.widget, "notice")

    def ask(self, play: Play, decision: Decision) -> None:
        page, t = self.page, self.page.t
        page.require_class()
        playing = steps.tables_that_fit(page.lesson, play)
        if not playing:
            raise Refused("lesson.no_table_fits")
        idle = [table.number for table in attended_tables(page.lesson) if table.number not in playing]
        left = sum(isinstance(event, events.Bought) for event in play.game.events[decision.at :])
        lines = [
            self._of_tables("playing", playing, table=play.table, round=decision.event.round),
            self._of_tables("idle", idle) if idle else "",
            t("debrief.fork.left", n=left) if left else t("debrief.fork.nothing_left"),
            t("debrief.fork.way_back"),
            t("research.note.fork") if page.lesson.conditions else "",
        ]
        words = render.html("debrief/fork.html", t.language, lines=lines)
        self.put(words, partial(self._deal, play.id, decision.moves_before))

    def _deal(self, game: str, moves: int) -> None:
        tables = self.page.lessons.change(self.page.lesson.id, steps.play_on_from, game, moves)
        self.page.say(self._of_tables("dealt", tables))

    def _of_tables(self, key: str, tables: list[int], **details: object) -> str:
        t = self.page.t
        return t(f"debrief.fork.{key}", n=len(tables), tables=t.join(map(str, tables)), **details)
