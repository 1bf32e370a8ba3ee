"""`storydec merge`."""

from pathlib import Path

import click

from storydec.i18n import system_language, translator
from storydec.research.exports.merging import merge_packages


@click.command("merge")
@click.argument("packages", metavar="PACKAGE...", nargs=-1, required=True, type=Path)
@click.option("--out", type=Path, required=True, metavar="PATH", help="A folder, or a file that ends in .zip.")
def command(packages: tuple[Path, ...], out: Path) -> None:
    """Make one data package of several. A lesson that is in more than one is taken from its latest export."""
    t = translator(system_language())
    lessons, cautions = merge_packages(packages, out)
    for caution in cautions:
        click.echo(caution.text(t.language), err=True)
    click.echo(t("export.merged", path=str(out), lessons=lessons))
