"""Lessons set up for looking at their screens, and the steps that other set-ups share."""

import html
import random
import re

from storydec import bots
from storydec.lesson import GUEST, Holder, Role, Step, StepKind, Workshop, attendance, joining, new_lesson, steps
from storydec.lesson.dealing import Dealt
from storydec.lesson.playing import make_move

LOBBY, TALK, PRACTICE, PLAY, DEBRIEF = range(5)
TABLE = Holder(Role.TABLE, 1)


def workshop(deck=(), picture="goal"):
    lines = [
        {"en": "You are the council of a town.", "pl": "Jesteście radą miasta."},
        {"en": "Each card that you buy changes its prestige.", "pl": "Każda kupiona karta zmienia jego prestiż."},
    ]
    titled = {"title": {"en": "First council", "pl": "Pierwsza rada"}, "say": {"en": "For the teacher alone"}}
    return Workshop(
        title={"en": "Council"},
        steps=[
            Step(kind=StepKind.LOBBY, show=lines[:1], **titled),
            Step(kind=StepKind.TALK, minutes=2, show=lines, picture=picture, **titled),
            Step(kind=StepKind.PRACTICE, minutes=3, switches={"max_rounds": 1}, **titled),
            Step(kind=StepKind.PLAY, minutes=20, show=lines[1:], deck=list(deck), **titled),
            Step(kind=StepKind.DEBRIEF, minutes=10, **titled),
        ],
    )


def student(number):
    return Holder(Role.STUDENT, number)


def students_arrive(draft, count):
    for number in range(1, count + 1):
        joining.admit(draft, GUEST)
        joining.arrive(draft, number)


def deal_by_hand(draft, table, id, board, cast, deck, rules):
    """The table's first game, with nothing shuffled. `board` and `deck` are ids."""
    ids, means = [one.id for one in cast], [list(one.tokens) for one in cast]
    draft.add(Dealt(table, id, 1, board, ids, means, deck, rules.switches()))


def words_of(page):
    """What a reader sees."""
    bare = re.sub(r"<(style|script)\b.*?</\1>", "", str(page), flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", bare)).split())


def a_class(lessons, students=3, *, step=PLAY, deck=(), picture="goal", seed=1, **options):
    """Everyone has arrived: student n sits in seat n of the first table."""
    lesson = new_lesson(lessons, workshop(deck, picture), students, seed=seed, **options)

    def arrive(draft):
        students_arrive(draft, students)
        if step:
            steps.go_to_step(draft, step)

    lessons.change(lesson.id, arrive)
    return lessons.get(lesson.id)


def move(lessons, lesson, *moves, table=1):
    for one in moves:
        lessons.change(lesson.id, make_move, table, one)
    return lessons.get(lesson.id)


def moments(lessons, lesson, table=1):
    """The lesson before each move of a game that bots play, and at its end."""
    chance = random.Random(lesson.seed + table)
    while True:
        yield lesson
        game = lesson.table(table).play.game
        if game.outcome:
            return
        seat = chance.choice(game.waiting_for)
        style = bots.STYLES[seat % len(bots.STYLES)]
        lesson = move(lessons, lesson, bots.choose(game.view(seat), style, chance), table=table)


def all_counted_in(draft, change, *args):
    """The teacher keeps the seats of the students who have no browser in this test."""
    attendance.count_in(draft)
    change(draft, *args)


def play_until(draft, table, reached):
    """Bots play until `reached(view)`, and give True, or until the game is over."""
    chance = random.Random(table)
    while not (game := draft.lesson.table(table).play.game).outcome:
        if reached(game.view()):
            return True
        seat = game.waiting_for[0]
        make_move(draft, table, bots.choose(game.view(seat), bots.STYLES[seat % len(bots.STYLES)], chance))
    return False
