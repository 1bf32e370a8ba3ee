"""A study's open survey, on a student's device or on one that is passed round."""

from markupsafe import Markup

from storydec.lesson import Holder, Lesson, Role
from storydec.lesson.activities.surveys import ANSWER_LENGTH, awaited, open_survey
from storydec.lesson.study import study_of
from storydec.render.caching import Same, remembered


def show(lesson: Lesson, holder: Holder, language: str) -> Markup | None:
    study, table = study_of(lesson), lesson.table_of(holder)
    if study is None or (table and table.play and table.play.live):
        return None
    if not (survey := open_survey(lesson)) or not (people := awaited(lesson, holder, survey)):
        return None
    seat = people[0].place(lesson)[1] if holder.role is Role.TABLE else 0
    questions = Same(study.survey(survey))
    return remembered(
        "research/device.html", "survey", language, survey, questions, str(people[0]), seat, ANSWER_LENGTH
    )
