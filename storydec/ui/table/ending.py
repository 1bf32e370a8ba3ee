"""What a table sees under its finished game: the prestige chart and the decision log."""

from ipywidgets import Widget

from storydec import render
from storydec.game import Game
from storydec.i18n import Translator
from storydec.render.sentences import describe
from storydec.ui.controls import Chart, markup, panel


def ending(game: Game, t: Translator) -> list[Widget]:
    from storydec.reports.prestige import prestige_chart  # Plotly is slow to load, and set-up has no need of it.

    rounds: dict[int, list[str]] = {}
    for event in game.events:
        if sentence := describe(event, game, t.language):
            rounds.setdefault(event.round, []).append(sentence)
    return [
        panel(Chart(prestige_chart(game, t.language)), title=t("table.chart")),
        panel(markup(render.html("table/log.html", t.language, rounds=rounds)), title=t("table.log")),
    ]
