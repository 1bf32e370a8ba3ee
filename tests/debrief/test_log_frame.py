import storydec
from storydec import Vote
from storydec.lesson import steps
from tests.worked_game import AUCTION, CALM, STORMY, game, lesson_of


def test_the_log_tells_who_paid_what_and_where_the_markers_went(drill_pack):
    log = storydec.decision_log(game(drill_pack, STORMY), "pl")
    bought = log[log.action == "bought"]
    assert bought[["round", "seat", "card", "euro", "time", "justice"]].values.tolist()[:3] == [
        [1, 1, "economy-1", 4, 2, 3],
        [1, 3, "education-free-1", 1, 2, 3],
        [1, 4, "justice-6", 5, 4, 6],
    ]
    assert log[log.action == "proposal_decided"].accepted.tolist() == [True, False, False, True, True, False]
    assert "Wygrywa" in log.entry.iloc[-1]
    assert log.played_by_bots.isna().all()


def test_a_secret_vote_is_not_in_it_and_an_empty_log_has_the_same_types(drill_pack):
    empty = storydec.decision_log(game(drill_pack, [Vote(1, 2)]))
    assert empty.empty
    assert empty.dtypes.equals(storydec.decision_log(game(drill_pack, STORMY)).dtypes)


def test_a_lessons_log_has_every_table_and_marks_what_a_replay_inherited(lessons, drill_pack):
    lesson = lesson_of(lessons, drill_pack, STORMY, CALM)
    lessons.change(lesson.id, steps.play_on_from, "game1", len(AUCTION))
    log = storydec.decision_log(storydec.open_lesson(lesson.id, lessons.database.name))
    assert log.groupby(["game", "table"]).inherited.mean().to_dict() == {(1, 1): 0, (1, 2): 0, (2, 1): 1, (2, 2): 1}
    assert log.played_by_bots.eq(False).all()
