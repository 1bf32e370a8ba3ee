"""The teacher's side of a poll: counting hands, showing the answers, and playing by the rule that won."""

from functools import partial
from typing import TYPE_CHECKING

from ipywidgets import BoundedIntText, Button, Widget

from storydec.lesson.activities import polls
from storydec.ui.controls import heading, panel, set_visible, show_in, styled, text

if TYPE_CHECKING:
    from storydec.ui.debrief.page import Debrief


class PollDesk:
    def __init__(self, page: "Debrief") -> None:
        self.page, self.poll = page, ""
        self.widget = styled(panel(), "poll-desk")
        self.hands: dict[str, BoundedIntText] = {}
        self.rules: list[Button] = []
        self.has_covered_answers = False
        self._drawn: object = None

    def show(self, key: str) -> None:
        lesson, batch = self.page.lesson, self.page.batch
        self.poll = key if key in polls.POLLS else ""
        set_visible(self.widget, bool(self.poll))
        counts = polls.tally(lesson, key, batch) if self.poll else {}
        closed = polls.is_closed(lesson, key, batch)
        self.has_covered_answers = any(counts.values()) and polls.open_poll(lesson) == (key, batch)
        latest = all(play.number <= batch or play.parent for play in lesson.plays)
        winners = polls.leading(counts) if key == polls.RULE and latest and not self.has_covered_answers else []
        # Answers that come in must not wipe a count that the teacher is typing.
        if self.poll and self._drawn != (key, batch, closed, winners):
            self._drawn = (key, batch, closed, winners)
            show_in(self.widget, *self._controls(list(counts), winners, closed=closed))

    def reveal(self) -> None:
        self._change(closed=True)

    def _controls(self, choices: list[str], winners: list[str], *, closed: bool) -> list[Widget]:
        page, t = self.page, self.page.t
        self.rules = [page.button(self._play_label(rule), partial(self._play, rule), "primary") for rule in winners]
        leaves_study = page.lesson.conditions and set(winners) - {"keep"}
        play = [text(t("research.note.new_rule"), "notice"), *self.rules] if leaves_study else self.rules
        if closed:
            self.hands = {}
            return [*play, page.button(t("debrief.reopen"), partial(self._change, closed=False))]
        raised = polls.hands(page.lesson, self.poll, page.batch)
        self.hands = {
            choice: BoundedIntText(
                raised.get(choice, 0), max=polls.MOST_HANDS, description=t(f"polls.{self.poll}.{choice}")
            )
            for choice in choices
        }
        for field in self.hands.values():
            page.on_change(field, self._count)
        return [*play, heading(t("debrief.hands"), 3), *self.hands.values()]

    def _play_label(self, rule: str) -> str:
        t = self.page.t
        return t("debrief.play_again") if rule == "keep" else t("debrief.play_with", rule=t(f"polls.rule.{rule}"))

    def _count(self) -> None:
        page, raised = self.page, {choice: field.value for choice, field in self.hands.items()}
        page.lessons.change(page.lesson.id, polls.count_hands, self.poll, page.batch, raised)
        page.turn_to(self.poll)

    def _change(self, *, closed: bool) -> None:
        self.page.lessons.change(self.page.lesson.id, polls.close_poll, self.poll, self.page.batch, closed)

    def _play(self, rule: str) -> None:
        page = self.page
        page.require_class()
        page.lessons.change(page.lesson.id, polls.play_with_rule, page.batch, rule)
        page.say(page.t("debrief.dealt"))
