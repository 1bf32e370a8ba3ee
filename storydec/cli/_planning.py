"""What `new` and `rehearse` share: the options that describe a lesson, and making it."""

from collections.abc import Callable
from typing import Any

import click

from storydec.cli import options
from storydec.i18n import LANGUAGES, system_language
from storydec.lesson import Draft, Lesson, Lessons, new_lesson
from storydec.lesson.workshop_file import load_workshop

_OPTIONS = (
    click.argument("workshop"),
    click.option("--students", type=int, required=True, metavar="N", help="The size of the class."),
    click.option("--table-size", type=int, metavar="K", help="Seats at a table, from 3 to 6. By default, about 5."),
    click.option("--study", metavar="FILE", help="Run the lesson as part of this study."),
    click.option("--class-number", type=click.IntRange(min=1), default=1, help="Which of the study's classes it is."),
    click.option("--lang", type=click.Choice(list(LANGUAGES)), default=system_language, help="For shared screens."),
    options.seed,
    options.database,
    options.as_json,
)


def lesson_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def make_lesson(plan: dict[str, Any], then: Callable[[Draft], object] | None, *, rehearsal: bool = False) -> Lesson:
    """Make the lesson that the options describe, and `then` change it. Files are read before the database is opened."""
    workshop = load_workshop(plan["workshop"])
    prepare = _enrolment(plan["study"], plan["class_number"]) if plan["study"] else None
    lessons = Lessons(plan["db"])
    try:
        lesson = new_lesson(
            lessons,
            workshop,
            plan["students"],
            table_size=plan["table_size"],
            seed=plan["seed"],
            language=plan["lang"],
            links=True,
            rehearsal=rehearsal,
            prepare=prepare,
        )
        if then:
            lessons.change(lesson.id, then)
        return lessons.get(lesson.id)
    finally:
        lessons.close()


def _enrolment(path: str, class_number: int) -> Callable[[Draft], object]:
    from storydec.lesson.study import enrol_in_study, load_study

    study = load_study(path)
    return lambda draft: enrol_in_study(draft, study, class_number)
