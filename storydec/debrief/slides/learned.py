"""What there is to learn: wishes against results, burdens against means, and the winner against the city."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from storydec.analysis import patterns
from storydec.analysis.patterns import Burden, Victory
from storydec.charts import style
from storydec.charts.bars import Panel, bars
from storydec.charts.naming import card_name, roles
from storydec.charts.overviews import ties_chart
from storydec.debrief.slides.slide import Slide, percent, place, scope, slide
from storydec.game import AREAS, Area, Game, Tokens
from storydec.i18n import Translator
from storydec.lesson import Play
from storydec.render.templating import quarters, signed

LEAST_VOTES = 6
LEAST_HELD = 10
"""A percentage of fewer tokens is told with the tokens themselves."""
MANY_CRISES = 3
_COLOURS = [style.AREA_COLOURS[area] for area in AREAS]
_STANDINGS = {1: "richest", 0: "between", -1: "poorest"}


def wishes_slide(plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    votes, gains, unbuilt = patterns.wishes([play.game for play in plays])
    if sum(votes) < LEAST_VOTES:
        return
    wanted, grown = (_areas([a for a, n in zip(AREAS, row, strict=True) if n == max(row)], t) for row in (votes, gains))
    case = "nothing" if max(gains) <= 0 else "same" if wanted == grown else "differ"
    finding, question = t(f"slides.wishes.{case}", wanted=wanted, grown=grown), ""
    for card, n in unbuilt.most_common(1):
        if n > 1:
            key = "unbuilt" if len(plays) == 1 else "unbuilt_somewhere"
            wasted = t(f"slides.wishes.{key}", card=card_name(card, t), n=n)
            question = f"{wasted} {t('slides.wishes.unbuilt_question')}"
    panels = [Panel(t("charts.votes"), votes, _COLOURS), Panel(t("charts.gains"), gains, _COLOURS, _signed(gains))]
    plot = bars(t("charts.area"), [_areas([area], t) for area in AREAS], panels, t)
    yield slide("wishes", t, finding, plot, where=scope(plays, t), question=question)


def burdens_slide(plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    """One table's roles, or the richest and the poorest of every table."""
    burdens, alone = [one for play in plays for one in patterns.burdens(play.game)], len(plays) == 1
    groups: dict[int, list[Burden]] = {}
    for one in sorted(burdens, key=lambda one: one.seat if alone else -one.standing):
        groups.setdefault(one.seat if alone else one.standing, []).append(one)
    if len(groups) < 2 or not any(one.paid for one in burdens):
        return
    names = [roles(plays[0].game, [key], t) if alone else t(f"charts.standing.{_STANDINGS[key]}") for key in groups]
    held = [sum(one.held for one in group) for group in groups.values()]
    paid = [sum(one.paid for one in group) for group in groups.values()]
    shares = list(map(percent, paid, held))
    if alone:
        able = [share for share, tokens in zip(shares, held, strict=True) if tokens]
        case = "level" if min(able) == max(able) else "range"
        finding = t(f"slides.burdens.{case}", least=min(able), most=max(able))
    else:
        case = "ranks" if held[-1] >= LEAST_HELD else "few" if held[-1] else "penniless"
        finding = t(f"slides.burdens.{case}", rich=shares[0], poor=shares[-1], paid=paid[-1], held=held[-1])
    texts = [t("charts.with_share", n=n, share=share) for n, share in zip(paid, shares, strict=True)]
    panels = [Panel(t("charts.held_in_all"), held), Panel(t("charts.paid"), paid, style.GOLD, texts, most=max(held))]
    made = slide("burdens", t, finding, bars(t("charts.payer"), names, panels, t), where=scope(plays, t))
    crises = len(burdens) / sum(len(play.game.state.seats) for play in plays)
    yield replace(made, called_for=crises >= MANY_CRISES)


