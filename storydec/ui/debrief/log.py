"""The decision log: filters, the board at the chosen entry, a slider that replays the game, and what if."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ipywidgets import HTML, Dropdown, IntSlider, Select, Widget

from storydec import render
from storydec.debrief.decisions import Decision, Topic
from storydec.debrief.slides.moments import log_of, moment_key, position_html, recount_at
from storydec.game import AREAS
from storydec.i18n import Translator
from storydec.lesson import Lesson, Play
from storydec.lesson.activities.showing import plays_in
from storydec.render.sentences import describe
from storydec.ui.controls import column, heading, panel, row, set_visible, styled, text
from storydec.ui.debrief.forking import ForkQuestion
from storydec.ui.presses import about

if TYPE_CHECKING:
    from pandas import DataFrame

    from storydec.ui.debrief.page import Debrief

MOST_LISTED = 2000


class Entry(NamedTuple):
    play: Play
    decision: Decision
    sentence: str

    @property
    def key(self) -> tuple[str, int]:
        return self.play.id, self.decision.at


def entries(play: Play, t: Translator) -> list[Entry]:
    told = ((decision, describe(decision.event, play.game, t.language)) for decision in log_of(play.game))
    return [Entry(play, decision, sentence) for decision, sentence in told if sentence]


def log_frame(lesson: Lesson, t: Translator) -> "DataFrame":
    from pandas import DataFrame

    rows = [
        [play.number, play.table, one.event.round, str(one.topic), sorted(one.seats), sentence, *one.position.prestige]
        for play in lesson.plays
        for _, one, sentence in entries(play, t)
    ]
    return DataFrame(rows, columns=["game", "table", "round", "kind", "seats", "entry", *map(str, AREAS)])


def _wrappable(words: str) -> str:
    """ipywidgets makes every space in an option unbreakable, so each gets a break of no width after it."""
    return words.replace(" ", " \u200b")


class LogView:
    def __init__(self, page: "Debrief") -> None:
        self.page, t = page, page.t
        self.entry: Entry | None = None
        self._plays: Sequence[Play] = ()
        self._entries: dict[str, list[Entry]] = {}
        self._listed: list[tuple[str, int]] = []
        self._busy = False
        names = ("table", "round", "seat", "area", "kind")
        self.filters = {
            name: self._heard(Dropdown(description=t(f"debrief.filter.{name}")), self._filter) for name in names
        }
        self.list = self._heard(Select(rows=16, description=t("debrief.entries")), self._pick)
        self.slider = self._heard(IntSlider(min=1, max=1, description=t("debrief.replay")), self._slide)
        self.count, self.moment = HTML(), HTML()
        self.recount = page.button(t("debrief.recount"), partial(self._present, "recount"))
        self.simulate = page.button(t("debrief.simulate"), partial(self._present, "futures"))
        self.switched = page.button("", self._simulate_switched)
        self.fork = page.button(t("debrief.fork.ask"), self._ask_to_fork)
        self.question = ForkQuestion(page)
        what_if = panel(
            heading(t("debrief.what_if"), 3),
            row(self.simulate, self.switched, self.fork),
            styled(row(self.recount, text(t("debrief.recount_note"), "muted")), "explained"),
            self.question.widget,
        )
        self.present = page.button(t("debrief.show_moment"), partial(self._present, "moment"))
        self._detail = column(
            styled(what_if, "what-if"), panel(styled(row(self.slider, self.present), "replay"), self.moment)
        )
        self.widget = column(
            styled(row(*self.filters.values()), "log-filters"),
            styled(row(column(self.list, self.count), self._detail), "log-columns"),
        )
        self.refresh()

    def refresh(self) -> None:
        plays = plays_in(self.page.lesson, self.page.batch)
        if list(map(id, plays)) == list(map(id, self._plays)):
            return
        first, self._plays = not self._plays, plays
        self._entries = {play.id: entries(play, self.page.t) for play in plays}
        with self._quietly():
            for name, options in self._options().items():
                field, chosen = self.filters[name], self.filters[name].value
                field.options = [(self.page.t("debrief.filter.any"), ""), *options]
                field.value = chosen if chosen in dict(options).values() else ""
            if first:
                self.filters["table"].value = self.page.plays[0].table
        self._filter()

    def go_to(self, game: str, at: int) -> None:
        """Show one entry among all of its game's."""
        self.question.withdraw()
        self.entry = next((one for one in self._entries.get(game, []) if one.decision.at >= at), None)
        with self._quietly():
            for name, field in self.filters.items():
                field.value = self.entry.play.table if name == "table" and self.entry else ""
        self._filter()

    def _options(self) -> dict[str, list[tuple[str, object]]]:
        t, plays = self.page.t, self._plays
        cast = {one.id: t.name(one) for play in plays for one in play.game.setup.characters}
        rounds = range(1, max(play.game.state.round for play in plays) + 1)
        return {
            "table": [(t("charts.table", n=play.table), play.table) for play in plays],
            "round": [(t("charts.round_n", n=n), n) for n in rounds],
            "seat": [(name, id) for id, name in cast.items()],
            "area": [(t(f"game.area.{area}"), area) for area in AREAS],
            "kind": [(t(f"debrief.kind.{topic}"), topic) for topic in Topic],
        }

    def _passes(self, entry: Entry) -> bool:
        decision, cast = entry.decision, entry.play.game.setup.characters
        roles = [cast[seat - 1].id for seat in decision.seats]
        facts: list[Container[object]] = [
            [entry.play.table],
            [decision.event.round],
            roles,
            decision.areas,
            [decision.topic],
        ]
        return all(
            not field.value or field.value in own for field, own in zip(self.filters.values(), facts, strict=True)
        )

    def _filter(self) -> None:
        t = self.page.t
        found = [one for own in self._entries.values() for one in own if self._passes(one)]
        listed = found[:MOST_LISTED]
        prefix = "debrief.entry" if self.filters["table"].value else "debrief.entry_at_table"
        self._listed = [one.key for one in listed]
        with self._quietly():
            self.list.options = [
                (_wrappable(t(prefix, table=one.play.table, n=one.decision.event.round, text=one.sentence)), one.key)
                for one in listed
            ]
        count = t("debrief.listed", n=len(listed), of=len(found)) if found else t("debrief.no_entries")
        self.count.value = str(render.html("debrief/count.html", t.language, count=count))
        kept = [one for one in listed if self.entry and one.key == self.entry.key]
        self._show(next(iter(kept or listed), None))

    def _pick(self) -> None:
        if self.list.value:
            game, _ = self.list.value
            self._show(next(one for one in self._entries[game] if one.key == self.list.value))

    def _slide(self) -> None:
        if self.entry:
            self._show(self._entries[self.entry.play.id][self.slider.value - 1])

    def _show(self, entry: Entry | None) -> None:
        if not (entry and self.entry and entry.key == self.entry.key):
            self.question.withdraw()
        self.entry, t = entry, self.page.t
        about(self._detail, entry and entry.key)
        set_visible(self._detail, entry is not None)
        if entry is None:
            return
        play, own = entry.play, self._entries[entry.play.id]
        with self._quietly():
            self.slider.max = len(own)
            self.slider.value = [one.key for one in own].index(entry.key) + 1
            self.list.value = entry.key if entry.key in self._listed else None
        board = position_html(play.game, entry.decision, self.page.lesson.table(play.table).city, t)
        shown = {"entry": entry, "board": board, "rehearsal": self.page.lesson.rehearsal}
        self.moment.value = str(render.html("debrief/entry.html", t.language, **shown))
        self.recount.disabled = recount_at(play.game, entry.decision) is None
        self.switched.description = t(f"debrief.simulate_{self._other_approval(play)}")

    def _present(self, kind: str, rules: str = "played") -> None:
        if self.entry:
            self.page.turn_to(moment_key(kind, self.entry.play, self.entry.decision.at, rules))

    def _simulate_switched(self) -> None:
        if self.entry:
            self._present("futures", self._other_approval(self.entry.play))

    def _ask_to_fork(self) -> None:
        if self.entry:
            self.question.ask(self.entry.play, self.entry.decision)

    @staticmethod
    def _other_approval(play: Play) -> str:
        return "majority" if play.game.setup.rules.approval == "unanimous" else "unanimous"

    def _heard(self, widget: Widget, action: Callable[[], None]) -> Widget:
        widget.observe(lambda _: None if self._busy else self.page.act(action), "value")
        return widget

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """What we set ourselves is not the teacher's choice."""
        self._busy = True
        try:
            yield
        finally:
            self._busy = False
