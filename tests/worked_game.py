"""Two short games with one deck, worked out by hand. The comments give purses as Euro/Time, and the five markers."""

from storydec.game import (
    Abandon,
    Accept,
    Bid,
    Game,
    Income,
    Pass,
    Propose,
    Reject,
    Rules,
    Setup,
    Tokens,
    Vote,
    Withdraw,
)
from storydec.lesson import Step, StepKind, Workshop, new_lesson, steps
from storydec.lesson.playing import make_move
from tests.scenes import deal_by_hand, students_arrive

A, B, C, D = 1, 2, 3, 4
RULES = Rules(max_rounds=2)
DECK = [
    *("economy-1", "education-free-1", "justice-6", "event-1", "environment-2"),
    *("freedom-6", "economy-free-1", "justice-2", "education-2", "economy-2"),
]
PLAY, DEBRIEF, CLOSE = 1, 2, 3


def votes(*slots):
    return [Vote(seat, slot) if slot else Pass(seat) for seat, slot in enumerate(slots, 1)]


def yes(*seats):
    return [Accept(seat) for seat in seats]


def school(time, **credit):
    credit = {{"c": C, "d": D}[name]: share for name, share in credit.items()}
    return Propose(C, pay={C: Tokens(1, time)}, effects={"education": 2}, credit=credit, title="Night school")


INCOME = [Income(seat, 1, 1) for seat in (A, B, C, D)]

# A 5/3, B 4/4, C 3/5, D 5/3. Markers 4 3 4 3 3.
AUCTION = [*votes(1, 1, 2, 3), Bid(A), Bid(B, 1, 0), Bid(A, 2, 1), Withdraw(B)]  # A pays 2/1 + 2/1: 1/1. 3 3 4 3 5
CRISIS = [Propose(B, pay={B: Tokens(2, 2)}), *yes(A, C, D)]  # The crisis leaves 1 2 4 3 5. B 2/2.
SCHOOL = [
    *(school(1), Accept(A), Reject(B), Reject(D)),
    *(school(2), *yes(A, B), Reject(D, "want_credit")),
    *(school(2, c=0.75, d=0.25), *yes(A, B, D)),  # C 2/3. 1 4 4 3 5
]
COURT = [Propose(D, pay={A: Tokens(1, 0), C: Tokens(0, 1), D: Tokens(4, 3)}), *yes(A, C)]  # 1 3 5 6 5
SECOND_ROUND = [
    *INCOME,  # A 1/2, B 3/3, C 3/3, D 2/1.
    *(*votes(1, 3, 2, 2), Withdraw(C), Abandon(D)),  # Nobody can afford freedom-6. A buys alone: 0/0. 1 3 6 6 5
    Propose(B, pay={B: Tokens(1, 1)}, effects={"economy": 2}, title="Market hall"),
    *(Accept(A), Reject(C, "helps_leader"), Accept(D), Abandon(B)),
]
STORMY = [*AUCTION, *CRISIS, *SCHOOL, *COURT, *SECOND_ROUND]
"""Ends on 1 3 6 6 5, with scores of 2, 0, ¾ and 1¼."""

CALM = [
    *votes(1, 0, 0, 0),  # A 3/2. 3 3 4 3 5, and after the crisis 1 2 4 3 5
    *(Propose(A, pay=dict.fromkeys((A, B, C, D), Tokens(1, 0))), *yes(B, C, D)),
    *INCOME,
    *votes(0, 1, 0, 0),
]
"""Ends on 1 2 5 3 5, with scores of 1, 1, 0 and 0. B has more tokens left, but the tie is shared."""


def game(pack, moves, rules=RULES, deck=DECK):
    return Game(Setup(pack.board("basic"), pack.characters[:4], tuple(map(pack.card, deck)), rules), moves)


def lesson_of(lessons, pack, *tables, minutes=13, **options):
    """A class in its play step, whose tables have made these moves. Student n sits in seat n of the first."""
    kinds = (StepKind.LOBBY, StepKind.PLAY, StepKind.DEBRIEF, StepKind.CLOSE)
    plan = [Step(kind=kind, minutes=minutes * (kind is StepKind.DEBRIEF)) for kind in kinds]
    workshop = Workshop(title={"en": "Worked"}, rules="printed", switches={"max_rounds": 2}, steps=plan)
    lesson = new_lesson(lessons, workshop, 4 * len(tables), table_size=4, pack=pack, seed=1, **options)

    def play(draft):
        if "mode" not in options:
            students_arrive(draft, 4 * len(tables))
        draft.add(steps.StepBegan(PLAY))
        for table, moves in enumerate(tables, 1):
            deal_by_hand(draft, table, f"game{table}", "basic", pack.characters[:4], DECK, RULES)
            for move in moves:
                make_move(draft, table, move)

    lessons.change(lesson.id, play)
    return lessons.get(lesson.id)
