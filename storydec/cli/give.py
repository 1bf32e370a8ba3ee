"""`storydec give`."""

from contextlib import closing

import click

from storydec.cli import _options
from storydec.i18n import system_language, translator
from storydec.lesson import Lessons
from storydec.store.keys import KeyRing


@click.command("give")
@click.argument("ids", metavar="LESSON...", nargs=-1, required=True)
@click.option("--to", "name", required=True, metavar="NAME", help="A teacher, as in `storydec keys list`.")
@_options.database
def command(ids: tuple[str, ...], name: str, db: str) -> None:
    """Put lessons in a teacher's space, such as those that `new` or `import` made."""
    with closing(Lessons(db, create=False)) as lessons:
        teacher = KeyRing(lessons.database).teacher(name).name
        with lessons.database.transaction():
            for id in sorted(ids):
                lessons.logs.set_owner(lessons.get(id).id, teacher)
    for id in ids:
        click.echo(translator(system_language())("hosting.given", id=id, name=teacher))
