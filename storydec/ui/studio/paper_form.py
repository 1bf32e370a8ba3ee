"""The form for one line of a paper game's log sheet."""

from collections.abc import Callable

from ipywidgets import Checkbox, Dropdown, Text

from storydec.analysis.paper import Line, LogSheet
from storydec.errors import StoryDecError
from storydec.game import AREAS, NOTHING, Card, Kind, Propose, Tokens
from storydec.lesson.draft import typed
from storydec.packs import limits
from storydec.render.templating import quarters
from storydec.ui.controls import column, heading, panel, row, set_visible, styled, text
from storydec.ui.studio.fields import NumberField, number_field, numbered
from storydec.ui.studio.pack_page import PackPage

MOST_ROUNDS = 99


class LineForm:
    """It starts from the usual case: the buyer paid the printed cost, and took all the credit."""

    def __init__(self, studio: PackPage, sheet: LogSheet, add: Callable[[Line], object]) -> None:
        t, self._pack = studio.t, sheet.pack
        self._cards = [(numbered(n, card.title, t), card.id) for n, card in enumerate(sheet.pack.cards, 1)]
        names = {n: numbered(n, sheet.pack.character(id).name, t) for n, id in enumerate(sheet.characters, 1)}

        def tokens() -> list[NumberField]:
            return [number_field(name, t) for name in Tokens._fields]

        def share() -> Dropdown:
            options = [(quarters(n / 4), n / 4) for n in range(5)]
            return styled(Dropdown(description=t("pieces.credit"), options=options), "short")

        last_round = sheet.lines[-1].round if sheet.lines else 1
        self.round = NumberField(t("print.log.round"), last_round)
        self.card = Dropdown(description=t("paper.card"))
        self.buyer = Dropdown(description=t("paper.buyer"), options=[(name, seat) for seat, name in names.items()])
        self.more = Checkbox(description=t("paper.more"), indent=False)
        self.title = Text(description=t("paper.title"))
        self.steps = {area.value: number_field(area.value, t) for area in AREAS}
        self.pay, self.bid = {seat: tokens() for seat in names}, tokens()
        self.credit = {seat: share() for seat in names}
        self._project = row(*self.steps.values())
        self._bidding = column(heading(t("paper.bid"), 3), row(*self.bid))
        seats = [column(heading(name, 3), row(*self.pay[seat], self.credit[seat])) for seat, name in names.items()]
        self._payments = column(text(t("paper.payments"), "muted"), styled(row(*seats, self._bidding), "payments"))
        self.add = studio.button(t("paper.add"), lambda: add(self.read()), "primary")
        self.widget = panel(
            row(self.round, self.card, self.buyer),
            self.more,
            self.title,
            self._project,
            self._payments,
            self.add,
            title=t("paper.line"),
        )
        self.card.observe(lambda _: self._suggest(), "value")
        self.buyer.observe(lambda _: self._suggest_payments(), "value")
        self.more.observe(lambda _: self._suggest_payments(), "value")
        self.offer(sheet)

    def offer(self, sheet: LogSheet) -> None:
        """Start afresh, with the cards that are not on the sheet yet."""
        used = {line.card for line in sheet.lines}
        with self.card.hold_sync():
            self.card.options = [option for option in self._cards if option[1] not in used]
            self.card.value = None
        self._suggest()

    def read(self) -> Line:
        card = self._chosen()
        if card is None:
            raise StoryDecError("paper.choose_card")
        is_event, is_project = card.kind is Kind.EVENT, card.kind is Kind.FREE_CHOICE
        credit = {seat: field.value for seat, field in self.credit.items()}
        steps = {area: field.number(-limits.STEPS, limits.STEPS) for area, field in self.steps.items() if is_project}
        deal = Propose(
            self.buyer.value,
            pay={seat: paid for seat, fields in self.pay.items() if (paid := _amount(fields))},
            credit={} if is_event else credit,
            effects={area: n for area, n in steps.items() if n},
            title=typed(self.title.value, limits.TITLE_LENGTH) if is_event or is_project else "",
        )
        return Line(self.round.number(1, MOST_ROUNDS), card.id, deal, NOTHING if is_event else _amount(self.bid))

    def _chosen(self) -> Card | None:
        return self._pack.card(self.card.value) if self.card.value else None

    def _suggest(self) -> None:
        card = self._chosen()
        self.title.value, self.more.value = "", False
        for area, field in self.steps.items():
            field.value = "1" if card and card.area == area else "0"
        self._suggest_payments()

    def _suggest_payments(self) -> None:
        card = self._chosen()
        kind, cost = (card.kind, card.cost) if card else (Kind.INVESTMENT, NOTHING)
        for seat, fields in self.pay.items():
            for field, amount in zip(fields, cost if seat == self.buyer.value else NOTHING, strict=True):
                field.value = str(amount)
            self.credit[seat].value = float(seat == self.buyer.value)
        for field in self.bid:
            field.value = "0"
        set_visible(self.more, kind is Kind.INVESTMENT)
        set_visible(self.title, kind is not Kind.INVESTMENT)
        set_visible(self._project, kind is Kind.FREE_CHOICE)
        set_visible(self._payments, kind is not Kind.INVESTMENT or self.more.value)
        for widget in (self.buyer, self._bidding, *self.credit.values()):
            set_visible(widget, kind is not Kind.EVENT)


def _amount(fields: list[NumberField]) -> Tokens:
    return Tokens(*(field.number(0, limits.TOKENS) for field in fields))
