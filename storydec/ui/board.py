"""The board as a widget: the town, the five tracks, the council's purses and the market."""

from ipywidgets import HTML, Layout

from storydec import render
from storydec.analysis.positions import Position, positions
from storydec.lesson import Lesson, Play, Refused
from storydec.lesson.opened import Source, chosen_plays
from storydec.ui.part import Part
from storydec.ui.surface import Surface


class GameBoard(Part):
    """A game as an onlooker sees it now. Of several, it shows the one at `table`, or else the first."""

    title = "page.board"

    def __init__(
        self,
        game: Source,
        *,
        table: int | None = None,
        batch: int | None = None,
        lang: str | None = None,
        layout: Layout | dict[str, str] | None = None,
        within: Surface | None = None,
    ) -> None:
        super().__init__(game, lang, layout, within)
        self._table, self._batch, self.picture = table, batch, HTML()
        self._lay_out(self.picture)

    def draw(self, lesson: Lesson) -> None:
        plays = chosen_plays(lesson, self._table, self._batch)
        if not plays:
            raise Refused("lesson.not_started")
        play = plays[0]
        *_, (_, position) = positions(play.game)
        self.draw_moment(lesson, play, position)

    def draw_moment(self, lesson: Lesson, play: Play, position: Position) -> None:
        facts = {"setup": play.game.setup, "position": position, "city": lesson.table(play.table).city}
        template = "notebook/board.html" if self._alone else "debrief/position.html"
        self.picture.value = str(render.html(template, self.t.language, game=play.game, bots=lesson.rehearsal, **facts))
