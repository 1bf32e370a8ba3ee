"""Charts of a whole game, or of every table at once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median

from storydec.analysis.what_if import Futures
from storydec.game import AREAS, Game, events
from storydec.i18n import Translator
from storydec.lesson import Play
from storydec.render.sentences import describe
from storydec.reports import style
from storydec.reports.naming import roles
from storydec.reports.prestige import top_spaces
from storydec.reports.style import Cell, Data, Json, Plot, label

_MARKS = {
    "bought": ("circle", style.GOOD),
    "auction": ("diamond", style.GOLD),
    "failed": ("x", style.BAD),
    "crisis": ("triangle-down", style.INK),
}


def timeline_marks(game: Game) -> Iterator[tuple[str, int, events.Event]]:
    """What a timeline shows of a game: the kind of mark, and whose it is, or 0 for the whole council's."""
    for event in game.events:
        match event:
            case events.Bought(seat=seat):
                yield "bought", seat, event
            case events.AuctionWon(seat=seat):
                yield "auction", seat, event
            case events.ProposalDecided(passed=False, proposal=proposal):
                yield "failed", proposal.proposer, event
            case events.CrisisStruck():
                yield "crisis", 0, event


def timeline_chart(plays: Sequence[Play], t: Translator) -> Plot:
    """A line for each table, or with one table a line for each seat."""
    alone = len(plays) == 1
    names = [t("charts.table", n=play.table) for play in plays]
    if alone:
        names = [t("charts.council"), *(roles(plays[0].game, [s.number], t) for s in plays[0].game.state.seats)]
    points: dict[str, list[tuple[float, int, str]]] = {kind: [] for kind in _MARKS}
    counts = Counter[tuple[int, str]]()
    busiest = 1
    for line, play in enumerate(plays):
        for round, group in groupby(timeline_marks(play.game), key=lambda mark: mark[2].round):
            marks = list(group)
            busiest = max(busiest, len(marks))
            for n, (kind, seat, event) in enumerate(marks):
                y, words = seat if alone else line, describe(event, play.game, t.language) or ""
                points[kind].append((round - 0.5 + (n + 0.75) / (len(marks) + 0.5), y, label(words, 50, 4)))
                counts[y, kind] += 1
    rounds = max(play.game.state.round for play in plays)
    size = max(10, min(24, 300 // len(names), 24 if alone else 900 // (rounds * busiest)))
    traces = [
        {
            **{"type": "scatter", "mode": "markers", "name": t(f"charts.mark.{kind}"), "hoverinfo": "text"},
            **dict(zip(("x", "y", "hovertext"), map(list, zip(*points[kind], strict=True)), strict=True)),
            "marker": {"symbol": symbol, "color": colour, "size": size, "line": {**style.OUTLINE, "width": 1}},
        }
        for kind, (symbol, colour) in _MARKS.items()
        if points[kind]
    ]
    word = "charts.round_n" if rounds <= 9 else "charts.number"
    between = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": {"color": style.LINE, "width": 2}}
    layout = {
        "showlegend": True,
        "height": max(style.HEIGHT, 24 * len(names)),
        "xaxis": style.named_axis(["", *(t(word, n=n + 1) for n in range(rounds))], range=[0.5, rounds + 0.5]),
        "yaxis": style.named_axis([label(name, 20) for name in names], range=[len(names) - 0.5, -0.5]),
        "shapes": [{**between, "x0": n + 0.5, "x1": n + 0.5, "layer": "below"} for n in range(1, rounds)],
    }
    columns = [t("charts.seat" if alone else "charts.table_heading"), *(t(f"charts.mark.{kind}") for kind in _MARKS)]
    rows: list[list[Cell]] = [[name, *(counts[y, kind] for kind in _MARKS)] for y, name in enumerate(names)]
    return Plot(traces, layout, Data(columns, rows))


def cities_chart(plays: Sequence[Play], t: Translator) -> Plot:
    """Where each table's five markers stand."""
    board, names = plays[0].game.setup.board, [t("charts.table", n=play.table) for play in plays]
    spaces = [play.game.state.prestige for play in plays]
    few = len(plays) <= 2
    traces = [
        {
            **{"type": "bar", "name": name, "x": list(range(len(plays))), "y": [row[n] for row in spaces]},
            "text": [f"{name}<br><b>{row[n]}</b>" if few else f"<b>{row[n]}</b>" for row in spaces],
            **{"textposition": "outside", "constraintext": "none", "cliponaxis": False, "hoverinfo": "name+y"},
            "textfont": {"size": style.TEXT if 2 < len(plays) <= 8 else 14},
            "marker": {"color": style.AREA_COLOURS[area], "line": {**style.OUTLINE, "width": 1}},
        }
        for n, area in enumerate(AREAS)
        for name in [t(f"game.area.{area}")]
    ]
    layout = {
        "meta": style.ROOMY if len(plays) <= 6 else style.FULL,
        **{"showlegend": not few, "bargap": 0.08 if few else 0.2, "margin": {"t": 40}},
        "xaxis": style.named_axis([f"<b>{name}</b>" for name in names]),
        "yaxis": _spaces_axis(board.spaces, t),
        "shapes": [top_spaces(board)],
    }
    rows: list[list[Cell]] = [[name, *row] for name, row in zip(names, spaces, strict=True)]
    return Plot(traces, layout, Data([t("charts.table_heading"), *(t(f"game.area.{a}") for a in AREAS)], rows))


def funding_chart(game: Game, ties: Counter[tuple[int, int]], t: Translator) -> Plot:
    seats = [seat.number for seat in game.state.seats]
    names = [roles(game, [seat], t) for seat in seats]
    paid = [[ties[payer, buyer] for buyer in seats] for payer in seats]
    trace = {
        **{"type": "heatmap", "xgap": 5, "ygap": 5, "zmin": 0, "showscale": False, "hoverinfo": "skip"},
        "z": [[None if x == y else n for x, n in enumerate(row)] for y, row in enumerate(paid)],
        "text": [[f"<b>{n}</b>" if n else "" for n in row] for row in paid],
        **{"texttemplate": "%{text}", "textfont": {"size": 24, "color": style.INK}},
        "colorscale": [[0, "#efe9dc"], [0.01, style.GOLD_TINT], [1, style.GOLD]],
    }
    ticks, plain = [label(name, 16) for name in names], {"showgrid": False, "showline": False, "ticks": ""}
    layout = {
        "meta": style.ROOMY,
        "xaxis": style.named_axis(ticks, side="top", title={"text": f"<b>{t('charts.for_whom')}</b>"}, **plain),
        "yaxis": style.named_axis(ticks, autorange="reversed", title={"text": f"<b>{t('charts.payer')}</b>"}, **plain),
    }
    rows: list[list[Cell]] = [[name, *row] for name, row in zip(names, paid, strict=True)]
    return Plot([trace], layout, Data([t("charts.payer"), *(t("charts.for", who=name) for name in names)], rows))


def futures_chart(game: Game, futures: Futures, t: Translator) -> Plot:
    """For each area, a bubble on every space where bots left it, as large as that was common."""
    names, real = [t(f"game.area.{area}") for area in AREAS], game.state.prestige
    ends = list(zip(*futures.endings, strict=True))
    bubbles = [(n, space, count) for n, own in enumerate(ends) for space, count in sorted(Counter(own).items())]
    simulated = {
        **{"type": "scatter", "mode": "markers", "name": t("charts.simulated"), "hoverinfo": "text"},
        **{"y": [n for n, _, _ in bubbles], "x": [space for _, space, _ in bubbles]},
        "hovertext": [t("charts.times", n=count, of=len(futures.endings)) for _, _, count in bubbles],
        "marker": {
            "size": [round(4 + 62 * (count / len(futures.endings)) ** 0.5) for _, _, count in bubbles],
            **{"color": [style.AREA_COLOURS[AREAS[n]] for n, _, _ in bubbles], "opacity": 1, "line": style.OUTLINE},
        },
    }
    played = {
        **{"type": "scatter", "mode": "markers", "name": t("charts.really"), "hoverinfo": "skip"},
        **{"y": list(range(len(AREAS))), "x": list(real)},
        "marker": {"symbol": "star", "size": 24, "color": style.WHITE, "line": {**style.OUTLINE, "width": 2}},
    }
    spaces = game.setup.board.spaces
    layout = {
        "showlegend": True,
        "xaxis": _spaces_axis(spaces, t) | {"range": [0.4, spaces + 0.6], "showgrid": True, "dtick": 1 + spaces // 21},
        "yaxis": style.named_axis(names, range=[len(AREAS) - 0.4, -0.6]),
    }
    columns = [
        t(f"charts.{word}") for word in ("area", "really", "simulated_least", "simulated_median", "simulated_most")
    ]
    rows: list[list[Cell]] = [[names[n], real[n], min(own), float(median(own)), max(own)] for n, own in enumerate(ends)]
    return Plot([simulated, played], layout, Data(columns, rows))


def _spaces_axis(spaces: int, t: Translator) -> Json:
    return {"range": [0, spaces + 0.5], "dtick": 1 + spaces // 11, "title": {"text": t("charts.space")}}
