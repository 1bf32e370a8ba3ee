import random
from dataclasses import fields

import pandas as pd
import pytest

from storydec import bots
from storydec.game import Skip, Vote
from storydec.lesson import TIMER, Holder, Role, hiding, playing, seating, steps
from storydec.lesson.activities.observing import add_observer
from storydec.research.tidy.frames import DTYPES, Frames, frames_of
from storydec.research.tidy.schema import SHEETS
from tests.studies import PROJECT, REASON, TITLE, StudyRoom, small_study, tokens


@pytest.fixture
def room(tmp_path, drill_pack):
    room = StudyRoom(tmp_path / "db", drill_pack, small_study(), class_number=7)
    room.everyone_agrees()
    return room


def rows(frame, *columns):
    return [[None if pd.isna(cell) else cell for cell in row] for row in frame[list(columns)].values.tolist()]


def test_frames_have_the_schemas_columns_and_types_even_when_empty(room):
    assert [field.name for field in fields(Frames)] == list(SHEETS)
    for frames in (frames_of([]), frames_of([room.play().lesson])):
        for name, sheet in SHEETS.items():
            assert dict(frames[name].dtypes) == {column.name: DTYPES[column.type] for column in sheet.columns}
            assert not frames[name].duplicated(list(sheet.key)).any()


def test_a_whole_game(room):
    frames = frames_of([room.play().lesson])
    assert rows(frames.lessons, "study", "class_number", "seed", "participants") == [["small", 7, "1", 3]]
    assert rows(frames.tables, "condition", "status", "ended_by", "duration") == [["only", "finished", "rounds", 50]]
    assert rows(frames.seats, "participant", "start_euro", "paid", "score", "winner") == [
        ["p1", 4, 8, 0.75, False],
        ["p2", 4, 4, 1.25, True],
        ["p3", 4, 8, 1.0, False],
    ]
    assert rows(frames.votes[:4], "seat", "card", "affordable", "counted", "seconds") == [
        [1, "education-free-1", True, False, 0],
        [1, "freedom-6", False, True, 4],
        [2, "education-free-1", True, True, 4],
        [3, None, None, True, 4],
    ]
    assert list(frames.negotiations["outcome"]) == ["deal", "deal", "deal", "abandoned"]
    assert list(frames.proposals["outcome"]) == ["failed", "passed", "failed", "passed", "passed", "failed"]
    assert rows(frames.bids, "seat", "euro", "withdrew") == [[2, 1, False], [3, 2, False], [2, None, True]]
    assert rows(frames.prestige, "cause", "freedom")[:3] == [["start", 4], ["purchase", 7], ["event", 5]]
    second = frames.proposals.iloc[1]
    assert (second["seconds"], second["clock"]) == (20, 30)
    assert second["at"] == pd.Timestamp("2023-11-14 22:14:50", tz="UTC")


def test_typed_text_comes_only_on_request_and_never_once_hidden(room):
    room.play()
    plain, full = frames_of([room.lesson]), frames_of([room.lesson], typed_text=True)
    assert plain.proposals["title"].isna().all()
    assert rows(plain.responses.dropna(subset="reason"), "reason", "text") == [["too_costly", None], ["typed", None]]
    assert list(full.proposals["title"].dropna()) == [TITLE, PROJECT]
    assert list(full.responses["text"].dropna()) == [REASON]
    room.change(hiding.hide_text, room.lesson.texts[0].stamp.seq)
    assert list(frames_of([room.lesson], typed_text=True).proposals["title"].dropna()) == [PROJECT]


def test_an_undone_deal_is_marked_and_its_negotiation_is_open_again(room):
    room.start()
    room.first_vote()
    room.send(1, "propose", pay={"1": tokens(4, 4), "2": tokens(0, 1)})
    room.send(2, "accept")
    room.change(playing.undo, 1)
    frames = frames_of([room.lesson])
    assert rows(frames.negotiations, "kind", "outcome", "undone") == [
        ["funding", "open", False],
        ["event", "open", True],
    ]
    assert rows(frames.proposals, "outcome", "undone") == [["open", False]]
    assert (len(frames.prestige), frames.seats["paid"].sum()) == (1, 0)
    room.send(2, "reject")
    frames = frames_of([room.lesson])
    assert rows(frames.responses, "accepted", "undone") == [[True, True], [False, False]]
    assert rows(frames.proposals, "outcome", "against") == [["failed", 1]]


