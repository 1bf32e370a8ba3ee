"""Taking in a lesson from another computer."""

from storydec.lesson.archive import MOST_BYTES, SUFFIX, import_archive, read_archive
from storydec.ui.file_picker import FilePicker
from storydec.ui.page import Page


def import_button(page: Page) -> FilePicker:
    """The page goes to the lesson, or to the last of several."""

    def take_in(files: dict[str, bytes]) -> None:
        for name, content in files.items():
            lesson, is_new = import_archive(page.lessons, read_archive(content, name))
        page.go(lesson=lesson.id)
        page.say(page.t("archive.imported" if is_new else "archive.nothing_new", id=lesson.id))

    return FilePicker(page, page.t("research.import"), take_in, accept=SUFFIX, most_bytes=MOST_BYTES, multiple=True)
