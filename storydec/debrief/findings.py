"""Turning points in words. They name roles, never students, and are plain text, still to be escaped."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from storydec.analysis.card_histories import purchases
from storydec.analysis.positions import holdings
from storydec.charts.naming import card_name, card_phrase, roles
from storydec.debrief.turning_points import Turning, TurningPoint
from storydec.game import AREAS, NOTHING, Game, Proposal, events
from storydec.i18n import Translator, translator
from storydec.render.sentences import describe


class Told(NamedTuple):
    title: str
    finding: str
    question: str
    evidence: list[str]


def tell(point: TurningPoint, game: Game, language: str, table: int = 0) -> Told:
    """Only a parting needs the number of `game`'s table."""
    t = translator(language)
    if point.other:
        case, details = _parting(point, game, table, t)
    else:
        case, details = _DETAILS[point.kind](point, game, t)
    deal = point.sale.deal if point.sale else None
    card = card_name(point.card, t, deal.title if deal else "") if point.card else ""
    details |= {"who": roles(game, point.seats[:1], t), "card": card}
    key = f"turning.{point.kind}"
    question = f"{key}.{case}_question" if t.has(f"{key}.{case}_question") else f"{key}.question"
    return Told(
        t(f"{key}.title"), t(f"{key}.{case}", **details), t(question, **details), evidence(point.evidence, game, t)
    )


def evidence(log: Iterable[events.Event], game: Game, t: Translator) -> list[str]:
    """A decided proposal is told with its terms and with the reasons for each no."""
    return [line for event in log for one in _spelled_out(event) if (line := describe(one, game, t.language))]


def _spelled_out(event: events.Event) -> Iterator[events.Event]:
    if isinstance(event, events.ProposalDecided):
        yield events.Proposed(event.round, event.card, event.proposal)
        for seat, reason in event.proposal.reasons.items():
            yield events.Answered(event.round, seat, event.card, False, reason)
    yield event


Details = tuple[str, dict[str, object]]


def _lone_veto(point: TurningPoint, game: Game, t: Translator) -> Details:
    offer, talks = point.evidence[0], point.talks
    assert isinstance(offer, events.ProposalDecided)
    assert talks
    case = "final" if len(point.evidence) > 1 else "mended" if talks.deal else "stopped"
    if case == "final" and talks.is_crisis:
        case = "crisis"
    return case, {"n": len(offer.proposal.asked), "project": card_phrase(talks.card, t, offer.proposal.terms.title)}


def _dearest_auction(point: TurningPoint, game: Game, t: Translator) -> Details:
    assert point.sale
    bid, cost = point.sale.bid.total, point.sale.card.cost.total
    return "priced" if cost else "unpriced", {"n": bid, "cost": cost, "paid": cost + bid}


def _lone_payer(point: TurningPoint, game: Game, t: Translator) -> Details:
    assert point.talks
    settled, payer = point.talks.end, point.seats[0]
    assert isinstance(settled, events.CrisisSettled)
    others = sum(held for seat, held in holdings(game, settled).items() if seat != payer)
    return "finding", {"paid": t("turning.tokens", n=settled.terms.pay[payer].total), "n": others}


def _late_deal(point: TurningPoint, game: Game, t: Translator) -> Details:
    assert point.talks
    first, last = point.talks.offers[0].proposal, point.talks.offers[-1].proposal
    count = len(point.talks.offers)
    nth = t(f"turning.late_deal.nth.{count}") if count <= 4 else t("turning.late_deal.nth.later", n=count)
    return "finding", {
        "nth": nth,
        "project": card_phrase(point.talks.card, t, last.terms.title),
        "change": t(f"turning.late_deal.change.{_concession(first, last)}", who=roles(game, [last.proposer], t)),
    }


def _concession(first: Proposal, last: Proposal) -> str:
    """The plainest difference between the first offer and the one that passed."""
    before, after, author = first.terms, last.terms, last.proposer
    if before[:4] == after[:4]:
        return "same"
    if before.pay and not after.pay:
        return "free"
    if first.proposer != author:
        return "author"
    if after.credit.get(author, 0) < before.credit.get(author, 0):
        return "credit"
    if after.pay.get(author, NOTHING).total > before.pay.get(author, NOTHING).total:
        return "pays"
    if any(after.pay.get(seat, NOTHING).total < before.pay.get(seat, NOTHING).total for seat in first.against):
        return "relief"
    return "project" if before.effects != after.effects else "terms"


def _neglected_area(point: TurningPoint, game: Game, t: Translator) -> Details:
    assert point.area
    n = AREAS.index(point.area)
    start, end = game.setup.board.start[n], game.state.prestige[n]
    return "finding", {"area": t(f"game.area.{point.area}"), "start": start, "end": end, "n": len(purchases(game))}


def _parting(point: TurningPoint, game: Game, table: int, t: Translator) -> Details:
    assert point.other
    other = point.other.game
    ours, theirs = ({e.card: e.terms.title for e in purchases(one) if e.round == point.round} for one in (game, other))
    sides = [(table, ours, theirs), (point.other.table, theirs, ours)]
    choices = [
        t("turning.parting.builds", table=number, card=card_name(only[0], t, own[only[0]]))
        if (only := [card for card in own if card not in rest])
        else t("turning.parting.does_not", table=number)
        for number, own, rest in sorted(sides, key=lambda side: all(card in side[2] for card in side[1]))
    ]
    pairs = list(zip(game.state.prestige, other.state.prestige, strict=True))
    n = max(range(len(pairs)), key=lambda n: abs(pairs[n][0] - pairs[n][1]))
    return "finding", {
        **{"round": point.round, "first": choices[0], "second": choices[1]},
        **{"area": t(f"game.area.{AREAS[n]}"), "n": abs(pairs[n][0] - pairs[n][1])},
    }


_DETAILS = {
    Turning.LONE_VETO: _lone_veto,
    Turning.DEAREST_AUCTION: _dearest_auction,
    Turning.LONE_PAYER: _lone_payer,
    Turning.LATE_DEAL: _late_deal,
    Turning.NEGLECTED_AREA: _neglected_area,
}
