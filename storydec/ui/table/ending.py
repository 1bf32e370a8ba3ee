"""What a table sees under its finished game: the prestige chart and the decision log."""

from ipywidgets import Widget

from storydec import render
from storydec.charts.prestige_lines import prestige_chart
from storydec.game import Game, events
from storydec.i18n import Translator
from storydec.render.sentences import describe
from storydec.ui.controls import Chart, markup, panel


def ending(game: Game, t: Translator) -> list[Widget]:
    chart = prestige_chart(game, t.language)
    figures = render.html("table/figures.html", t.language, table=chart.data.html(t.language, t("table.chart")))
    rounds: dict[int, list[tuple[str, bool]]] = {}
    for event in game.events:
        if sentence := describe(event, game, t.language):
            rounds.setdefault(event.round, []).append((sentence, isinstance(event, events.MarkerEvent)))
    return [
        panel(Chart(chart), markup(figures), title=t("table.chart")),
        panel(markup(render.html("table/log.html", t.language, rounds=rounds)), title=t("table.log")),
    ]
