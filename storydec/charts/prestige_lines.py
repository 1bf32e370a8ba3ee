"""The city's five prestige lines, with the card or event behind every step."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import radians, sin

from storydec.analysis.positions import change
from storydec.charts import style
from storydec.charts.style import Cell, Data, Json, Plot, label
from storydec.game import AREAS, Area, Board, Game, Kind, Prestige, events
from storydec.i18n import Translator, translator
from storydec.render.sentences import steps_text

_APART = 0.13
"""Lines on one space run side by side, so much of a space apart."""
_TITLE_TYPES = (
    (11, 20, 27),
    (15, 20, 35),
    (20, 20, 45),
    (25, style.TEXT, 50),
    (34, style.SMALL_TEXT, 60),
    (45, 12, 70),
)
"""For up to so many titles, the largest type and the least slant in which they stay clear of each other."""
_TITLE_LENGTH = 26
_REPAIR_AFTER = 0.45
"""A repair shares its crisis's title, and stands so much of a step after it."""


def prestige_chart(game: Game, language: str, focus: Area | None = None) -> Plot:
    """With an area in `focus`, the other lines are faint."""
    return markers_chart(game.setup.board, game.events, language, focus)


def markers_chart(board: Board, log: Iterable[events.Event], language: str, focus: Area | None = None) -> Plot:
    """The same chart from a board and what happened on it. Only purchases and crises are read."""
    t = translator(language)
    moves = [event for event in log if isinstance(event, events.MarkerEvent) and _is_shown(event)]
    spaces = [moves[0].before if moves else board.start, *(move.after for move in moves)]
    titles = [t("charts.start"), *(_step_title(move, t) for move in moves)]
    changes = ["", *(steps_text(change(move), language) for move in moves)]
    places, ticks = _steps(moves, t)
    top = board.spaces + 0.5
    size, slant = next(((size, slant) for most, size, slant in _TITLE_TYPES if len(ticks) - 1 <= most), (9, 90))
    round_ends = _round_ends(moves, places[1:])
    layout = {
        "showlegend": False,
        "height": round(350 + 250 * sin(radians(slant))),
        "margin": {"l": 70, "r": 240, "t": 30},
        "xaxis": style.named_axis(
            ticks,
            range=[-0.3, max(1, places[-1]) + 0.3],
            tickangle=-slant,
            tickfont={"size": size},
            # Plotly would drop an early title that slants past the left edge, and not widen the margin for it.
            ticklabeloverflow="allow",
        ),
        "yaxis": {
            "range": [0.4, top],
            "tick0": 0,
            "dtick": 1 + board.spaces // 11,
            "title": {"text": t("charts.space")},
        },
        "shapes": [_top_spaces(board), *_guides(len(ticks), round_ends)],
        "annotations": [_goal(board, t), *_rounds(round_ends, t), *_names(spaces[-1], places[-1], top, t)],
    }
    hovers = [f"<b>{label(title, 40, 3)}</b><br>{change}" for title, change in zip(titles, changes, strict=True)]
    rounds = [0, *(move.round for move in moves)]
    columns = [t("charts.cause"), t("charts.round"), *(t(f"game.area.{area}") for area in AREAS)]
    rows: list[list[Cell]] = [[title, round, *row] for title, round, row in zip(titles, rounds, spaces, strict=True)]
    data = Data(columns, [[titles[0], "–", *spaces[0]], *rows[1:]], Data(columns, rows))
    traces = [
        {**trace, "opacity": 1 if focus in (None, area) else 0.2}
        for n, area in enumerate(AREAS)
        for trace in _line(n, places, spaces, hovers, t)
    ]
    return Plot(traces, layout, data)


def _steps(moves: Sequence[events.MarkerEvent], t: Translator) -> tuple[list[float], list[str]]:
    """Where the start and each move stand along the axis, and the titles under it."""
    places, ticks = [0.0], [t("charts.start")]
    for before, move in zip([None, *moves], moves, strict=False):
        if isinstance(move, events.CrisisSettled) and isinstance(before, events.CrisisStruck):
            places.append(places[-1] + _REPAIR_AFTER)
            ticks[-1] = _in_red(t("charts.repaired", title=label(t.title(move.card), _TITLE_LENGTH - 8)))
        else:
            places.append(len(ticks))
            title = label(_step_title(move, t), _TITLE_LENGTH)
            ticks.append(_in_red(title) if isinstance(move, events.CrisisStruck) else title)
    return places, ticks


