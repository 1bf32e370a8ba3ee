"""`storydec import`."""

from contextlib import closing
from pathlib import Path

import click

from storydec.cli import _options
from storydec.files import read_at_most, reading_from
from storydec.i18n import system_language, translator
from storydec.lesson import Lessons
from storydec.lesson.archive import MOST_BYTES, Archive, import_archive, read_archive


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@_options.database
def command(files: tuple[Path, ...], db: str) -> None:
    """Take in lessons that `storydec archive` saved. Importing one again never doubles it."""
    t, archives = translator(system_language()), [_read(file) for file in files]
    with closing(Lessons(db)) as lessons:
        for archive in archives:
            lesson, is_new = import_archive(lessons, archive)
            click.echo(t("archive.imported" if is_new else "archive.nothing_new", id=lesson.id))


def _read(file: Path) -> Archive:
    with reading_from(file):
        return read_archive(read_at_most(file, MOST_BYTES), str(file))
