"""`storydec report`."""

from pathlib import Path

import click

from storydec.cli import options
from storydec.i18n import LANGUAGES, system_language, translator
from storydec.lesson import Lessons
from storydec.lesson.sample import SAMPLE, sample_lesson
from storydec.reports.bundle import write_report


@click.command("report")
@click.argument("id", metavar="LESSON")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The folder to write to.")
@click.option("--lang", type=click.Choice(list(LANGUAGES)), help="By default, the lesson's.")
@options.database
def command(id: str, out: Path, lang: str | None, db: str) -> None:
    """Write class.html and a review page for each seat. The lesson `sample` is always there."""
    lessons = Lessons(db, create=id == SAMPLE)
    try:
        lesson = lessons.get(sample_lesson(lessons, lang) if id == SAMPLE else id)
    finally:
        lessons.close()
    names = write_report(lesson, out, lang or lesson.language)
    click.echo(translator(system_language())("report.written", name=str(out), n=len(names) - 1))
