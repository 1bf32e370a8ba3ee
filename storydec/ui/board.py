"""The board as a widget: the town, the five tracks, the council's purses and the market."""

from ipywidgets import HTML, Layout
from markupsafe import Markup

from storydec import render
from storydec.analysis.positions import Position
from storydec.lesson import Lesson, Play, Refused
from storydec.lesson.opened import Source, chosen_plays
from storydec.render import drawings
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
        drawing = Markup(drawings.draw(plays[0].game, self.t.language))
        self._put("notebook/board.html", drawing=drawing, bots=lesson.rehearsal)

    def draw_moment(self, lesson: Lesson, play: Play, position: Position) -> None:
        """In brief, as it stood after one event. A move can set off several, so no `Game` is in that state."""
        self._put("debrief/position.html", setup=play.game.setup, position=position, city=lesson.table(play.table).city)

    def _put(self, template: str, **facts: object) -> None:
        self.picture.value = str(render.html(template, self.t.language, **facts))
