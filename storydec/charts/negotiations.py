"""A negotiation offer by offer, and an auction bid by bid."""

from collections.abc import Sequence

from storydec.analysis.card_histories import CardHistory
from storydec.analysis.what_if import Recount
from storydec.charts import style
from storydec.charts.naming import roles
from storydec.charts.style import Cell, Data, Json, Plot, label
from storydec.game import NOTHING, Game, Proposal, events
from storydec.i18n import Translator
from storydec.render.sentences import reason_text
from storydec.render.templating import quarters

MOST_OFFERS, MOST_BIDS = 4, 10
"""Only so many are drawn: the first offer and the last ones, and the last bids. The table has them all."""
_LETTERS, _LINES, _ROOMY_LINES = 82, 16, 12
"""What fits across all the boxes, and down them."""
_FILLS = {"author": style.GOLD_TINT, "yes": style.GOOD_TINT, "no": style.BAD, "unasked": "#efe9dc"}


def offers_chart(game: Game, offers: Sequence[events.ProposalDecided], t: Translator, verdict: str = "") -> Plot:
    """A row for each offer and a column for each seat. A `verdict` stands in place of the offer's number and fate."""
    seats = range(1, len(game.setup.characters) + 1)
    names = [roles(game, [seat], t) for seat in seats]
    fates = [
        [t("charts.offer", n=n), t("charts.passes" if one.passed else "charts.fails")]
        for n, one in enumerate(offers, 1)
    ]
    fates = [verdict.split("\n")] if verdict else fates
    cells = [[_cell(offer.proposal, seat, t) for seat in seats] for offer in offers]
    shown = [0, *range(1, len(offers))[1 - MOST_OFFERS :]]
    width, most_lines = _LETTERS // len(names), 1
    shapes: list[Json] = []
    notes: list[Json] = []
    for y, n in enumerate(shown):
        for x, (stand, words) in enumerate(cells[n]):
            box = {"x0": x - 0.48, "x1": x + 0.48, "y0": y - 0.47, "y1": y + 0.47}
            shapes.append({"type": "rect", **box, "fillcolor": _FILLS[stand], "line": style.OUTLINE, "layer": "below"})
            lines = _boxed(*words, width, _LINES // len(shown))
            most_lines = max(most_lines, len(lines))
            font = {"color": style.WHITE if stand == "no" else style.INK, "size": style.TEXT}
            notes.append({"x": x, "y": y, "text": "<br>".join(lines), "font": font})
    spare = 0.2 if len(shown) == 1 and most_lines <= _ROOMY_LINES // 2 else 0
    heads = [f"<b>{label(name, width)}</b>" for name in names]
    sides = [f"<b>{label(fates[n][0])}</b><br>" + "<br>".join(map(label, fates[n][1:])) for n in shown]
    plain = {"showgrid": False, "showline": False, "tickfont": {"size": 20}}
    layout = {
        "xaxis": style.named_axis(heads, range=[-0.5, len(names) - 0.5], side="top", tickangle=0, **plain),
        "yaxis": style.named_axis(sides, range=[len(shown) - 0.5 + spare, -0.5], **plain),
        "meta": style.ROOMY if most_lines * len(shown) <= _ROOMY_LINES else style.FULL,
        "shapes": shapes,
        "annotations": notes,
    }
    rows = [
        [" ".join(fate), *("; ".join(filter(None, words)) for _, words in row)]
        for fate, row in zip(fates, cells, strict=True)
    ]
    unseen = {"type": "scatter", "name": t("charts.proposal"), "x": [0], "y": [0], "mode": "none", "hoverinfo": "skip"}
    return Plot([unseen], layout, Data([t("charts.proposal"), *names], rows, _offers_in_numbers(offers, names, t)))


def recount_chart(game: Game, recount: Recount, t: Translator) -> Plot:
    verdict = t("slides.recount.verdict", fate=t("charts.passes" if recount.carries else "charts.fails"))
    return offers_chart(game, [recount.offer], t, verdict)


def auction_chart(game: Game, sale: CardHistory, t: Translator) -> Plot:
    cost, drawn = sale.card.cost.total, sale.bids[-MOST_BIDS:]
    places, extra = list(range(len(drawn))), [bid.bid.total for bid in drawn]
    common = {"type": "bar", "x": places, "hoverinfo": "skip", "textposition": "inside", "textangle": 0}
    price = {"name": t("charts.price"), "y": [cost] * len(drawn), "text": [str(cost)] * len(drawn)}
    bids = {"name": t("charts.bid"), "y": extra, "text": [f"<b>+{n}</b>" for n in extra], "textposition": "outside"}
    traces = [
        *([{**common, **price, "marker": {"color": style.GREY, "line": style.OUTLINE}}] if cost else []),
        {
            **common,
            **bids,
            "cliponaxis": False,
            "textfont": {"size": 24},
            "marker": {"color": style.GOLD, "line": style.OUTLINE},
        },
    ]
    names = [label(roles(game, [bid.seat], t), 14) for bid in drawn]
    if sale.buyer == drawn[-1].seat:
        names[-1] = f"<b>{names[-1]}<br>{t('charts.wins')}</b>"
    spare = max(0, 4 - len(drawn)) / 2
    layout = {
        **{"barmode": "stack", "showlegend": True, "bargap": 0.3, "meta": style.ROOMY},
        "xaxis": style.named_axis(names, range=[-0.5 - spare, len(drawn) - 0.5 + spare]),
        "yaxis": {"title": {"text": t("charts.tokens")}, "range": [0, (cost + max(extra)) * 1.2], "tickformat": "d"}
        | {"dtick": 1 + (cost + max(extra)) // 8},
    }
    rows: list[list[Cell]] = [[roles(game, [bid.seat], t), cost, bid.bid.total] for bid in sale.bids]
    return Plot(traces, layout, Data([t("charts.seat"), t("charts.price"), t("charts.bid")], rows))


def _offers_in_numbers(offers: Sequence[events.ProposalDecided], names: Sequence[str], t: Translator) -> Data:
    """A row for each seat in each offer."""
    rows: list[list[Cell]] = []
    for n, offer in enumerate(offers, 1):
        terms = offer.proposal.terms
        for seat, name in enumerate(names, 1):
            paid, taken = terms.pay.get(seat, NOTHING).total, terms.take.get(seat, NOTHING).total
            answer = t(f"charts.stand.{_stand(offer.proposal, seat)}")
            reason = reason_text(offer.proposal.reasons.get(seat, ""), t.language)
            rows.append([n, offer.passed, name, answer, paid, taken, float(terms.credit.get(seat, 0)), reason])
    keys = ("proposal", "passed", "seat", "answer", "paid", "taken", "credit", "reason")
    return Data([t(f"charts.{key}") for key in keys], rows)


def _stand(proposal: Proposal, seat: int) -> str:
    answer = proposal.answers.get(seat)
    return "author" if seat == proposal.proposer else "unasked" if answer is None else "yes" if answer else "no"


def _boxed(answer: str, terms: str, reason: str, width: int, most: int) -> list[str]:
    """The lines of one box. The reason takes all the room that is left."""
    lines = [f'<span style="font-size:22px"><b>{answer}</b></span>']
    lines += filter(None, label(_unbroken(terms), width, 3).split("<br>"))
    if reason and len(lines) < most:
        lines += label(reason, width, most - len(lines)).split("<br>")
    return lines


def _unbroken(terms: str) -> str:
    """A line may end after a comma, but never between a word and its number."""
    return ", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in terms.split(", "))


def _cell(proposal: Proposal, seat: int, t: Translator) -> tuple[str, tuple[str, str, str]]:
    """Where a seat stood, and in words its answer, its part in the deal and its reason."""
    stand, terms = _stand(proposal, seat), proposal.terms
    parts = [
        t("charts.pays", n=paid) if (paid := terms.pay.get(seat, NOTHING).total) else "",
        t("charts.takes", n=taken) if (taken := terms.take.get(seat, NOTHING).total) else "",
        t("charts.credit_share", share=quarters(terms.credit[seat])) if terms.credit.get(seat) else "",
    ]
    reason = proposal.reasons.get(seat, "")
    quoted = t("sentences.quoted", text=reason_text(reason, t.language)) if reason else ""
    return stand, (t(f"charts.stand.{stand}"), ", ".join(filter(None, parts)), quoted)
