"""The teacher's side of the console: what to put on the projector, the join code, and what to say."""

from typing import TYPE_CHECKING

from ipywidgets import HTML

from storydec.lesson import PROJECTOR, Holder, Mode, Role, StepKind
from storydec.ui.console.network import spoken
from storydec.ui.console.parts import draw
from storydec.ui.controls import column, set_visible, styled

if TYPE_CHECKING:
    from storydec.ui.console.running import Running

PROJECTOR_WINDOW, DEBRIEF_WINDOW = "storydec-projector", "storydec-debrief"
"""Named, so that a link reuses the window that the teacher has dragged to the big screen."""
_QUOTES = ("“", "„", '"', "«")


class Notes:
    def __init__(self, run: "Running") -> None:
        self.run = run
        self.links, self.joining, self.words = HTML(), HTML(), styled(HTML(), "panel")
        self.widget = styled(column(self.links, self.joining, self.words), "notes")

    def refresh(self) -> None:
        run, lesson, page = self.run, self.run.lesson, self.run.page
        draw(self.links, page, "lesson.links", self._links())

        arrived = sum(student.arrived for student in lesson.students.values())
        code, lobby = lesson.join_code if lesson.door_open else "", lesson.step.kind is StepKind.LOBBY
        facts = (code, spoken(run.network.root), arrived, max(arrived, lesson.expected), lobby)
        draw(self.joining, page, "lesson.joining", *facts)
        set_visible(self.joining, any(table.mode is Mode.OWN for table in lesson.tables.values()))

        notes = [words.strip() for words in run.t.pick(lesson.step.say).split("\n\n") if words.strip()]
        if lobby and not any(table.mode is Mode.OWN for table in lesson.tables.values()):
            # A workshop's words are written for a device each.
            notes = run.t(f"console.mode.lobby.{'parties' if run.projected_table else 'shared'}").split("\n\n")
        draw(self.words, page, "lesson.notes", tuple([(words, words.startswith(_QUOTES)) for words in notes]))
        set_visible(self.words, bool(notes))

    def _links(self) -> tuple[tuple[str, str, str, bool], ...]:
        """Label, URL, window, and whether it is the thing to do now."""
        run, lesson, t = self.run, self.run.lesson, self.run.t
        links = []
        if lesson.step.kind is StepKind.DEBRIEF:
            url = run.page.notebook_url("debrief", lesson=lesson.id)
            links.append((t("console.open.debrief"), url, DEBRIEF_WINDOW, True))
        if (table := run.projected_table) and lesson.step.has_games:
            shown = Holder(Role.TABLE, table) in run.online
            links.append((t("console.open.game"), run.network.table_url(lesson, table), PROJECTOR_WINDOW, not shown))
        else:
            url = run.network.projector_url(lesson)
            links.append((t("console.open.projector"), url, PROJECTOR_WINDOW, PROJECTOR not in run.online))
        return tuple(links)