def _in_red(title: str) -> str:
    return f'<span style="color:{style.BAD}"><b>{title}</b></span>'


def _step_title(event: events.MarkerEvent, t: Translator) -> str:
    """A project goes by the name that its players gave it."""
    title = t.title(event.card)
    if isinstance(event, events.CrisisStruck):
        return t("charts.crisis", title=title)
    if isinstance(event, events.CrisisSettled):
        return t("charts.repair", title=event.terms.title or title)
    return event.terms.title or title if event.card.kind is Kind.FREE_CHOICE else title


def _top_spaces(board: Board) -> Json:
    """The shading of the spaces that end the game."""
    return {
        **{"type": "rect", "xref": "x domain", "x0": 0, "x1": 1},
        **{"yref": "y", "y0": board.goal - 0.5, "y1": board.spaces + 0.5},
        **{"fillcolor": style.GOLD_TINT, "line": {"width": 0}, "layer": "below"},
    }


def _is_shown(event: events.MarkerEvent) -> bool:
    return not isinstance(event, events.CrisisSettled) or event.before != event.after


def _line(
    n: int, places: Sequence[float], spaces: Sequence[Prestige], hovers: Sequence[str], t: Translator
) -> list[Json]:
    """An area's line over a dark edge, without which yellow would vanish on a projector."""
    area, own = AREAS[n], [row[n] for row in spaces]
    name, heights = t(f"game.area.{area}"), [round(y + (2 - n) * _APART, 2) for y in own]
    points = {"type": "scatter", "legendgroup": name, "x": list(places), "y": heights}
    moved = [True, *(before != after for before, after in pairwise(own))]
    edge = {
        **{**points, "name": t("charts.edge", name=name), "showlegend": False},
        **{"mode": "lines", "line": {"color": style.INK, "width": 5.5}, "hoverinfo": "skip"},
    }
    line = {
        **points,
        "name": name,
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


def _names(final: Prestige, last: float, top: float, t: Translator) -> list[Json]:
    gap = top / 7.5
    ends = {n: space + (2 - n) * _APART for n, space in enumerate(final)}
    heights = style.spread(ends, gap, 0.4 + gap / 2, top - gap / 2)
    return [
        {
            "text": f"<b>{t(f'game.area.{area}')} {final[n]}</b>",
            **{"x": last, "y": ends[n], "axref": "pixel", "ax": 22, "ayref": "y", "ay": heights[n], "xanchor": "left"},
            **{"showarrow": True, "arrowhead": 0, "arrowwidth": 1.5, "arrowcolor": style.INK},
            **{"bgcolor": style.WHITE, "bordercolor": style.AREA_COLOURS[area], "borderwidth": 4, "borderpad": 1},
            "font": {"size": 20},
        }
        for n, area in enumerate(AREAS)
    ]


def _goal(board: Board, t: Translator) -> Json:
    place = {"xref": "paper", "x": 0, "xanchor": "left", "y": board.spaces + 0.5, "yanchor": "top"}
    return {"text": t("charts.top_spaces"), **place, "font": {"size": style.SMALL_TEXT, "color": style.MUTED}}


def _round_ends(moves: Sequence[events.MarkerEvent], places: Sequence[float]) -> dict[int, float]:
    """Where each round ends along the axis."""
    return {move.round: place + 0.15 for move, place in zip(moves, places, strict=True)}


def _rounds(ends: Mapping[int, float], t: Translator) -> list[Json]:
    """The word stands once, to the left, since a round of one step has room only for its number."""
    above = {"yref": "paper", "y": 1, "yanchor": "bottom"}
    middles = [(start + end) / 2 for start, end in pairwise([0, *ends.values()])]
    return [
        {"text": t("charts.round"), "xref": "paper", "x": 0, "xanchor": "right", **above},
        *({"text": f"<b>{round}</b>", "x": x, **above} for round, x in zip(ends, middles, strict=True)),
    ]


def _guides(titles: int, ends: Mapping[int, float]) -> list[Json]:
    """A dotted line from each title up to its step, and a firm one between rounds."""
    upright = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    dotted, firm = {"color": style.LINE, "width": 1, "dash": "dot"}, {"color": style.GREY, "width": 2}
    return [
        *({**upright, "x0": x, "x1": x, "line": dotted} for x in range(1, titles)),
        *({**upright, "x0": x, "x1": x, "line": firm} for x in list(ends.values())[:-1]),
    ]
