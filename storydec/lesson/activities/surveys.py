"""A study's surveys, before play and after it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from storydec.lesson.activities.consent import Consents, Standing
from storydec.lesson.draft import Draft, typed
from storydec.lesson.model import Holder, Lesson, Mode, Refused, Role, Stamp
from storydec.lesson.records import Record
from storydec.lesson.requests import Message, request
from storydec.lesson.study.design import MOMENTS, Question
from storydec.lesson.study.enrolling import study_of
from storydec.lesson.study.participants import Participant, Roll, subject, takes_part
from storydec.workshops.plan import StepKind

ANSWER_LENGTH = 500


@dataclass(frozen=True)
class SurveySent(Record, kind="survey"):
    """Scales and choices are in `text`, as JSON. Nobody typed them, but only a record's text can be erased.

    With no text, it is a turn whose answers were erased, or never kept for want of consent.
    """

    survey: str
    participant: str


@dataclass(frozen=True)
class AnswerTyped(Record, kind="survey_text"):
    survey: str
    participant: str
    question: str


@dataclass(frozen=True)
class LastSurveyOpened(Record, kind="survey_opened"):
    """The teacher asks for the survey after play sooner than the lesson's close."""


class Answer(NamedTuple):
    stamp: Stamp
    survey: str
    participant: Participant
    question: Question
    value: int | str | None
    """None for a question that was skipped."""


def open_last_survey(draft: Draft) -> None:
    draft.add(LastSurveyOpened())


def open_survey(lesson: Lesson) -> str | None:
    """`before` until the first game is dealt; `after` from the lesson's close, or when the teacher opens it."""
    study = study_of(lesson)
    if study is None:
        return None
    moment = "before"
    if any(not play.practice for table in lesson.tables.values() for play in table.plays):
        closing = lesson.step.kind is StepKind.CLOSE
        last = lesson.step_number == len(lesson.workshop.steps) - 1 and not lesson.step.has_games
        if not (closing or last or any(lesson.noted(LastSurveyOpened))):
            return None
        moment = "after"
    return moment if study.survey(moment) else None


def have_sent(lesson: Lesson, survey: str) -> set[Participant]:
    """Those whose answers are kept."""
    return {one for one, kept in _turns(lesson, survey).items() if kept}


def may_be_asked(consents: Consents, participant: Participant) -> bool:
    """A student's own yes is enough to ask them, since their form may be recorded later."""
    standing = consents.of(participant)
    return standing.shares or (standing is Standing.UNANSWERED and bool(consents.own.get(participant)))


def awaited(lesson: Lesson, holder: Holder, survey: str) -> list[Participant]:
    """Who may still answer on this device: its student or, on a device passed round, the table's seats.

    Once anyone there consents, every seat gets a turn, so that a seat passed over does not show who declined.
    """
    table = lesson.table_of(holder)
    if holder.role is Role.STUDENT:
        student = lesson.student_of(holder)
        people = [Participant(student.number)] if takes_part(lesson, student, ever=True) else []
    elif table and table.mode is Mode.SHARED:
        roll = Roll(lesson)
        present = [seat for seat in table.seats if not table.place(seat).absent]
        people = [one for seat in present for one in roll.at_seat(table.number, seat)]
    else:
        return []
    consents, turns = Consents(lesson), _turns(lesson, survey)
    asked = [one for one in people if may_be_asked(consents, one)]
    return [one for one in people if one not in turns or (one in asked and not turns[one])] if asked else []


def answers(lesson: Lesson) -> Iterator[Answer]:
    """An answer to every question of each survey that was sent and has not been erased.

    Someone who answered on two devices, before the teacher joined them, counts with their first answers.
    """
    study, seen = study_of(lesson), set()
    written = {(at.who, a.survey, a.participant, a.question): a.text for at, a in lesson.noted(AnswerTyped)}
    for stamp, sent in lesson.noted(SurveySent):
        participant = subject(lesson, stamp, sent.participant)
        if study and sent.text and (sent.survey, participant) not in seen:
            seen.add((sent.survey, participant))
            chosen = json.loads(sent.text)
            for question in study.survey(sent.survey):
                value = chosen.get(question.id) or written.get((stamp.who, sent.survey, sent.participant, question.id))
                yield Answer(stamp, sent.survey, participant, question, value or None)


def _turns(lesson: Lesson, survey: str) -> dict[Participant, bool]:
    """Who has had a turn, and whether the answers are kept."""
    sent = [
        (bool(one.text), subject(lesson, at, one.participant))
        for at, one in lesson.noted(SurveySent)
        if one.survey == survey
    ]
    return {participant: kept for kept, participant in sorted(sent)}


@request("survey", Role.STUDENT, Role.TABLE)
def _send(draft: Draft, holder: Holder, message: Message) -> None:
    study, survey, given = study_of(draft.lesson), message.get("survey"), message.get("answers", {})
    if study is None or survey not in MOMENTS or survey != open_survey(draft.lesson):
        raise Refused("study.survey_closed")
    people = [str(one) for one in awaited(draft.lesson, holder, survey)]
    participant = message.get("participant", people[0] if people else None)
    if participant not in people:
        raise Refused("study.survey_sent")
    questions = {question.id: question for question in study.survey(survey)}
    if not isinstance(given, dict) or not given.keys() <= questions.keys():
        raise Refused("study.bad_answer")
    values = {id: _checked(questions[id], value) for id, value in given.items()}
    if not may_be_asked(Consents(draft.lesson), Participant.parse(participant)):
        draft.add(SurveySent(survey, participant))
        return
    chosen = {id: value for id, value in values.items() if questions[id].kind != "text"}
    draft.add(SurveySent(survey, participant, text=json.dumps(chosen)))
    for id, value in values.items():
        if id not in chosen and value:
            draft.add(AnswerTyped(survey, participant, id, text=str(value)))


def _checked(question: Question, value: object) -> int | str:
    if question.kind == "text":
        return typed(value, ANSWER_LENGTH)
    if question.kind == "scale" and type(value) is int and 1 <= value <= question.points:
        return value
    if question.kind == "choice" and isinstance(value, str) and value in question.choices:
        return value
    raise Refused("study.bad_answer")
