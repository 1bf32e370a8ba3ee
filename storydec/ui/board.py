"""The board as a widget: the town, the five tracks, the council's purses and the market."""

from ipywidgets import HTML, Layout

from storydec import render
from storydec.analysis.positions import Position, positions
from storydec.lesson import Lesson, Play
from storydec.lesson.playing import play_at
from storydec.ui.given import Given
from storydec.ui.part import Part
from storydec.ui.surface import Surface


class GameBoard(Part):
    """A game as an onlooker sees it now. Of a lesson, it shows the latest game at `table`."""

    title = "page.board"

    def __init__(
        self,
        game: Given,
        *,
        table: int = 1,
        lang: str | None = None,
        layout: Layout | dict[str, str] | None = None,
        within: Surface | None = None,
    ) -> None:
        super().__init__(game, lang, layout, within)
        self._table, self.picture = table, HTML()
        self._lay_out(self.picture)

    def draw(self, lesson: Lesson) -> None:
        play = play_at(lesson, self._table)
        *_, (_, position) = positions(play.game)
        self.draw_moment(lesson, play, position)

    def draw_moment(self, lesson: Lesson, play: Play, position: Position) -> None:
        facts = {"setup": play.game.setup, "position": position, "city": lesson.table(play.table).city}
        template = "notebook/board.html" if self._alone else "debrief/position.html"
        self.picture.value = str(render.html(template, self.t.language, game=play.game, bots=lesson.rehearsal, **facts))
