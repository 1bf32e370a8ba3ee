"""An open poll, on a student's device or on one that is passed round."""

from markupsafe import Markup

from storydec.lesson import Holder, Lesson, Role
from storydec.lesson.activities import polls
from storydec.render.caching import remembered


def show(lesson: Lesson, holder: Holder, language: str) -> Markup | None:
    if not (asked := polls.open_poll(lesson)) or not (voices := polls.voices(lesson, holder)):
        return None
    given, choices = polls.answers_of(lesson, holder, *asked), polls.choices(lesson, *asked)
    if holder.role is Role.STUDENT:
        return remembered("debrief/poll.html", "own", language, *asked, choices, given[0] if given else "")
    return remembered("debrief/poll.html", "passed_round", language, *asked, choices, len(given), voices)