def test_each_move_says_who_really_made_it(room):
    room.start()
    room.send(1, "vote", slot=1)
    room.change(playing.make_move, 1, Vote(2, 1), who=TIMER)
    room.change(playing.make_move, 1, Vote(3, 1))
    room.send(Holder(Role.TABLE, 1), "withdraw", seat=1)
    frames = frames_of([room.lesson])
    assert rows(frames.moves, "actor", "participant") == [
        ["student", "p1"],
        ["timer", None],
        ["teacher", None],
        ["table", None],
    ]
    assert rows(frames.seats, "moves", "own_moves") == [[2, 2], [1, 0], [1, 0]]


def test_talk_is_tied_to_the_open_decision_and_negotiation(room):
    observer = Holder(Role.OBSERVER, 1)
    room.change(add_observer)
    room.send(observer, "watch", table=1)
    room.start()
    room.send(observer, "observe", pair="3>0", code="argument")
    room.first_vote()
    room.send(observer, "observe", pair="1>2", code="offer")
    room.send(2, "chat", text="Only for credit")
    room.funding()
    frames = frames_of([room.lesson])
    funding, decision = frames.negotiations["negotiation"][0], frames.moves.query("do == 'propose'")["decision"].iloc[0]
    assert rows(frames.observations, "seat", "to", "negotiation") == [[3, None, None], [1, 2, funding]]
    assert frames.observations["decision"][1] == decision
    assert rows(frames.messages, "negotiation", "decision", "words", "text") == [[funding, decision, 3, None]]


def test_a_fork_repeats_no_move_but_takes_over_the_open_proposal(room):
    room.play()
    room.change(steps.play_on_from, room.lesson.plays[0].id, 5)
    room.send(2, "accept")
    room.send(3, "accept")
    frames = frames_of([room.lesson])
    fork = frames.tables["game"][1]
    assert rows(frames.tables, "parent", "inherited")[1] == [frames.tables["game"][0], 5]
    assert (frames.moves["game"] == fork).sum() == 2
    assert rows(frames.proposals[frames.proposals["game"] == fork], "inherited", "outcome") == [[True, "passed"]]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_interruptions_the_rows_that_stand_are_the_game(room, seed):
    chance = random.Random(seed)
    room.change(steps.choose_rules, {"max_rounds": 5})
    room.start()

    def muddle(draft):
        while (play := draft.lesson.plays[0]).live:
            game, luck = play.game, chance.random()
            if luck < 0.12 and playing.undoable(play):
                playing.undo(draft, 1)
            elif luck < 0.2:
                seating.mark_absent(draft, 1, 3, not draft.lesson.table(1).place(3).absent)
            elif luck < 0.3 and game.state.phase == "event":
                playing.make_move(draft, 1, Skip())
            else:
                seat = chance.choice(game.waiting_for)
                playing.make_move(draft, 1, bots.choose(game.view(seat), "selfish", chance))

    room.change(muddle)
    frames, game = frames_of([room.lesson]), room.lesson.plays[0].game
    happened = [type(event).__name__ for event in game.events]
    proposals = frames.proposals.query("not undone")["outcome"]
    talks = frames.negotiations.query("not undone")["outcome"]
    assert frames.moves["undone"].any()
    assert len(frames.moves.query("not undone")) == len(game.moves)
    assert (len(proposals), (proposals == "lapsed").sum()) == (
        happened.count("Proposed"),
        happened.count("ProposalLapsed"),
    )
    assert (len(talks), (talks != "deal").sum()) == (happened.count("NegotiationOpened"), happened.count("NoDeal"))
    assert frames.auctions.query("not undone")["winner"].count() == happened.count("AuctionWon")
    assert tuple(frames.prestige.iloc[-1, -5:]) == game.state.prestige
    assert list(frames.seats["score"]) == [seat.score for seat in game.state.seats]
