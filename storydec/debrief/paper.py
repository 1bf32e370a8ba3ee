"""The slides of the debrief that a paper game's log sheet supports. It holds no votes, offers or holdings."""

from collections.abc import Iterator
from dataclasses import replace

from storydec.analysis.paper import PaperGame
from storydec.charts import style
from storydec.charts.bars import Panel, bars
from storydec.charts.naming import roles
from storydec.charts.prestige_lines import prestige_chart
from storydec.debrief.slides import happened, learned
from storydec.debrief.slides.slide import Slide, slide
from storydec.debrief.turning_points import turning_points
from storydec.game import NOTHING, events
from storydec.i18n import Translator, translator
from storydec.lesson import TEACHER, Play, Stamp


def paper_slides(game: PaperGame, language: str) -> list[Slide]:
    t = translator(language)
    play = Play("paper", 1, 1, 0, False, game, Stamp(0, 0, 0, TEACHER), 0, 0, {})
    found = [
        *(list(happened.prestige_slide([play], t)) or [slide("prestige", t, "", prestige_chart(game, language))]),
        # An auction's chart shows each bid, and the sheet has only the last.
        *(happened.turning_slide(play, point, t) for point in turning_points(game) if point.area),
        *_crisis_payments(game, t),
        *learned.funding_slide([play], t),
        *learned.victory_slide([play], t),
        *learned.means_slide([play], t),
    ]
    return [replace(one, title=one.title.partition(" · ")[0]) for one in found]  # There is no table to name.


def _crisis_payments(game: PaperGame, t: Translator) -> Iterator[Slide]:
    deals = [event.terms for event in game.events if isinstance(event, events.CrisisSettled)]
    seats = [seat.number for seat in game.state.seats]
    paid = [sum(deal.pay.get(seat, NOTHING).total for deal in deals) for seat in seats]
    if any(paid):
        names = [roles(game, [seat], t) for seat in seats]
        plot = bars(t("charts.seat"), names, [Panel(t("charts.paid"), paid, style.GOLD)], t)
        finding = t("paper.crises", n=sum(map(bool, paid)), of=len(seats), total=sum(paid))
        yield replace(slide("burdens", t, finding, plot), notes="")
