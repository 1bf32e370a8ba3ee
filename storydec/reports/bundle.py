"""A lesson's reports together: the class report, and a review for every seat."""

import io
import zipfile
from pathlib import Path

from storydec.errors import StoryDecError
from storydec.files import move_all, scratch_for
from storydec.lesson import Lesson
from storydec.reports.class_report import class_report
from storydec.reports.review import review_page, seat_review


def report_files(lesson: Lesson, language: str) -> dict[str, bytes]:
    """By file name. A game that is still being played is told as far as its table has seen it."""
    if not lesson.plays:
        raise StoryDecError("report.no_games")
    seats = sorted({(play.table, seat.number) for play in lesson.plays for seat in play.game.state.seats})
    pages = {"class.html": class_report(lesson, language)}
    for table, seat in seats:
        pages[f"table-{table}-seat-{seat}.html"] = review_page(seat_review(lesson, table, seat, language, live=True))
    return {name: page.encode() for name, page in pages.items()}


def report_zip(lesson: Lesson, language: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in report_files(lesson, language).items():
            archive.writestr(name, content)
    return packed.getvalue()


def write_report(lesson: Lesson, folder: Path, language: str) -> list[str]:
    """Replaces files of the same names, all of them or none, and touches no others. Gives the names."""
    files = report_files(lesson, language)
    with scratch_for(folder) as scratch:
        if folder.exists() and not folder.is_dir():
            raise StoryDecError("report.not_a_folder", name=str(folder))
        if taken := [name for name in files if (folder / name).is_dir()]:
            raise StoryDecError("report.in_the_way", name=str(folder / taken[0]))
        (new := scratch / "new").mkdir()
        for name, content in files.items():
            (new / name).write_bytes(content)
        if folder.exists():
            replaced = [(folder / name, scratch / name) for name in files if (folder / name).exists()]
            move_all([*replaced, *((new / name, folder / name) for name in files)])
        else:
            new.rename(folder)
    return list(files)
