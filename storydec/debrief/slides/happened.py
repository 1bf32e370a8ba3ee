"""What happened: the city's lines, the log as a timeline, the turning points and the tables' own headlines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from storydec import render
from storydec.analysis.card_histories import CardHistory, negotiations, purchases
from storydec.analysis.patterns import unevenness
from storydec.analysis.positions import change, gains
from storydec.charts.naming import card_name, card_phrase, place, scope
from storydec.charts.negotiations import auction_chart, offers_chart
from storydec.charts.overviews import cities_chart, timeline_chart, timeline_marks
from storydec.charts.prestige_lines import prestige_chart
from storydec.charts.style import Plot
from storydec.charts.totals import payments_chart
from storydec.debrief.findings import evidence, tell
from storydec.debrief.slides.slide import Slide, slide
from storydec.debrief.turning_points import Turning, TurningPoint
from storydec.game import AREAS
from storydec.i18n import Translator
from storydec.lesson import Lesson, Play
from storydec.lesson.activities.chronicle import own_words
from storydec.render.chronicle import chronicle

MOST_HEADLINES = 12


def prestige_slide(plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    """Of several tables, the one whose areas grew furthest apart."""
    moved = [play for play in plays if purchases(play.game)]
    if not moved:
        return
    play = max(moved, key=lambda play: unevenness(play.game))
    game = play.game
    start, end = game.setup.board.start, game.state.prestige
    gained = gains(game.view())
    up, down = (gained.index(extreme(gained)) for extreme in (max, min))
    clauses = [
        t(f"slides.prestige.{verb}", area=t(f"game.area.{AREAS[n]}"), start=start[n], end=end[n])
        for n in dict.fromkeys((up, down))
        for verb in ["falls" if gained[n] < 0 else "stays" if gained[n] == 0 else "rises" if n == up else "lags"]
    ]
    finding = t("slides.prestige.finding", first=clauses[0], second=clauses[1]) if up != down else f"{clauses[0]}."
    # A card that both gave and took is the one that had to be argued for.
    key = max(purchases(game), key=lambda bought: (min(change(bought)) < 0, sum(map(abs, change(bought)))))
    asked = "trade_question" if min(change(key)) < 0 else "question"
    question = t(f"slides.prestige.{asked}", n=key.round, card=card_name(key.card, t, key.terms.title))
    yield slide(
        "prestige",
        t,
        finding,
        prestige_chart(game, t.language),
        where=place(play, t),
        question=question,
        evidence=evidence([key], game, t),
        source=(play.id, game.events.index(key)),
    )


def timeline_slide(plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    marks = [(kind, event.round) for play in plays for kind, _, event in timeline_marks(play.game)]
    if len(marks) < 3:
        return
    counts = Counter(kind for kind, _ in marks)
    bought, failed = t("slides.timeline.cards", n=counts["bought"]), t("slides.timeline.proposals", n=counts["failed"])
    finding = t("slides.timeline.finding", bought=bought, failed=failed)
    ranked = Counter(round for kind, round in marks if kind == "failed").most_common(2)
    question = ""
    if not ranked:
        finding, question = t("slides.timeline.smooth", bought=bought), t("slides.timeline.smooth_question")
    elif ranked[0][1] > max([1, len(plays) - 1, *(n for _, n in ranked[1:])]):
        finding += " " + t("slides.timeline.hardest", round=ranked[0][0], n=ranked[0][1])
        question = t("slides.timeline.round_question", n=ranked[0][0])
    yield slide("timeline", t, finding, timeline_chart(plays, t), where=scope(plays, t), question=question)


def turning_slide(play: Play, point: TurningPoint, t: Translator) -> Slide:
    told, facts = tell(point, play.game, t.language, play.table), []
    where = place(play, t, 0 if point.area else point.round)
    if point.other:
        where = t("slides.two_tables", one=play.table, other=point.other.table)
        for one in (play, point.other):
            lines = evidence([e for e in purchases(one.game) if e.round == point.round], one.game, t)
            facts += [f"{place(one, t)}: {line}" for line in lines]
    return slide(
        point.kind,
        t,
        told.finding,
        _evidence_chart(play, point, t),
        where=where,
        title=told.title,
        question=told.question,
        evidence=facts or told.evidence,
        weight=point.weight,
        source=(play.id, play.game.events.index(point.evidence[0], point.at)),
    )


def talks_slide(plays: Sequence[Play], told: Sequence[CardHistory | None], t: Translator) -> Iterator[Slide]:
    """Of the longest negotiations that no turning point has `told`, the one with most noes."""
    every = [(play, talks) for play in plays for talks in negotiations(play.game)]
    longest = max([2, *(len(talks.offers) for _, talks in every)])
    found = [(play, talks) for play, talks in every if len(talks.offers) == longest and talks not in told]
    if not found:
        return
    play, talks = max(found, key=lambda one: one[1].noes)
    first, last = talks.offers[0].proposal, talks.offers[-1].proposal
    fate = "deal" if talks.deal else "no_deal" if talks.end else "open"
    card = card_phrase(talks.card, t, last.terms.title)
    finding = t("slides.talks.offers", n=len(talks.offers), card=card, fate=t(f"slides.talks.{fate}"))
    before, after = len(first.against), len(last.against)
    trend = "fewer" if after < before else "more" if after > before else "level"
    finding += " " + t(f"slides.talks.{trend}", before=before, n=after)
    yield slide(
        "talks",
        t,
        finding,
        offers_chart(play.game, talks.offers, t),
        where=place(play, t, talks.round),
        question="" if talks.deal else t("slides.talks.stuck_question"),
        evidence=evidence(talks.offers, play.game, t),
        source=(play.id, play.game.events.index(talks.offers[0], talks.at)),
    )


def chronicles_slide(lesson: Lesson, plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    """Tables that have written their own words come first, if there is no room for all."""
    written = [play for play in plays if any(own_words(lesson, play))]
    chosen = [*written, *(play for play in plays if play not in written and purchases(play.game))][:MOST_HEADLINES]
    if chosen:
        pages = [(play, chronicle(lesson, play, t.language)) for play in sorted(chosen, key=lambda play: play.table)]
        body = render.html("debrief/headlines.html", t.language, pages=pages)
        made = slide("chronicles", t, t("slides.chronicles.finding", n=len(pages)), body)
        yield replace(made, called_for=bool(written))


def _evidence_chart(play: Play, point: TurningPoint, t: Translator) -> Plot:
    if point.other:
        return cities_chart([play, point.other], t)
    if point.sale:
        return auction_chart(play.game, point.sale, t)
    if point.talks is None:
        return prestige_chart(play.game, t.language, point.area)
    if point.kind is Turning.LONE_PAYER:
        return payments_chart(play.game, point.talks, t)
    return offers_chart(play.game, point.talks.offers, t)
