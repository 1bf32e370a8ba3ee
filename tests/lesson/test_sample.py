from storydec.debrief.slides import slides
from storydec.lesson import BOT, TIMER, Lessons
from storydec.lesson.sample import sample_lesson


def test_the_sample_is_six_tables_of_bots_with_much_to_talk_about(lessons):
    lesson = lessons.get(sample_lesson(lessons))
    assert lesson.rehearsal
    assert [play.table for play in lesson.plays if play.game.outcome] == [1, 2, 3, 4, 5, 6]
    assert {move.stamp.who for play in lesson.plays for move in play.log} <= {BOT, TIMER}
    assert {typed.kind for typed in lesson.texts} == {"move", "headline", "ending"}
    assert all(typed.text.endswith("(example)") for typed in lesson.texts)
    shown = slides(lesson, "en")
    assert {"heard", "fair", "rule", "prestige", "burdens"} <= {slide.key for slide in shown if slide.plot}
    assert sum(slide.weight > 0 for slide in shown) >= 3


def test_each_teacher_has_one_sample_in_their_language_with_links_of_its_own(lessons):
    first, second = (Lessons(lessons.database.name, owner=owner) for owner in ("first", "second"))
    id = sample_lesson(first, "en")
    links = first.get(id).links
    assert sample_lesson(first) == sample_lesson(first, "en") == id
    assert first.get(id).links == links

    assert sample_lesson(first, "pl") == id
    assert [listing.id for listing in first.listed()] == [id]
    assert all(typed.text.endswith("(przykład)") for typed in first.get(id).texts)

    other = second.get(sample_lesson(second))
    assert other.id != id
    assert set(other.links.values()).isdisjoint(first.get(id).links.values())
    assert not other.codes
    first.close()
    second.close()


def test_the_samples_debrief_has_no_clock_to_run_out(lessons):
    assert lessons.get(sample_lesson(lessons)).step_ends is None
