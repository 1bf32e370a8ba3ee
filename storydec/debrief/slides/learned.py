"""What there is to learn: wishes against results, burdens against means, and the winner against the city."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from storydec.analysis import patterns
from storydec.analysis.patterns import Victory
from storydec.charts import totals
from storydec.charts.naming import area_names, card_name, place, purse_name, roles, scope
from storydec.charts.overviews import ties_chart
from storydec.debrief.slides.slide import Slide, slide
from storydec.game import AREAS, Game, Tokens
from storydec.i18n import Translator
from storydec.lesson import Play

LEAST_VOTES = 6
LEAST_HELD = 10
"""A percentage of fewer tokens is told with the tokens themselves."""
MANY_CRISES = 3


def wishes_slide(plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    votes, gains, unbuilt = wishes = patterns.wishes([play.game for play in plays])
    if sum(votes) < LEAST_VOTES:
        return
    tops = ([area for area, n in zip(AREAS, row, strict=True) if n == max(row)] for row in (votes, gains))
    wanted, grown = (area_names(areas, t) for areas in tops)
    case = "nothing" if max(gains) <= 0 else "same" if wanted == grown else "differ"
    finding, question = t(f"slides.wishes.{case}", wanted=wanted, grown=grown), ""
    for card, n in unbuilt.most_common(1):
        if n > 1:
            key = "unbuilt" if len(plays) == 1 else "unbuilt_somewhere"
            wasted = t(f"slides.wishes.{key}", card=card_name(card, t), n=n)
            question = f"{wasted} {t('slides.wishes.unbuilt_question')}"
    plot = totals.wishes_chart(wishes, t)
    yield slide("wishes", t, finding, plot, where=scope(plays, t), question=question)


def burdens_slide(plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    """One table's roles, or the richest and the poorest of every table."""
    games = [play.game for play in plays]
    by_group = patterns.loads(games)
    loads = list(by_group.values())
    if len(loads) < 2 or not any(load.paid for load in loads):
        return
    if len(games) == 1:
        able = [load.share for load in loads if load.held]
        case = "level" if min(able) == max(able) else "range"
        finding = t(f"slides.burdens.{case}", least=min(able), most=max(able))
    else:
        rich, poor = loads[0], loads[-1]
        case = "ranks" if poor.held >= LEAST_HELD else "few" if poor.held else "penniless"
        finding = t(f"slides.burdens.{case}", rich=rich.share, poor=poor.share, paid=poor.paid, held=poor.held)
    made = slide("burdens", t, finding, totals.burdens_chart(games, by_group, t), where=scope(plays, t))
    crises = sum(load.crises for load in loads) / sum(len(game.state.seats) for game in games)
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
        ((play, one),) = found
        plot = totals.victory_chart(play.game, one, t)
        yield slide("victory", t, _victory_text(play.game, one, t), plot, where=place(play, t))
    elif found:
        ones = [one for _, one in found]
        unhelped = sum(not one.helped for one in ones)
        case = "all_helped" if not unhelped else "none_helped" if unhelped == len(ones) else "some"
        plot = totals.victories_chart(found, t)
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
    facts = [t("slides.means.seats", purse=purse_name(purse, t), n=len(own)) for purse, own in scores.items()]
    made = slide("means", t, finding, totals.means_chart(scores, t), where=scope(plays, t), evidence=facts)
    yield replace(made, called_for=most.total != least.total)


def _victory_text(game: Game, one: Victory, t: Translator) -> str:
    lead = "wins" if one.won else "ruined" if game.outcome else "leads"
    steps = [one.steps[AREAS.index(area)] for area in one.weakest]
    effect = "raised" if one.helped else "lowered" if min(steps) < 0 else "ignored"
    sentences = [
        t(f"slides.victory.{lead}", who=roles(game, one.leaders, t), n=len(one.leaders)),
        t("slides.victory.weakest", areas=area_names(one.weakest, t), space=one.space, n=len(steps)),
        t(f"slides.victory.{effect}", n=len(steps)),
    ]
    return " ".join(sentences)
