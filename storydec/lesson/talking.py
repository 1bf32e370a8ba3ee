"""Words in a lesson: names, the teacher's messages and table chat."""

from dataclasses import dataclass

from storydec.lesson.draft import Draft, typed
from storydec.lesson.model import Lesson, Refused, Stamp
from storydec.lesson.records import Record

NAME_LENGTH, CITY_LENGTH, MESSAGE_LENGTH = 60, 60, 300
CHAT_LINES = 20
"""So many of a table's latest lines are on its screens."""


@dataclass(frozen=True)
class LessonNamed(Record, kind="name"):
    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        return lesson._replace(name=self.text)


@dataclass(frozen=True)
class CityNamed(Record, kind="city"):
    table: int

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        return lesson.with_table(lesson.table(self.table)._replace(city=self.text))


@dataclass(frozen=True)
class MessageSent(Record, kind="message"):
    """From the teacher, to a table or with 0 to the class. An empty one takes the last one down."""

    table: int

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        messages = {**lesson.messages, self.table: self.text} if self.table else {0: self.text}
        return lesson._replace(messages={table: text for table, text in messages.items() if text})


@dataclass(frozen=True)
class ChatAllowed(Record, kind="chat_allowed"):
    allowed: bool

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        return lesson._replace(chat=self.allowed)


@dataclass(frozen=True)
class Said(Record, kind="chat"):
    """`game` and `decision` are those open at the table, if any."""

    table: int
    seat: int
    game: str
    decision: int

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        table = lesson.table(self.table)
        if not self.text:
            return lesson
        return lesson.with_table(table._replace(chat=(*table.chat, (stamp, self.seat, self.text))[-CHAT_LINES:]))


def name_lesson(draft: Draft, name: str) -> None:
    if (text := typed(name, NAME_LENGTH)) != draft.lesson.name:
        draft.add(LessonNamed(text=text))


def name_city(draft: Draft, table: int, name: object) -> None:
    draft.add(CityNamed(table, text=typed(name, CITY_LENGTH)))


def send_message(draft: Draft, text: str, table: int = 0) -> None:
    draft.add(MessageSent(table and draft.lesson.table(table).number, text=typed(text, MESSAGE_LENGTH)))


def allow_chat(draft: Draft, allowed: bool = True) -> None:
    if draft.lesson.chat != allowed:
        draft.add(ChatAllowed(allowed))


def say(draft: Draft, table: int, seat: int, words: object) -> None:
    if not draft.lesson.chat_at(table):
        raise Refused("lesson.no_chat")
    text, play = typed(words, MESSAGE_LENGTH), draft.lesson.table(table).play
    if not text:
        raise Refused("lesson.empty_text")
    draft.add(Said(table, seat, play.id if play else "", play.decision if play else 0, text=text))
