"""The teacher's answers to the three questions that the game's authors ask."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from storydec.lesson.draft import Draft, typed
from storydec.lesson.model import Lesson, Refused
from storydec.lesson.records import Record

QUESTIONS = {
    "ending": ("early", "right", "late"),
    "balance": ("cheap", "fair", "dear"),
    "cards": ("enough", "more"),
}
"""Each question's verdicts."""
LONGEST_NOTE = 2_000


class Answer(NamedTuple):
    verdict: str = ""
    note: str = ""


@dataclass(frozen=True)
class FeedbackNoted(Record, kind="feedback"):
    question: str
    verdict: str


def feedback_of(lesson: Lesson) -> dict[str, Answer]:
    """The latest answer to each question."""
    noted = {record.question: Answer(record.verdict, record.text) for _, record in lesson.noted(FeedbackNoted)}
    return {question: noted.get(question, Answer()) for question in QUESTIONS}


def note_feedback(draft: Draft, answers: Mapping[str, Answer]) -> None:
    before = feedback_of(draft.lesson)
    for question, (verdict, note) in answers.items():
        if question not in QUESTIONS or verdict not in ("", *QUESTIONS[question]):
            raise Refused("feedback.unknown")
        note = typed(note, LONGEST_NOTE)
        if (verdict, note) != before[question]:
            draft.add(FeedbackNoted(question, verdict, text=note))
