"""Options that several commands share."""

import click

from storydec.locations import default_database

database = click.option(
    "--db",
    default=default_database,
    metavar="D",
    help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
seed = click.option("--seed", type=int, help="The same seed gives the same result.")
