"""One short game, worked out by hand, for checking every sentence and figure that is told of it.

                                      Baker  Doctor  Farmer   Freedom Education Environment Justice Economy
start                                  4/4    5/3     3/5        4        3          5         3       2
1  Doctor buys the bus, bidding 2      4/4    1/2     3/5        6        3          4         3       2
   the flood strikes                                             6        3          2         3       1
   Baker and Farmer pay 4 for it       2/4    1/2     2/4        6        3          4         3       1
   Farmer's park, at the second try    2/4    1/2     0/2        6        3          6         3       1
   income                              4/4    3/2     0/4
2  Baker and Doctor fund the school    0/2    1/0     0/4        6        6          6         3       1
   Farmer buys the market              0/2    1/0     0/2        6        6          6         3       2
credit                                  ¾     1¼       2
"""

from storydec.game import Area, Board, Card, Character, Kind, Pack, Rules, Tokens, read_move
from storydec.lesson import BOT, TIMER, Holder, Role, Step, StepKind, Workshop, new_lesson
from storydec.lesson.playing import make_move
from storydec.lesson.steps import StepBegan
from tests.scenes import deal_by_hand, students_arrive

BAKER, DOCTOR, FARMER = 1, 2, 3


def _card(id, kind, area, cost, effects, en, pl):
    return Card(id, kind, area, Tokens(*cost), effects, title={"en": en, "pl": pl})


PACK = Pack(
    "short-term",
    (
        _card("bus", Kind.INVESTMENT, Area.FREEDOM, (2, 1), (2, 0, -1, 0, 0), "Bus", "Autobus"),
        _card("square", Kind.FREE_CHOICE, Area.ENVIRONMENT, (0, 0), (0, 0, 0, 0, 0), "Square", "Rynek"),
        _card("flood", Kind.EVENT, None, (0, 0), (0, 0, -2, 0, -1), "Flood", "Powódź"),
        _card("school", Kind.INVESTMENT, Area.EDUCATION, (6, 4), (0, 3, 0, 0, 0), "School", "Szkoła"),
        _card("market", Kind.INVESTMENT, Area.ECONOMY, (0, 2), (0, 0, 0, 0, 1), "Market", "Targ"),
        _card("court", Kind.INVESTMENT, Area.JUSTICE, (1, 1), (0, 0, 0, 1, 0), "Courthouse", "Sąd"),
        _card("zoo", Kind.INVESTMENT, Area.EDUCATION, (1, 1), (0, 1, 0, 0, 0), "Aquarium", "Akwarium"),
    ),
    (
        Character("baker", Tokens(4, 4), {"en": "Baker", "pl": "Piekarz"}),
        Character("doctor", Tokens(5, 3), {"en": "Doctor", "pl": "Lekarka"}),
        Character("farmer", Tokens(3, 5), {"en": "Farmer", "pl": "Rolniczka"}),
    ),
    (Board("town", 12, (4, 3, 5, 3, 2), {"en": "Millbrook", "pl": "Młynów"}),),
)
RULES = Rules(max_rounds=2, max_proposals=2, repair_price=2)
_PARK = {"do": "propose", "title": "Pocket park", "effects": {"environment": 2}}
MOVES = [
    (BAKER, {"do": "vote", "slot": 1}),
    (DOCTOR, {"do": "vote", "slot": 1}),
    (FARMER, {"do": "vote", "slot": 2}),
    (BAKER, {"do": "bid", "euro": 1}),
    (DOCTOR, {"do": "bid", "euro": 2}),
    (BAKER, {"do": "withdraw"}),
    (FARMER, {"do": "propose", "title": "Sandbags", "pay": {"1": {"euro": 2}, "3": {"euro": 1, "time": 1}}}),
    (BAKER, {"do": "accept"}),
    (DOCTOR, {"do": "accept"}, TIMER),
    (FARMER, {**_PARK, "pay": {"3": {"euro": 1, "time": 1}}}),
    (DOCTOR, {"do": "reject", "reason": "too_cheap"}),
    (BAKER, {"do": "accept"}),
    (FARMER, {**_PARK, "pay": {"3": {"euro": 2, "time": 2}}}),
    (BAKER, {"do": "accept"}),
    (DOCTOR, {"do": "accept"}),
    (BAKER, {"do": "income", "euro": 2}),
    (DOCTOR, {"do": "income", "euro": 2}),
    (FARMER, {"do": "income", "time": 2}),
    (BAKER, {"do": "vote", "slot": 1}),
    (DOCTOR, {"do": "pass"}, BOT),
    (FARMER, {"do": "vote", "slot": 2}),
    (
        BAKER,
        {
            "do": "propose",
            "pay": {"1": {"euro": 4, "time": 2}, "2": {"euro": 2, "time": 2}},
            "credit": {"1": 0.75, "2": 0.25},
        },
    ),
    (DOCTOR, {"do": "accept"}),
]
SECOND_ROUND = 18
"""So many moves come before it."""


def short_term(lessons, moves=MOVES, rules=RULES):
    """A class of three that has made these moves. Student n sits in seat n, and moves unless another hand is named."""
    plan = Workshop(title={"en": "Short term"}, steps=[Step(kind=StepKind.LOBBY), Step(kind=StepKind.PLAY)])
    lesson = new_lesson(lessons, plan, 3, pack=PACK, seed=1)

    def play(draft):
        students_arrive(draft, 3)
        draft.add(StepBegan(1))
        deal_by_hand(draft, 1, "first", "town", PACK.characters, [card.id for card in PACK.cards], rules)
        for seat, move, *hand in moves:
            make_move(draft, 1, read_move({**move, "seat": seat}), who=hand[0] if hand else Holder(Role.STUDENT, seat))

    lessons.change(lesson.id, play)
    return lessons.get(lesson.id)
