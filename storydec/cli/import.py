"""`storydec import`."""

from contextlib import closing
from pathlib import Path

import click

from storydec.cli import options
from storydec.files import read_at_most, reading_from
from storydec.i18n import system_language, translator
from storydec.lesson import Lessons
from storydec.lesson.archive import MOST_BYTES, import_archive


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@options.database
def command(files: tuple[Path, ...], db: str) -> None:
    """Take in lessons that `storydec archive` saved. Importing one again never doubles it."""
    t = translator(system_language())
    with closing(Lessons(db)) as lessons:
        for file in files:
            with reading_from(file):
                content = read_at_most(file, MOST_BYTES)
            lesson, is_new = import_archive(lessons, content, str(file))
            click.echo(t("archive.imported" if is_new else "archive.nothing_new", id=lesson.id))
