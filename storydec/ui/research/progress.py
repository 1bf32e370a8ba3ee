"""How far a lesson's class has come with its study, for the teacher."""

from collections import Counter
from typing import NamedTuple

from storydec.lesson import Lesson
from storydec.lesson.activities import surveys
from storydec.lesson.activities.consent import Consents, Standing, answers_alone
from storydec.lesson.study import Study
from storydec.lesson.study.design import MOMENTS
from storydec.lesson.study.participants import Roll


class Progress(NamedTuple):
    standings: Counter[Standing]
    awaits_record: bool
    """Whether anyone's consent waits for the teacher to record it."""
    asked: int
    """How many are given the surveys. A device that did not come back another day is not."""
    sent: dict[str, int]
    """How many of them have sent each survey that the study has."""
    open: str | None


def progress_of(lesson: Lesson, study: Study) -> Progress:
    consents, people = Consents(lesson), Roll(lesson).everyone()
    unanswered = [one for one in people if consents.of(one) is Standing.UNANSWERED]
    asked = {one for one in people if surveys.may_be_asked(consents, one) and one.student not in lesson.missing}
    return Progress(
        Counter(map(consents.of, people)),
        any(consents.recorded.get(one) is None and not answers_alone(lesson, one) for one in unanswered),
        len(asked),
        {moment: len(surveys.have_sent(lesson, moment) & asked) for moment in MOMENTS if study.survey(moment)},
        surveys.open_survey(lesson),
    )


def study_state(lesson: Lesson) -> tuple[int, ...]:
    """Changes whenever consent, surveys or observers do. Moves change none of them, and are not among the notes."""
    games = sum(len(table.plays) for table in lesson.tables.values())
    return len(lesson.notes), len(lesson.links), games
