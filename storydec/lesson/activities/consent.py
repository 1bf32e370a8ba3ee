"""Consent to research. It decides what an export holds, and never who may play."""

from dataclasses import dataclass
from enum import StrEnum

from storydec.lesson.draft import Draft
from storydec.lesson.model import Holder, Lesson, Refused, Role
from storydec.lesson.records import Record
from storydec.lesson.requests import Message, request
from storydec.lesson.study.enrolling import study_of
from storydec.lesson.study.participants import Participant, Roll


class Standing(StrEnum):
    AGREED = "agreed"
    DECLINED = "declined"
    UNANSWERED = "unanswered"
    NOT_ASKED = "not_asked"
    """The lesson is in no study."""

    @property
    def shares(self) -> bool:
        return self in (Standing.AGREED, Standing.NOT_ASKED)


@dataclass(frozen=True)
class ConsentGiven(Record, kind="consent"):
    """A student's own answer, or one that the teacher recorded. None takes a recorded one back."""

    participant: str
    agrees: bool | None


class Consents:
    """The latest answers. A no from either the student or the teacher's record outweighs the other's yes."""

    def __init__(self, lesson: Lesson) -> None:
        study = study_of(lesson)
        self._given = study.consent.given if study else None
        self.own: dict[Participant, bool | None] = {}
        self.recorded: dict[Participant, bool | None] = {}
        for stamp, record in lesson.noted(ConsentGiven):
            answers = self.own if stamp.who.role is Role.STUDENT else self.recorded
            answers[Participant.parse(record.participant)] = record.agrees

    def of(self, participant: Participant) -> Standing:
        own, recorded = self.own.get(participant), self.recorded.get(participant)
        if own is False or recorded is False:
            return Standing.DECLINED
        if self._given is None:
            return Standing.NOT_ASKED
        needs_own = self._given == "both" and participant.student > 0
        agreed = own and recorded if needs_own else own or recorded
        return Standing.AGREED if agreed else Standing.UNANSWERED


def record_consent(draft: Draft, participants: list[Participant], agrees: bool | None) -> None:
    """The teacher's record: of paper forms, or of what students with no device of their own said."""
    recorded, known = Consents(draft.lesson).recorded, set(Roll(draft.lesson).everyone())
    for participant in participants:
        if participant not in known:
            raise Refused("study.no_such_participant", id=str(participant))
        if recorded.get(participant) != agrees:
            draft.add(ConsentGiven(str(participant), agrees))


@request("consent", Role.STUDENT)
def _consent(draft: Draft, holder: Holder, message: Message) -> None:
    study, agrees = study_of(draft.lesson), message.get("agrees")
    if study is None or study.consent.given == "paper":
        raise Refused("study.not_asked")
    if not isinstance(agrees, bool):
        raise Refused("study.bad_answer")
    draft.add(ConsentGiven(str(Participant(holder.number)), agrees))
