"""`storydec new` and `storydec rehearse`."""

import json

import pytest

from storydec.lesson import BOT, TIMER, Lessons, StepKind
from storydec.locations import user_folder


def test_bots_rehearse_a_whole_lesson_the_same_for_one_seed(storydec, any_db):
    def rehearsed(seed):
        printed = storydec("rehearse", "first-council", "--students", 13, "--seed", seed, "--db", any_db, "--json")
        return Lessons(any_db).get(json.loads(printed.stdout)["lesson"])

    one, again, other = rehearsed(1), rehearsed(1), rehearsed(2)

    assert one.rehearsal
    assert one.step is one.workshop.steps[-1]
    assert [len(play.game.state.seats) for play in one.plays if play.game.outcome] == [5, 4, 4]
    assert {played.stamp.who for play in one.plays for played in play.log} <= {BOT, TIMER}
    assert (
        [p.game.moves for p in one.plays] == [p.game.moves for p in again.plays] != [p.game.moves for p in other.plays]
    )


def test_a_new_lesson_waits_in_the_lobby_with_a_link_for_every_seat(storydec):
    made = json.loads(storydec("new", "first-council", "--students", 30, "--json").stdout)

    lesson = Lessons().get(made["lesson"])
    assert (lesson.step.kind, lesson.join_code) == (StepKind.LOBBY, made["join_code"])
    assert len({path for table in made["tables"] for path in [table["screen"], *table["seats"]]}) == 36


@pytest.mark.parametrize("command", ["new", "rehearse"])
@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["no-such-workshop", "--students", 5], "no-such-workshop"),
        (["first-council", "--students", 0], "1 to 3000 students"),
        (["first-council", "--students", 10**9], "1 to 3000 students"),
        (["first-council", "--students", 9, "--table-size", 7], "3 to 6"),
    ],
)
def test_bad_input_is_named_and_makes_no_database(storydec, command, arguments, says):
    result = storydec(command, *arguments, "--json")

    assert (result.exit_code, result.stdout) == (2, "")
    assert says in result.stderr
    assert not user_folder().exists()