def funding_slide(plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    """The table at which most seats helped each other."""
    play, ties = max(((play, patterns.funding(play.game)) for play in plays), key=lambda one: len(one[1]))
    if len(ties) < 2:
        return
    mutual = sum((buyer, payer) in ties for payer, buyer in ties) // 2
    finding = t("slides.funding.total", n=ties.total())
    finding += " " + (t("slides.funding.mutual", n=mutual) if mutual else t("slides.funding.one_way"))
    yield slide("funding", t, finding, ties_chart(play.game, ties, t), where=place(play, t))


def victory_slide(plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    found = [(play, one) for play in plays if (one := patterns.victory(play.game))]
    if len(found) == 1:
        yield _one_victory(*found[0], t)
    elif found:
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
        unhelped = sum(not one.helped for one in ones)
        case = "all_helped" if not unhelped else "none_helped" if unhelped == len(ones) else "some"
        plot = bars(t("charts.table_heading"), names, panels, t)
        facts = [f"{place(play, t)}: {_victory_text(play.game, one, t)}" for play, one in found]
        finding = t(f"slides.victory.{case}", n=unhelped, of=len(ones))
        yield slide("victory", t, finding, plot, where=scope(plays, t), evidence=facts)


def means_slide(plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    scores = patterns.scores_by_means([play.game for play in plays])
    means = {purse: round(fmean(own), 1) for purse, own in scores.items()}
    if len(means) < 2 or sum(map(sum, scores.values())) < 3:
        return
    purses = list(means)
    most, least = purses[0], purses[-1]

    def mean(group: Callable[[Tokens], bool]) -> float:
        return round(fmean(n for purse, own in scores.items() if group(purse) for n in own), 1)

    if most.total != least.total:
        rich, poor = mean(lambda purse: purse.total == most.total), mean(lambda purse: purse.total == least.total)
        finding = t("slides.means.unequal", most=most.total, least=least.total, rich=rich, poor=poor)
    elif most.euro > most.time and least.time > least.euro:
        euro, time = mean(lambda purse: purse.euro > purse.time), mean(lambda purse: purse.time > purse.euro)
        finding = t(f"slides.means.{'level' if euro == time else 'mixes'}", n=most.total, euro=euro, time=time)
    else:
        finding = t("slides.means.ends", n=most.total, euro=means[most], time=means[least])
    names = [_purse(purse, t) for purse in purses]
    panels = [
        Panel(t("charts.start_tokens"), [purse.total for purse in purses]),
        Panel(t("charts.score_mean"), list(means.values()), style.GOLD),
    ]
    facts = [t("slides.means.seats", purse=name, n=len(own)) for name, own in zip(names, scores.values(), strict=True)]
    plot = bars(t("charts.start_means"), names, panels[most.total == least.total :], t)
    made = slide("means", t, finding, plot, where=scope(plays, t), evidence=facts)
    yield replace(made, called_for=most.total != least.total)


def _in_short(areas: Sequence[Area], t: Translator) -> str:
    """Two names fit beside a bar. The teacher's notes have them all."""
    return _areas(areas, t) if len(areas) <= 2 else t("charts.tied_areas", n=len(areas))


def _one_victory(play: Play, one: Victory, t: Translator) -> Slide:
    game = play.game
    panels = [
        Panel(
            t("charts.winners_cards" if one.won else "charts.leaders_cards"), one.steps, _COLOURS, _signed(one.steps)
        ),
        Panel(t("charts.city_now"), game.state.prestige, _COLOURS, most=game.setup.board.spaces),
    ]
    plot = bars(t("charts.area"), [_areas([area], t) for area in AREAS], panels, t)
    return slide("victory", t, _victory_text(game, one, t), plot, where=place(play, t))


def _victory_text(game: Game, one: Victory, t: Translator) -> str:
    lead = "wins" if one.won else "ruined" if game.outcome else "leads"
    steps = [one.steps[AREAS.index(area)] for area in one.weakest]
    effect = "raised" if one.helped else "lowered" if min(steps) < 0 else "ignored"
    sentences = [
        t(f"slides.victory.{lead}", who=roles(game, one.leaders, t), n=len(one.leaders)),
        t("slides.victory.weakest", areas=_areas(one.weakest, t), space=one.space, n=len(steps)),
        t(f"slides.victory.{effect}", n=len(steps)),
    ]
    return " ".join(sentences)


def _areas(areas: Sequence[Area], t: Translator) -> str:
    return t.join(t(f"game.area.{area}") for area in areas)


def _signed(steps: Sequence[int]) -> list[str]:
    return [signed(n) if n else "0" for n in steps]


def _purse(purse: Tokens, t: Translator) -> str:
    return t("charts.purse", euro=purse.euro, time=purse.time)
