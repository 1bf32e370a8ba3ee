"""What the balance lab shows once the games are played."""

from collections.abc import Sequence

from ipywidgets import Widget

from storydec import render
from storydec.charts.lab import Result, exhibits
from storydec.i18n import Translator
from storydec.lesson.pace import LEAST_GAMES, Pace
from storydec.simulation.advice import advise
from storydec.simulation.figures import headline
from storydec.ui.controls import Chart, column, markup, panel, styled, text


def results_widgets(results: Sequence[Result], pace: Pace, t: Translator) -> list[Widget]:
    advice = [(result, advise(result.trial, result.tally, t, pace=pace.ratio)) for result in results]
    figures = [headline(result.tally, t, pace=pace.ratio) for result in results]
    charts = [
        panel(
            text(exhibit.caption, "muted"),
            Chart(exhibit.plot),
            markup(render.html("lab/table.html", t.language, exhibit=exhibit)),
            title=exhibit.title,
        )
        for exhibit in exhibits(results, t, pace=pace.ratio)
    ]
    summary = [
        panel(markup(render.html("lab/advice.html", t.language, advice=advice))),
        panel(
            markup(render.html("lab/figures.html", t.language, results=results, figures=figures)),
            text(_pace_sentence(pace, t), "muted"),
        ),
    ]
    return [styled(column(*summary, *charts), "lab-grid")]


def _pace_sentence(pace: Pace, t: Translator) -> str:
    if not pace.measured:
        return t("lab.pace.guessed", least=LEAST_GAMES, games=pace.games)
    return t("lab.pace.measured", n=pace.games, share=f"{pace.ratio:.0%}")
