"""After the game: the debrief, the pages to take home, another game, and the lesson's data."""

from functools import partial
from typing import TYPE_CHECKING

from ipywidgets import Box, Dropdown

from storydec.lesson import steps
from storydec.ui.console.notes import DEBRIEF_WINDOW
from storydec.ui.console.parts import drawn, fold, hint, offer
from storydec.ui.controls import column, panel, row, set_visible, styled
from storydec.ui.feedback import FeedbackPanel
from storydec.ui.story_panel import StoryPanel

if TYPE_CHECKING:
    from storydec.ui.console.running import Running

_RULES = {"same": {}, "majority": {"approval": "majority"}, "unanimous": {"approval": "unanimous"}}


class Afterwards:
    def __init__(self, run: "Running") -> None:
        self.run, page, t = run, run.page, run.t
        id = run.lesson.id
        debrief = (t("console.open.debrief"), page.notebook_url("debrief", lesson=id), DEBRIEF_WINDOW, False)
        self.story = StoryPanel(page)
        self.rules = Dropdown(
            description=t("console.after.rules"), options=[(t(f"console.after.{name}"), name) for name in _RULES]
        )
        self.again = page.button(t("console.after.again"), self._ask_to_play_again)
        self.resume = page.button(t("console.bar.resume"), partial(run.change, steps.resume))
        self._early = panel(hint(t("console.after.not_yet")))
        again = [self.rules, row(self.again, self.resume), hint(t("console.after.later"))]
        sides = [
            panel(self.story.widget, title=t("console.after.keep")),
            column(drawn(page, "lesson.links", (debrief,)), panel(*again, title=t("console.after.more"))),
        ]
        self._ready = column(
            styled(Box(sides), "halves"),
            fold(page, t("feedback.title"), lambda: [FeedbackPanel(page, id).widget]),
        )
        self.widget = styled(column(self._early, self._ready), "afterwards")

    def refresh(self) -> None:
        plays = self.run.lesson.plays
        self.story.refresh(self.run.lesson)
        set_visible(self._early, not plays)
        set_visible(self._ready, bool(plays))
        latest = [play for play in plays if play.number == plays[-1].number]
        offer(self.resume, any(play.stopped and play.game.outcome is None for play in latest))

    def _ask_to_play_again(self) -> None:
        run, t = self.run, self.run.t

        def deal() -> None:
            run.change(steps.play_again, _RULES[self.rules.value])
            run.open_table(0)

        run.question.ask(t("console.ask.again"), t("console.after.again"), deal)


class DataPane:
    def __init__(self, run: "Running") -> None:
        from storydec.ui.research.panel import ResearchPanel  # The lesson should not wait for it to load.

        self.run, self.panel = run, ResearchPanel(run.page, run.lesson.id)
        self.widget = self.panel.widget

    def refresh(self) -> None:
        self.panel.refresh(self.run.lesson)
