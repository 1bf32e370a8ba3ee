"""The review's two charts. A phone and a saved page get them as small SVG drawings, each with its table."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from storydec import render
from storydec.charts import style
from storydec.charts.style import Data, Plot
from storydec.game import AREAS, Prestige, View, events
from storydec.i18n import translator

_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 190, 8, 208
_APART = 2.2
"""Lines on one space run side by side, so many pixels apart."""
_LONGEST_BAR = 170


class Share(NamedTuple):
    suit: str
    """An area, or `event`."""
    votes: int
    tokens: int


class _Line(NamedTuple):
    area: str
    points: str
    end: float
    label: float
    space: int


def by_round(view: View) -> list[Prestige]:
    """The markers at the start, and after each round that has seen a vote or a crisis."""
    moves = [event for event in view.events if isinstance(event, events.MarkerEvent)]
    voted = [event for event in view.events if isinstance(event, events.VotesRevealed)]
    rows = [view.board.start]
    for round in range(1, max([1, *(event.round for event in (*moves, *voted))]) + 1):
        rows.append(next((move.after for move in reversed(moves) if move.round == round), rows[-1]))
    return rows


def prestige_drawing(view: View, language: str, *, folded: bool = False) -> Markup:
    t, rows, board = translator(language), by_round(view), view.board

    def x(place: int) -> float:
        return round(_LEFT + 6 + (_RIGHT - _LEFT - 6) * place / (len(rows) - 1), 1)

    def y(space: float, area: int = 2) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (space - 0.5) / board.spaces + (area - 2) * _APART, 1)

    ends = {n: y(space, n) for n, space in enumerate(rows[-1])}
    labels = style.spread(ends, 21, _TOP + 9, _BOTTOM - 9)
    lines = [
        _Line(
            area,
            " ".join(f"{x(at)},{y(row[n], n)}" for at, row in enumerate(rows)),
            ends[n],
            round(labels[n], 1),
            rows[-1][n],
        )
        for n, area in enumerate(AREAS)
    ]
    names = [t("review.chart.start"), *map(str, range(1, len(rows)))]
    data = Data(
        [t("review.chart.area"), *names],
        [[t(f"game.area.{a}"), *(row[n] for row in rows)] for n, a in enumerate(AREAS)],
    )
    return render.html(
        "review/prestige.html",
        language,
        lines=lines,
        box=(_LEFT, _RIGHT, _TOP, _BOTTOM),
        goal=y(board.goal - 0.5),
        spaces=[(space, y(space)) for space in range(board.spaces, 0, -(1 + board.spaces // 11))],
        rounds=[(names[at], x(at)) for at in range(0, len(rows), 1 + len(rows) // 9)],
        table=data.html(language, t("review.chart.prestige_table")),
        folded=folded,
    )


def shares_data(shares: Sequence[Share], language: str) -> Data:
    t = translator(language)
    return Data(
        [t("review.chart.area"), t("review.chart.votes"), t("review.chart.tokens")],
        [[_name(share, language), "–" if share.suit == "event" else share.votes, share.tokens] for share in shares],
    )


def shares_drawing(shares: Sequence[Share], language: str, *, folded: bool = False) -> Markup:
    most = max(1, *(share.tokens for share in shares))
    bars = [(share, _name(share, language), round(_LONGEST_BAR * share.tokens / most)) for share in shares]
    table = shares_data(shares, language).html(language, translator(language)("review.chart.shares_table"))
    return render.html("review/shares.html", language, bars=bars, table=table, folded=folded)


def shares_chart(shares: Sequence[Share], language: str) -> Plot:
    """The same with Plotly, for the notebook."""
    t = translator(language)
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": list(range(len(shares))),
        "x": [share.tokens for share in shares],
        "text": [str(share.tokens) for share in shares],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {"color": [*style.AREA_COLOURS.values(), style.GREY], "line": style.OUTLINE},
    }
    layout = {
        "height": 340,
        "margin": {"r": 40},
        "xaxis": {"title": {"text": t("review.chart.tokens")}, "rangemode": "tozero", "showticklabels": False},
        "yaxis": style.named_axis([_name(share, language) for share in shares], autorange="reversed", showgrid=False),
    }
    return Plot([bars], layout, shares_data(shares, language))


def _name(share: Share, language: str) -> str:
    return translator(language)("review.chart.crises" if share.suit == "event" else f"game.area.{share.suit}")
