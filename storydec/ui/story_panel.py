"""The console's panel for after the game: the reports, and the chronicle of a table that has no device."""

from ipywidgets import Dropdown, Text, Textarea

from storydec.lesson import Lesson
from storydec.lesson.activities.chronicle import OwnWords, own_words, write_chronicle
from storydec.ui.controls import column, link, row, set_visible, text
from storydec.ui.page import Page


class StoryPanel:
    def __init__(self, page: Page) -> None:
        self._page, t = page, page.t
        self._lesson: Lesson | None = None
        self._filled: tuple[str, OwnWords] = ("", OwnWords())
        self.download = page.download_button(t("report.download"), f"{t('report.file')}.zip", self._zip, "primary")
        self.game = page.on_change(Dropdown(description=t("chronicle.write.game")), lambda: None)
        self.headline = Text(description=t("chronicle.write.headline"))
        self.ending = Textarea(description=t("chronicle.write.ending"), rows=3)
        self.save = page.button(t("chronicle.write.save"), self._save)
        self._desk = column(
            text(t("chronicle.write.teacher"), "muted"), self.game, self.headline, self.ending, row(self.save)
        )
        reviews = link(t("report.reviews"), page.notebook_url("review", lesson=page.lesson_id), new_tab=True)
        self.widget = column(text(t("report.download_hint")), row(self.download, reviews), self._desk)

    def refresh(self, lesson: Lesson) -> None:
        self._lesson, t = lesson, self._page.t
        ended = [play for play in lesson.plays if not play.live]
        options = tuple((t("chronicle.write.choice", table=play.table, number=play.number), play.id) for play in ended)
        if options != self.game.options:
            # A disabled control starts no action, and so no refresh within this one.
            chosen, self.game.disabled = self.game.value, True
            self.game.options = options
            self.game.value = next((play.id for play in ended if play.id == chosen), ended[0].id if ended else None)
            self.game.disabled = False
        self.download.disabled = not lesson.plays
        set_visible(self._desk, bool(ended))
        if ended:
            self._fill(self.game.value, own_words(lesson, lesson.play(self.game.value)))

    def _fill(self, game: str, words: OwnWords) -> None:
        """What the teacher is typing stays, unless the table has just written that part itself."""
        earlier_game, earlier = self._filled
        for field, now, before in zip((self.headline, self.ending), words, earlier, strict=True):
            if game != earlier_game or now != before:
                field.value = now
        self._filled = (game, words)

    def _save(self) -> None:
        assert self._lesson
        self._page.lessons.change(
            self._lesson.id, write_chronicle, self.game.value, headline=self.headline.value, ending=self.ending.value
        )
        self._page.say(self._page.t("chronicle.write.saved"))

    def _zip(self) -> bytes:
        from storydec.reports.bundle import report_zip  # The slides are slow to load, and a lesson may never need it.

        assert self._lesson
        return report_zip(self._page.lessons.get(self._lesson.id), self._page.language)
