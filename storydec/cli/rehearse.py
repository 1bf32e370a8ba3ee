"""`storydec rehearse`."""

import json
from typing import Any

import click

from storydec.cli._planning import lesson_options, make_lesson
from storydec.lesson.rehearsing import rehearse


@click.command("rehearse")
@lesson_options
def command(as_json: bool, **plan: Any) -> None:
    """Let bots play a whole lesson, and print its id as JSON."""
    click.echo(json.dumps({"lesson": make_lesson(plan, rehearse, rehearsal=True).id}))
