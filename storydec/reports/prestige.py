"""The city's five prestige lines, with the card or event behind every step."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from storydec.analysis.positions import change
from storydec.game import AREAS, Area, Board, Game, Kind, Prestige, events
from storydec.i18n import Translator, translator
from storydec.render.sentences import steps_text
from storydec.reports import style
from storydec.reports.style import Data, Json, Plot, label

_APART = 0.13
"""Lines on one space run side by side, so much of a space apart."""
_TITLE_SIZES = ((12, 20), (16, style.TEXT), (22, style.SMALL_TEXT), (36, 12))
"""For up to so many steps, the largest type in which slanted titles stay clear of each other on a laptop."""


def prestige_chart(game: Game, language: str, focus: Area | None = None) -> Plot:
    """With an area in `focus`, the other lines are faint."""
    return markers_chart(game.setup.board, game.events, language, focus)


def markers_chart(board: Board, log: Iterable[events.Event], language: str, focus: Area | None = None) -> Plot:
    """The same chart from a board and what happened on it. Only purchases and crises are read."""
    t = translator(language)
    moves = [event for event in log if isinstance(event, events.MarkerEvent) and _is_shown(event)]
    spaces = [moves[0].before if moves else board.start, *(move.after for move in moves)]
    titles = [t("charts.start"), *(step_title(move, t) for move in moves)]
    changes = ["", *(steps_text(change(move), language) for move in moves)]
    last = max(1, len(moves))
    top = board.spaces + 0.5
    size = next((size for steps, size in _TITLE_SIZES if last <= steps), 9)
    ticks = [label(title, 26) for title in titles]
    for place, move in enumerate(moves, 1):
        if isinstance(move, events.CrisisStruck):
            ticks[place] = f'<span style="color:{style.BAD}"><b>{ticks[place]}</b></span>'
    layout = {
        "showlegend": False,
        "margin": {"r": 205, "t": 30},
        # Plotly would drop an early title that slants past the left edge, and not widen the margin for it.
        "xaxis": style.named_axis(
            ticks, range=[-0.3, last + 0.3], tickangle=-32, tickfont={"size": size}, ticklabeloverflow="allow"
        ),
        "yaxis": {
            "range": [0.4, top],
            "tick0": 0,
            "dtick": 1 + board.spaces // 11,
            "title": {"text": t("charts.space")},
        },
        "shapes": [top_spaces(board), *_guides(moves)],
        "annotations": [_goal(board, t), *_rounds(moves, t), *_names(spaces[-1], len(moves), top, t)],
    }
    hovers = [f"<b>{label(title, 40, 3)}</b><br>{change}" for title, change in zip(titles, changes, strict=True)]
    rounds = [0, *(move.round for move in moves)]
    data = Data(
        [t("charts.cause"), t("charts.round"), *(t(f"game.area.{area}") for area in AREAS)],
        [[title, round or "–", *row] for title, round, row in zip(titles, rounds, spaces, strict=True)],
    )
    traces = [
        {**trace, "opacity": 1 if focus in (None, area) else 0.2}
        for n, area in enumerate(AREAS)
        for trace in _line(n, spaces, hovers, t)
    ]
    return Plot(traces, layout, data)


def step_title(event: events.MarkerEvent, t: Translator) -> str:
    """A project goes by the name that its players gave it."""
    title = t.title(event.card)
    if isinstance(event, events.CrisisStruck):
        return t("charts.crisis", title=title)
    if isinstance(event, events.CrisisSettled):
        return t("charts.repair", title=event.terms.title or title)
    return event.terms.title or title if event.card.kind is Kind.FREE_CHOICE else title


def top_spaces(board: Board, axis: str = "") -> Json:
    """The shading of the spaces that end the game."""
    return {
        **{"type": "rect", "xref": f"x{axis} domain", "x0": 0, "x1": 1},
        **{"yref": f"y{axis}", "y0": board.goal - 0.5, "y1": board.spaces + 0.5},
        **{"fillcolor": style.GOLD_TINT, "line": {"width": 0}, "layer": "below"},
    }


def _is_shown(event: events.MarkerEvent) -> bool:
    return not isinstance(event, events.CrisisSettled) or event.before != event.after


def _line(n: int, spaces: Sequence[Prestige], hovers: Sequence[str], t: Translator) -> list[Json]:
    """An area's line over a dark edge, without which yellow would vanish on a projector."""
    area, own = AREAS[n], [row[n] for row in spaces]
    points = {"type": "scatter", "x": list(range(len(own))), "y": [round(y + (2 - n) * _APART, 2) for y in own]}
    moved = [True, *(before != after for before, after in pairwise(own))]
    edge = {**points, "mode": "lines", "line": {"color": style.INK, "width": 5.5}, "hoverinfo": "skip"}
    line = {
        **points,
        "name": t(f"game.area.{area}"),
        "mode": "lines+markers",
        "line": {"color": style.AREA_COLOURS[area], "width": 4},
        "marker": {
            "symbol": style.AREA_MARKERS[area],
            "size": [14 if step else 0 for step in moved],
            "opacity": 1,
            "line": style.OUTLINE,
        },
        "hovertext": list(hovers),
        "hoverinfo": "text",
    }
    return [edge, line]


