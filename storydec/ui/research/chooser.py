"""Choosing a study on the console's set-up form."""

from ipywidgets import BoundedIntText, Dropdown

from storydec.analysis.tidy.sources import studies_in
from storydec.errors import StoryDecError
from storydec.files import MEGABYTE
from storydec.game import Pack
from storydec.lesson import Draft
from storydec.lesson.study import Study, enrol_in_study
from storydec.lesson.study.enrolling import MOST_CLASSES, enrolment
from storydec.lesson.study.loading import read_study
from storydec.packs import pack_from_data
from storydec.ui.controls import column, row, set_visible, text
from storydec.ui.file_picker import FilePicker
from storydec.ui.page import Page


class StudyChooser:
    """A study that was loaded once stays on the teacher's shelf, for their next class."""

    def __init__(self, page: Page) -> None:
        self._page, t = page, page.t
        self.study = Dropdown(description=t("research.study"), options=self._options())
        self.class_number = BoundedIntText(1, min=1, max=MOST_CLASSES, description=t("research.class_number"))
        self.picker = FilePicker(page, t("research.load_study"), self._load, accept=".yaml,.yml", most_bytes=MEGABYTE)
        self._hint = text(t("research.class_number_hint"), "muted")
        self.widget = column(row(self.study, self.class_number, self.picker), self._hint)
        page.on_change(self.study, self._chosen)
        self._chosen()

    def prepare(self, draft: Draft) -> None:
        """For `new_lesson`."""
        if self.study.value:
            enrol_in_study(draft, self._shelved(self.study.value), self.class_number.value)

    def _shelved(self, id: str) -> Study:
        if (data := self._page.lessons.shelf.get("study", id)) is None:
            raise StoryDecError("export.unknown_study", id=id, known="-")
        return Study.from_data(data)

    def _options(self) -> list[tuple[str, str]]:
        t, ids = self._page.t, self._page.lessons.shelf.names("study")
        return [(t("research.no_study"), ""), *[(f"{t.pick(self._shelved(id).title)} ({id})", id) for id in ids]]

    def _chosen(self) -> None:
        """The number offered is the one after this computer's last class of the study."""
        lessons, id = self._page.lessons, self.study.value
        for widget in (self.class_number, self._hint):
            set_visible(widget, bool(id))
        earlier = studies_in(lessons).get(id) if id else None
        last = enrolment(lessons.get(earlier[-1])) if earlier else None
        self.class_number.value = last.class_number + 1 if last else 1

    def _load(self, files: dict[str, bytes]) -> None:
        shelf = self._page.lessons.shelf

        def own_pack(name: str) -> Pack | None:
            return pack_from_data(data) if (data := shelf.get("pack", name)) else None

        for name, content in files.items():
            study = read_study(content, name, find_pack=own_pack)
            shelf.put("study", study.id, study.to_data())
            self.study.options = self._options()
            self.study.value = study.id
