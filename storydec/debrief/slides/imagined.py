"""What if: other tables with the same deck, another way of counting, another set of rules, another ending."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from storydec.analysis import what_if
from storydec.analysis.batches import batches_to_compare, is_one_cut_short
from storydec.analysis.patterns import percent
from storydec.analysis.what_if import Recount
from storydec.charts.naming import card_phrase, place, roles, scope
from storydec.charts.negotiations import recount_chart
from storydec.charts.overviews import cities_chart, futures_chart
from storydec.charts.totals import batches_chart, weakest_heading
from storydec.debrief.decisions import Decision
from storydec.debrief.findings import evidence
from storydec.debrief.slides.slide import Slide, slide
from storydec.debrief.turning_points import share_a_deck
from storydec.game import AREAS, Game, events
from storydec.game.rules import Rules
from storydec.i18n import Translator
from storydec.lesson import Play
from storydec.render.sentences import describe, steps_text
from storydec.render.switches import switch_sentence

MOST_CITIES = 16
OTHER_RULES: dict[str, dict[str, Any]] = {
    "played": {},
    "majority": {"approval": "majority"},
    "unanimous": {"approval": "unanimous"},
}
"""The rules by which bots can be asked to play on."""


def cities_slide(plays: Sequence[Play], t: Translator) -> Iterator[Slide]:
    plays = [play for play in plays if play.game.setup.board == plays[0].game.setup.board][:MOST_CITIES]
    spaces = list(zip(*(play.game.state.prestige for play in plays), strict=True))
    gaps = [max(own) - min(own) for own in spaces]
    if max(gaps) > 0:
        n = gaps.index(max(gaps))
        low, high = (plays[spaces[n].index(end(spaces[n]))].table for end in (min, max))
        same = all(share_a_deck(play.game, plays[0].game) for play in plays)
        finding = t(
            "slides.cities.finding",
            start=t("slides.cities.one_deck" if same else "slides.cities.one_board"),
            area=t(f"game.area.{AREAS[n]}"),
            **{"most": max(spaces[n]), "least": min(spaces[n]), "high": high, "low": low},
        )
        question = "" if same else t("slides.cities.luck_question")
        yield slide("cities", t, finding, cities_chart(plays, t), question=question)


def recount_slide(plays: Sequence[Play], told: Sequence[events.Event], t: Translator) -> Iterator[Slide]:
    if best := what_if.best_recount(plays, told):
        every = [one for play in plays for one in what_if.recounts(play.game)]
        tally = t("slides.recount.tally", n=sum(one.carries for one in every), of=len(every))
        made = recounted(*best, t)
        yield replace(made, evidence=[*made.evidence, tally])


def recounted(play: Play, recount: Recount, t: Translator) -> Slide:
    game, proposal = play.game, recount.offer.proposal
    case = "carries" if recount.carries else "payer" if recount.in_favour > recount.against else "minority"
    finding = t(
        f"slides.recount.{case}",
        card=card_phrase(recount.talks.card, t, proposal.terms.title),
        yes=recount.in_favour,
        no=recount.against,
    )
    if recount.carries and any(proposal.terms.effects):
        finding = f"{finding[:-1]}: {steps_text(proposal.terms.effects, t.language)}."
    return slide(
        "recount",
        t,
        finding,
        recount_chart(game, recount, t),
        where=place(play, t, recount.talks.round),
        evidence=evidence([recount.offer], game, t),
        source=(play.id, game.events.index(recount.offer, recount.talks.at)),
    )


def before_and_after_slide(so_far: Sequence[Play], t: Translator) -> Iterator[Slide]:
    """The lesson's batches up to this one."""
    if not (found := batches_to_compare(so_far)):
        return
    (earlier, before), (later, after) = found[-2:]
    shares = [percent(one.passed, one.decided) for one in (before, after)]
    changed = _rules_changed(earlier[0].game, later[0].game, t)
    finding = t(
        "slides.deals.cut_short" if is_one_cut_short(*found[-2:]) else "slides.deals.finding",
        weakest=weakest_heading(found[-1], t),
        change=t("slides.deals.changed", rule=changed[0])
        if len(changed) == 1
        else t(_how_else(earlier, later, changed)),
        **{"before": shares[-2], "after": shares[-1], "was": round(before.weakest, 1), "now": round(after.weakest, 1)},
    )
    counted = [t("slides.deals.counted", game=plays[0].number, n=one.passed, of=one.decided) for plays, one in found]
    plot = batches_chart(found, t)
    question = "" if changed else t("slides.deals.same_question")
    made = slide("deals", t, finding, plot, where=scope(later, t), question=question, evidence=[*changed, *counted])
    yield replace(made, notes=t("slides.deals.replay_notes")) if later[0].parent else made


def futures_slide(play: Play, decision: Decision, rules: str, t: Translator) -> Slide:
    game = play.game
    futures = what_if.futures(game, decision.moves_before, OTHER_RULES[rules])
    runs, better = len(futures.endings), sum(min(end) > min(game.state.prestige) for end in futures.endings)
    case = "never" if not better else "always" if better == runs else "some"
    finding = t(f"slides.futures.{case}", rules=t(f"slides.futures.rules.{rules}"), runs=runs, n=better)
    wins = [t("slides.futures.wins", who=roles(game, [seat], t), n=n) for seat, n in futures.wins.most_common()]
    before = t("slides.futures.from", entry=describe(decision.event, game, t.language) or "")
    where = place(play, t, decision.event.round)
    plot = futures_chart(game, futures, t)
    return slide("futures", t, finding, plot, where=where, evidence=[before, *wins], source=(play.id, decision.at))


def _how_else(earlier: Sequence[Play], later: Sequence[Play], changed: Sequence[str]) -> str:
    if changed:
        return "slides.deals.several"
    if later[0].parent:
        return "slides.deals.forked"
    purses = [{one.tokens.total for one in plays[0].game.setup.characters} for plays in (earlier, later)]
    return "slides.deals.same" if purses[0] == purses[1] else "slides.deals.means"


def _rules_changed(one: Game, other: Game, t: Translator) -> list[str]:
    before, after = one.setup.rules.switches(), other.setup.rules.switches()
    changed = {name: value for name, value in after.items() if value != before[name] and name != "max_votes"}
    return [_as_clause(name, other.setup.rules, t) for name in changed]


def _as_clause(name: str, rules: Rules, t: Translator) -> str:
    """The changes that classes make most have a wording short enough for a headline."""
    value = getattr(rules, name)
    if short := next(filter(t.has, (f"slides.switch.{name}_{value}", f"slides.switch.{name}")), None):
        return t(short, n=value)
    sentence = switch_sentence(name, rules, t).removesuffix(".")
    return sentence[:1].lower() + sentence[1:]
