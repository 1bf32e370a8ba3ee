"""The games that a public chart is about, and the title that says so."""

from storydec.analysis.card_histories import CardHistory, card_histories
from storydec.charts.naming import card_name, place, played_by, scope
from storydec.charts.style import Plot, blank
from storydec.drawing import speaker_of
from storydec.lesson import Play
from storydec.lesson.from_games import is_from_code
from storydec.lesson.opened import Source, as_lesson, chosen_plays


class Subject:
    def __init__(self, chart: str, source: Source, language: str, table: int | None, batch: int | None) -> None:
        self.chart, self.t, self.lesson = chart, speaker_of(language), as_lesson(source)
        self.plays = chosen_plays(self.lesson, table, batch)
        self.games = [play.game for play in self.plays]

    def histories(self, round: int | None, card: str | None) -> list[tuple[Play, CardHistory]]:
        """What became of each card at each table, or only of one card, or in one round."""
        return [
            (play, history)
            for play in self.plays
            for history in card_histories(play.game.events)
            if round in (None, history.round) and card in (None, history.card.id)
        ]

    def titled(self, plot: Plot, play: Play | None = None, history: CardHistory | None = None) -> Plot:
        """`play` is the one game that the chart shows, and `history` the one card."""
        t, where = self.t, []
        if len({one.number for one in self.lesson.plays}) > 1:
            where.append(t("charts.game", n=self.plays[0].number))
        if len(self.lesson.tables) > 1:
            where.append(place(play, t) if play else scope(self.plays, t))
        if history:
            where += [t("charts.round_n", n=history.round), card_name(history.card, t)]
        if not is_from_code(self.lesson):
            where.append(played_by(self.lesson, play, t))
        return plot.titled(t(f"charts.title.{self.chart}"), " · ".join(filter(None, where)), language=t.language)

    def nothing(self) -> Plot:
        why = self.t(f"charts.nothing.{self.chart}" if self.plays else "charts.nothing.dealt")
        return blank(self.t(f"charts.title.{self.chart}"), why, self.t.language)
