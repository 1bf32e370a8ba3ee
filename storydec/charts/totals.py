"""The debrief's bar charts: what one game, or several played side by side, add up to."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from storydec.analysis.batches import Batch, is_one_cut_short
from storydec.analysis.card_histories import CardHistory
from storydec.analysis.patterns import Load, Victory, Wishes, percent
from storydec.analysis.positions import holdings
from storydec.charts import style
from storydec.charts.bars import Panel, bars
from storydec.charts.naming import area_names, purse_name, roles
from storydec.charts.style import Plot
from storydec.game import AREAS, Area, Game, Tokens, events
from storydec.i18n import Translator
from storydec.lesson import Play
from storydec.lesson.activities import polls
from storydec.render.templating import quarters, signed

_COLOURS = [style.AREA_COLOURS[area] for area in AREAS]
_SCALE_COLOURS = (style.GOOD, "#8cc79b", "#eea59c", style.BAD)
_STANDINGS = {1: "richest", 0: "between", -1: "poorest"}


def wishes_chart(wishes: Wishes, t: Translator) -> Plot:
    gains = Panel(t("charts.gains"), wishes.gains, _COLOURS, _signed(wishes.gains))
    return _by_area([Panel(t("charts.votes"), wishes.votes, _COLOURS), gains], t)


def payments_chart(game: Game, crisis: CardHistory, t: Translator) -> Plot:
    assert isinstance(crisis.end, events.CrisisSettled)
    purses = holdings(game, crisis.end)
    held, paid = list(purses.values()), [crisis.paid_by(seat).total for seat in purses]
    panels = [Panel(t("charts.held"), held), Panel(t("charts.paid"), paid, style.GOLD, most=max(held))]
    return bars(t("charts.seat"), [roles(game, [seat], t) for seat in purses], panels, t)


def burdens_chart(games: Sequence[Game], loads: Mapping[int, Load], t: Translator) -> Plot:
    names = [roles(games[0], [key], t) if len(games) == 1 else t(f"charts.standing.{_STANDINGS[key]}") for key in loads]
    held, paid = [load.held for load in loads.values()], [load.paid for load in loads.values()]
    texts = [t("charts.with_share", n=load.paid, share=load.share) for load in loads.values()]
    panels = [Panel(t("charts.held_in_all"), held), Panel(t("charts.paid"), paid, style.GOLD, texts, most=max(held))]
    return bars(t("charts.payer"), names, panels, t)


def victory_chart(game: Game, one: Victory, t: Translator) -> Plot:
    cards = t("charts.winners_cards" if one.won else "charts.leaders_cards")
    town = Panel(t("charts.city_now"), game.state.prestige, _COLOURS, most=game.setup.board.spaces)
    return _by_area([Panel(cards, one.steps, _COLOURS, _signed(one.steps)), town], t)


def victories_chart(found: Sequence[tuple[Play, Victory]], t: Translator) -> Plot:
    ones = [one for _, one in found]
    names = [
        t("charts.table_leader", table=play.table, who=roles(play.game, one.leaders, t), score=quarters(one.score))
        for play, one in found
    ]
    done = [one.done_for_weakest for one in ones]
    spaces = [f"{one.space} · {_in_short(one.weakest, t)}" for one in ones]
    colours = [style.AREA_COLOURS[one.weakest[0]] if len(one.weakest) == 1 else style.GREY for one in ones]
    panels = [
        Panel(t("charts.weakest"), [one.space for one in ones], colours, spaces),
        Panel(t("charts.done_for_it"), done, [style.GOOD if n > 0 else style.BAD for n in done], _signed(done)),
    ]
    return bars(t("charts.table_heading"), names, panels, t)


def means_chart(scores: Mapping[Tokens, Sequence[float]], t: Translator) -> Plot:
    """The tokens at the start are left out if all had as many."""
    totals = [purse.total for purse in scores]
    panels = [
        *([Panel(t("charts.start_tokens"), totals)] if len(set(totals)) > 1 else []),
        Panel(t("charts.score_mean"), [round(fmean(own), 1) for own in scores.values()], style.GOLD),
    ]
    return bars(t("charts.start_means"), [purse_name(purse, t) for purse in scores], panels, t)


def batches_chart(batches: Sequence[Batch], t: Translator) -> Plot:
    ones = [batch.outline for batch in batches]
    shares = [percent(one.passed, one.decided) for one in ones]
    colours = [*[style.GREY] * (len(ones) - 1), style.GOLD]
    panels = [
        Panel(t("charts.passed_share"), shares, colours, [f"{share}%" for share in shares], most=100),
        Panel(t("charts.cards_a_round"), [round(one.cards_a_round, 1) for one in ones], colours),
    ]
    if not is_one_cut_short(*batches[-2:]):
        panels.append(Panel(weakest_heading(batches[-1], t), [round(one.weakest, 1) for one in ones], colours))
    return bars(t("charts.game_heading"), [t("charts.game", n=batch.plays[0].number) for batch in batches], panels, t)


def weakest_heading(batch: Batch, t: Translator) -> str:
    return t("charts.weakest_mean" if len(batch.plays) > 1 else "charts.weakest")


def poll_chart(poll: str, counts: Mapping[str, int], t: Translator) -> Plot:
    first = polls.leading(counts)
    colours = [style.GOLD if one in first else style.GREY for one in counts] if poll == polls.RULE else _SCALE_COLOURS
    names = [t(f"polls.{poll}.{choice}") for choice in counts]
    return bars(t("charts.answer"), names, [Panel(t(f"polls.{poll}.ask"), list(counts.values()), colours)], t)


def _by_area(panels: Sequence[Panel], t: Translator) -> Plot:
    return bars(t("charts.area"), [area_names([area], t) for area in AREAS], panels, t)


def _in_short(areas: Sequence[Area], t: Translator) -> str:
    """Two names fit beside a bar. The teacher's notes have them all."""
    return area_names(areas, t) if len(areas) <= 2 else t("charts.tied_areas", n=len(areas))


def _signed(steps: Sequence[int]) -> list[str]:
    return [signed(n) if n else "0" for n in steps]
