"""Consent to research. It decides what an export holds, and never who may play."""

from dataclasses import dataclass
from enum import StrEnum

from storydec.lesson.draft import Draft
from storydec.lesson.model import Holder, Lesson, Mode, Refused, Role
from storydec.lesson.records import Record
from storydec.lesson.requests import Message, request
from storydec.lesson.study.enrolling import study_of
from storydec.lesson.study.participants import Participant, Roll, subject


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


@dataclass(frozen=True)
class Erased(Record, kind="erased"):
    """In a study, this is a no that nobody can take back."""

    participant: str


class Consents:
    """The latest answers. A no from either the student or the teacher's record outweighs the other's yes."""

    def __init__(self, lesson: Lesson) -> None:
        study = study_of(lesson)
        self._given = study.consent.given if study else None
        self.own: dict[Participant, bool | None] = {}
        self.recorded: dict[Participant, bool | None] = {}
        self._declined_on: dict[Participant, Holder] = {}
        records: dict[str, bool | None] = {}
        for stamp, record in lesson.noted(ConsentGiven):
            if stamp.who.role is not Role.STUDENT:
                records[record.participant] = record.agrees
            elif self.may_answer(lesson, stamp.who, one := subject(lesson, stamp, ""), record.agrees):
                self.own[one] = record.agrees
                if record.agrees:
                    self._declined_on.pop(one, None)
                else:
                    self._declined_on.setdefault(one, stamp.who)
        for name, agrees in sorted(records.items(), key=lambda item: (None, True, False).index(item[1])):
            self.recorded[Participant.parse(name).known_as(lesson)] = agrees
        self.erased = {subject(lesson, stamp, one.participant) for stamp, one in lesson.noted(Erased) if study}
        self.recorded |= dict.fromkeys(self.erased, False)

    def may_answer(self, lesson: Lesson, device: Holder, participant: Participant, agrees: bool | None) -> bool:
        """A device that only picked a student cannot turn their no into a yes."""
        claim = lesson.claims.get(device.number)
        overrules = agrees and self._declined_on.get(participant, device) != device
        return not (overrules and claim and not claim.confirmed)

    def of(self, participant: Participant) -> Standing:
        own, recorded = self.own.get(participant), self.recorded.get(participant)
        if own is False or recorded is False:
            return Standing.DECLINED
        if self._given is None:
            return Standing.NOT_ASKED
        needs_own = self._given == "both" and participant.student > 0
        agreed = own and recorded if needs_own else own or recorded
        return Standing.AGREED if agreed else Standing.UNANSWERED

    def source(self, participant: Participant) -> str | None:
        """Where their yes is from."""
        own, recorded = self.own.get(participant), self.recorded.get(participant)
        return "both" if own and recorded else "device" if own else "recorded" if recorded else None


def answers_alone(lesson: Lesson, participant: Participant) -> bool:
    """Whether the study asks on devices only, and they have one: then nobody else can say yes for them."""
    study, student = study_of(lesson), lesson.students.get(participant.student)
    if not (study and study.consent.given == "device" and student and student.arrived):
        return False
    table = lesson.table_of(student.holder)
    return table is None or table.mode is Mode.OWN


def record_consent(draft: Draft, participants: list[Participant], agrees: bool | None) -> None:
    """The teacher's record: of paper forms, or of what students with no device of their own said."""
    recorded, known = Consents(draft.lesson).recorded, set(Roll(draft.lesson).everyone())
    for participant in participants:
        if participant not in known:
            raise Refused("study.no_such_participant", id=str(participant))
        if agrees and answers_alone(draft.lesson, participant):
            raise Refused("study.answers_alone")
        if recorded.get(participant) != agrees:
            # Of two participants who were joined, a no for either would stand.
            earlier = [Participant.parse(one.participant) for _, one in draft.lesson.noted(ConsentGiven)]
            for one in dict.fromkeys([participant, *earlier]):
                if one.known_as(draft.lesson) == participant:
                    draft.add(ConsentGiven(str(one), agrees))


@request("consent", Role.STUDENT)
def _consent(draft: Draft, holder: Holder, message: Message) -> None:
    study, agrees = study_of(draft.lesson), message.get("agrees")
    if study is None or study.consent.given == "paper":
        raise Refused("study.not_asked")
    if not isinstance(agrees, bool):
        raise Refused("study.bad_answer")
    student = Participant(draft.lesson.person(holder.number))
    if not Consents(draft.lesson).may_answer(draft.lesson, holder, student, agrees):
        raise Refused("study.declined_elsewhere")
    draft.add(ConsentGiven(str(student), agrees))
