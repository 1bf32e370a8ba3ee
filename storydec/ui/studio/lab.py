"""The balance lab: choose a pack and rules, or two of each, and have bots play them."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ipywidgets import Button, Checkbox, Dropdown, FloatProgress, VBox, Widget

from storydec import render
from storydec.bots import TEST_STYLES
from storydec.errors import StoryDecError
from storydec.game import MAX_PLAYERS, MIN_PLAYERS, Pack, Rules
from storydec.i18n import Translator, translator
from storydec.lesson import Lessons
from storydec.lesson.pace import Pace, measure_pace
from storydec.reports.balance import Result
from storydec.simulation import Trial, simulate
from storydec.ui.controls import column, discard, markup, panel, row, set_visible, styled
from storydec.ui.studio.lab_results import results_widgets

GAME_COUNTS = (500, 1000, 3000, 10_000)
ROUND_LIMITS = range(2, 13)
log = logging.getLogger("storydec")


class _Stopped(Exception):
    """The teacher no longer wants these games."""


class Side:
    """One of the two things that the lab can compare."""

    def __init__(self, t: Translator, letter: str, rules: str) -> None:
        self.t, self.letter = t, letter
        self.pack = Dropdown(description=t("lab.pack"))
        self.rules = Dropdown(
            description=t("lab.rules"),
            options=[(t(f"studio.rules.{name}"), name) for name in ("classroom", "printed")],
            value=rules,
        )
        self.approval = Dropdown(
            description=t("lab.approval"), options=[(t(f"lab.{name}"), name) for name in ("unanimous", "majority")]
        )
        self.rounds = Dropdown(
            description=t("lab.round_limit"), options=[(t("lab.as_in_rules"), 0), *((str(n), n) for n in ROUND_LIMITS)]
        )
        self.mark = markup(render.html("lab/letter.html", t.language, letter=letter))
        self.widget = styled(row(self.mark, self.pack, self.rules, self.approval, self.rounds), "lab-fields")

    def chosen_rules(self) -> Rules:
        limit = {"max_rounds": self.rounds.value} if self.rounds.value else {}
        return Rules.named(self.rules.value).switched({"approval": self.approval.value, **limit})

    def name(self) -> str:
        parts = [self.pack.value, self.rules.label]
        if self.approval.value == "majority":
            parts.append(self.approval.label)
        if self.rounds.value:
            parts.append(self.t("lab.at_most", n=self.rounds.value))
        return " · ".join(parts)


class Lab(VBox):  # type: ignore[misc]
    """`packs` gives the packs on offer by their labels, the one in hand first. `lessons` are timed for their pace."""

    def __init__(self, language: str, packs: Callable[[], Mapping[str, Pack]], lessons: Lessons | None = None) -> None:
        super().__init__()
        self.t = t = translator(language)
        self._packs, self._lessons, self._offered = packs, lessons, dict[str, Pack]()
        self._stopping = threading.Event()
        self._worker: threading.Thread | None = None
        self.results: list[Result] = []
        self.sides = (Side(t, "A", "classroom"), Side(t, "B", "printed"))
        self.compare = Checkbox(description=t("lab.compare"), indent=False)
        self.players = Dropdown(description=t("lab.players"), options=range(MIN_PLAYERS, MAX_PLAYERS + 1), value=5)
        self.board = Dropdown(description=t("lab.board"))
        self.guest = Dropdown(
            description=t("lab.guest"),
            options=[(t("lab.no_guest"), ""), *((t(f"bots.style.{style}"), style) for style in TEST_STYLES)],
        )
        self.games = Dropdown(description=t("lab.games"), options=GAME_COUNTS, value=1000)
        self.start_button = styled(Button(description=t("lab.start")), "primary")
        self.stop_button = Button(description=t("lab.stop"))
        self._bar = styled(FloatProgress(max=1), "lab-progress")
        self._status = markup(render.html("lab/status.html", language, words="", kind=""))
        self._shown = column()
        first, second = self.sides
        form = panel(
            markup(render.html("lab/intro.html", language)),
            first.widget,
            self.compare,
            second.widget,
            styled(row(self.players, self.board, self.guest, self.games), "lab-fields"),
            row(self.start_button, self.stop_button),
            self._bar,
            self._status,
        )
        self.children = (form, self._shown)
        styled(self, "stack", "lab")
        self.start_button.on_click(lambda _: self.start())
        self.stop_button.on_click(lambda _: self._stopping.set())
        self.compare.observe(lambda _: self._show_sides(), "value")
        first.pack.observe(lambda _: self._offer_boards(), "value")
        self._show_sides()
        self._set_busy(False)
        self.refresh()

    def refresh(self) -> None:
        """Offer the packs as they now are."""
        in_hand = next(iter(self._offered), None)
        self._offered = dict(self._packs())
        for side in self.sides:
            _offer(side.pack, [(label, label) for label in self._offered])
        if in_hand != next(iter(self._offered)):
            self.sides[0].pack.index = 0
        self._offer_boards()

    def start(self) -> None:
        """Play in the background, so that the page stays alive."""
        if self.start_button.disabled:
            return
        self.refresh()
        try:
            trials = [(side.letter, side.name(), self._trial(side)) for side in self.sides[: 1 + self.compare.value]]
        except StoryDecError as error:
            self._say(error.text(self.t.language), "notice bad")
            return
        self._stopping.clear()
        self._set_busy(True)
        self._report(0, sum(trial.games for _, _, trial in trials), 0)
        self._worker = threading.Thread(target=self._play, args=(trials, self._pace()), daemon=True)
        self._worker.start()

    def wait(self) -> None:
        """Return once the games that were started are played and shown, or stopped."""
        if self._worker:
            self._worker.join()

    def close(self) -> None:
        if hasattr(self, "_stopping"):
            self._stopping.set()
        super().close()

    def _trial(self, side: Side) -> Trial:
        return Trial(
            self._offered[side.pack.value],
            self.players.value,
            self.games.value,
            side.chosen_rules(),
            board=self.board.value or None,
            guest=self.guest.value or None,
        )

    def _pace(self) -> Pace:
        try:
            return measure_pace(self._lessons) if self._lessons else Pace()
        except StoryDecError:
            log.exception("The lessons could not be timed")
            return Pace()

    def _play(self, trials: list[tuple[str, str, Trial]], pace: Pace) -> None:
        total = sum(trial.games for _, _, trial in trials)
        try:
            results: list[Result] = []
            for letter, name, trial in trials:
                progress = partial(self._report, sum(result.tally.games for result in results), total)
                results.append(Result(letter, name, trial, simulate(trial, progress=progress)))
            self._show(results, results_widgets(results, pace, self.t))
            self._say(self.t("lab.done", n=total))
        except _Stopped:
            self._say(self.t("lab.stopped"))
        except Exception:
            log.exception("The simulation failed")
            self._say(self.t("lab.failed"), "notice bad")
        finally:
            self._set_busy(False)

    def _report(self, earlier: int, total: int, done: int) -> None:
        if self._stopping.is_set():
            raise _Stopped
        self._bar.value = (earlier + done) / total
        self._say(self.t("lab.progress", done=earlier + done, total=total))

    def _show(self, results: list[Result], widgets: Sequence[Widget]) -> None:
        old, self._shown.children, self.results = self._shown.children, tuple(widgets), results
        for widget in old:
            discard(widget)

    def _say(self, words: str, kind: str = "") -> None:
        self._status.value = str(render.html("lab/status.html", self.t.language, words=words, kind=kind))

    def _set_busy(self, busy: bool) -> None:
        self.start_button.disabled = busy
        set_visible(self.stop_button, busy)
        set_visible(self._bar, busy)

    def _show_sides(self) -> None:
        set_visible(self.sides[0].mark, self.compare.value)
        set_visible(self.sides[1].widget, self.compare.value)

    def _offer_boards(self) -> None:
        pack = self._offered.get(self.sides[0].pack.value)
        boards = [(self.t.name(board), board.id) for board in pack.boards] if pack else []
        _offer(self.board, [(self.t("lab.all_boards"), ""), *boards])


def _offer(dropdown: Dropdown, options: list[tuple[str, str]]) -> None:
    """Change the options, and keep the choice if it is still among them."""
    if list(dropdown.options) != options:
        chosen, values = dropdown.value, [value for _, value in options]
        dropdown.options = options
        dropdown.index = values.index(chosen) if chosen in values else 0
