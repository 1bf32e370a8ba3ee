"""A lesson's participants, as the teacher records their consent or erases them."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Box, Dropdown, Widget

from storydec.i18n import Translator
from storydec.lesson import Lesson, alias
from storydec.lesson.activities.consent import Consents, record_consent
from storydec.lesson.activities.erasing import erase_participant
from storydec.lesson.study.participants import Participant
from storydec.ui.controls import column, discard, heading, panel, row, set_visible, styled, text
from storydec.ui.page import Page

_RECORDS = {"none": None, "yes": True, "no": False}


def called(one: Participant, lesson: Lesson, t: Translator) -> str:
    """By seat, with the alias that their device shows."""
    seat = one.place(lesson)[1]
    names = [t("research.seat", n=seat) if seat else "", one.student and alias(lesson.id, one.student, t.language)]
    return " · ".join(name for name in names if name)


class ConsentSheet:
    """A choice for each participant, by table. It is built anew only when someone comes, goes or moves."""

    def __init__(self, page: Page, lesson_id: str) -> None:
        self._page, self._id, t = page, lesson_id, page.t
        self.choices: dict[Participant, Dropdown] = {}
        self._places: list[tuple[Participant, tuple[int, int]]] = []
        self._showing = False
        self._tables = styled(Box(), "consents")
        self.all_agree = page.button(t("research.consent.all"), self._record_all)
        self.widget = column(text(t("research.consent.how"), "muted"), self._tables, self.all_agree)

    def show(self, lesson: Lesson, people: list[Participant]) -> None:
        places = [(one, one.place(lesson)) for one in people]
        if places != self._places:
            self._places = places
            self._build()
        t, consents, self._showing = self._page.t, Consents(lesson), True
        for one, choice in self.choices.items():
            standing = t(f"research.standing.{consents.of(one)}")
            choice.description = f"{called(one, lesson, t)}: {standing}"
            choice.value = next(key for key, agrees in _RECORDS.items() if agrees is consents.recorded.get(one))
        self._showing = False

    def _build(self) -> None:
        t, old = self._page.t, self._tables.children
        options = [(t(f"research.consent.{key}"), key) for key in _RECORDS]
        self.choices = {one: Dropdown(options=options) for one, _ in self._places}
        tables: dict[int, list[Widget]] = {}
        for one, (table, _) in self._places:
            self.choices[one].observe(partial(self._changed, one), "value")
            tables.setdefault(table, []).append(self.choices[one])
        titles = {table: t("research.table", n=table) if table else t("research.no_table") for table in tables}
        self._tables.children = tuple(column(heading(titles[table], 3), *tables[table]) for table in tables)
        for widget in old:
            discard(widget)

    def _changed(self, one: Participant, change: dict[str, str]) -> None:
        if not self._showing:
            self._page.act(lambda: self._page.lessons.change(self._id, record_consent, [one], _RECORDS[change["new"]]))

    def _record_all(self) -> None:
        blank = [one for one, choice in self.choices.items() if choice.value == "none"]
        self._page.lessons.change(self._id, record_consent, blank, True)


class Erasing:
    def __init__(self, page: Page, lesson_id: str) -> None:
        self._page, self._id, t = page, lesson_id, page.t
        self._action: Callable[[], None] | None = None
        self.who = Dropdown(description=t("research.erase.who"))
        self.person = page.button(t("research.erase.person"), self._ask_about_person)
        self.lesson = page.button(t("research.erase.lesson"), self._ask_about_lesson)
        self.sure = page.button(t("research.erase.yes"), self._go_on, "danger")
        self._question = column()
        self._asking = column(self._question, row(self.sure, page.button(t("research.erase.no"), self._ask)))
        parts = (row(self.who, self.person), text(t("research.erase.what"), "muted"), self.lesson, self._asking)
        self.widget = panel(*parts, title=t("research.erase.title"))
        self._ask()

    def show(self, lesson: Lesson, people: list[Participant]) -> None:
        t, chosen = self._page.t, self.who.value
        tables = {
            one: t("research.table", n=n) if (n := one.place(lesson)[0]) else t("research.no_table") for one in people
        }
        options = tuple((f"{tables[one]} · {called(one, lesson, t)}", one) for one in people)
        if options != self.who.options:
            self.who.options = options
            self.who.value = chosen if chosen in people else None
        self.person.disabled = not people

    def _ask(self, question: str = "", action: Callable[[], None] | None = None) -> None:
        old, self._action = self._question.children, action
        self._question.children = (text(question, "notice bad"),)
        set_visible(self._asking, action is not None)
        for widget in old:
            discard(widget)

    def _ask_about_person(self) -> None:
        page, one = self._page, self.who.value

        def erase() -> None:
            page.say(page.t("export.erased", count=erase_participant(page.lessons, self._id, one)))

        if one is None:
            self._ask()
            page.say(page.t("research.erase.choose"))
        else:
            self._ask(page.t("research.erase.sure_person", name=self.who.label), erase)

    def _ask_about_lesson(self) -> None:
        def delete() -> None:
            self._page.lessons.delete(self._id)
            self._page.go(lesson=None)
            self._page.say(self._page.t("export.deleted"))

        self._ask(self._page.t("research.erase.sure_lesson"), delete)

    def _go_on(self) -> None:
        action = self._action
        self._ask()
        if action:
            action()