def _names(final: Prestige, last: int, top: float, t: Translator) -> list[Json]:
    gap = top / 9
    ends = {n: space + (2 - n) * _APART for n, space in enumerate(final)}
    heights = style.spread(ends, gap, 0.4 + gap / 2, top - gap / 2)
    return [
        {
            "text": f"<b>{t(f'game.area.{area}')} {final[n]}</b>",
            **{"x": last, "y": ends[n], "axref": "pixel", "ax": 34, "ayref": "y", "ay": heights[n], "xanchor": "left"},
            **{"showarrow": True, "arrowhead": 0, "arrowwidth": 1.5, "arrowcolor": style.INK},
            **{"bgcolor": style.AREA_COLOURS[area], "bordercolor": style.INK, "borderpad": 2},
            "font": {"color": style.AREA_INKS[area], "size": 17},
        }
        for n, area in enumerate(AREAS)
    ]


def _goal(board: Board, t: Translator) -> Json:
    place = {"xref": "paper", "x": 0, "xanchor": "left", "y": board.spaces + 0.5, "yanchor": "top"}
    return {"text": t("charts.top_spaces"), **place, "font": {"size": style.SMALL_TEXT, "color": style.MUTED}}


def _round_places(moves: Sequence[events.MarkerEvent]) -> list[tuple[int, list[int]]]:
    by_round = groupby(enumerate(moves, 1), key=lambda pair: pair[1].round)
    return [(round, [place for place, _ in group]) for round, group in by_round]


def _rounds(moves: Sequence[events.MarkerEvent], t: Translator) -> list[Json]:
    above = {"yref": "paper", "y": 1, "yanchor": "bottom", "font": {"size": style.TEXT, "color": style.MUTED}}
    return [
        {
            "text": t("charts.round_n", n=round) if 12 * len(places) >= len(moves) else str(round),
            "x": (places[0] + places[-1] - 0.7) / 2,
            **above,
        }
        for round, places in _round_places(moves)
    ]


def _guides(moves: Sequence[events.MarkerEvent]) -> list[Json]:
    """A dotted line from each title up to its step, and a firm one between rounds."""
    upright = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    dotted = {"color": style.LINE, "width": 1, "dash": "dot"}
    between = [places[-1] + 0.15 for _, places in _round_places(moves)[:-1]]
    return [
        *({**upright, "x0": x, "x1": x, "line": dotted} for x in range(1, len(moves) + 1)),
        *({**upright, "x0": x, "x1": x, "line": {"color": style.LINE, "width": 2}} for x in between),
    ]
