import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import psutil
import pytest

from storydec.lesson import PROJECTOR, Holder, Lessons, Role
from storydec.lesson.sample import sample_lesson
from storydec.workshops.loading import built_in_source
from tests.scenes import TABLE, student, words_of
from tests.serving import Server
from tests.short_term import DOCTOR, MOVES, short_term


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("reviews")) as server:
        yield server


@pytest.fixture
def lessons(server):
    lessons = Lessons(server.db)
    yield lessons
    lessons.close()


def save(server, path, answers):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    return server.request("POST", path, headers=form, body=urlencode(answers))


def test_thirty_students_opening_their_reviews_at_once_start_no_kernel(server, lessons):
    lesson, before = lessons.get(sample_lesson(lessons)), {kernel.pid for kernel in server.kernels()}
    paths = [f"{lesson.path(Holder(Role.STUDENT, n))}/review" for n in lesson.students]
    with ThreadPoolExecutor(30) as phones:
        pages = list(phones.map(server.get, paths))
    assert [page.status for page in pages] == [200] * 30
    assert len({page.text for page in pages}) == 30
    assert {kernel.pid for kernel in server.kernels()} <= before
    if hasattr(process := psutil.Process(server.pid), "memory_maps"):
        assert not any("pandas" in loaded.path for loaded in process.memory_maps())


def test_answers_go_into_the_saved_file_and_nowhere_else(server, lessons):
    lesson = short_term(lessons)
    path = f"{lesson.path(student(DOCTOR))}/review"
    first, *others = re.findall(r'<textarea[^>]* name="([^"]+)"', server.get(path).text)
    saved = save(server, path, {first: "Żałuję\r\ntego", "another": "unasked"})
    assert len(others) == 2
    assert saved.headers["Content-Disposition"] == "attachment; filename*=UTF-8''storydec-review-Doctor.html"
    assert "Żałuję\ntego" in saved.text
    assert not re.search(f"unasked|{lesson.links[student(DOCTOR)]}", saved.text)
    assert "Żałuję" not in server.get(path).text + server.log
    assert lessons.get(lesson.id).seq == lesson.seq
    assert save(server, path, {first: "x" * 2001}).status == 413


def test_who_may_read_which_review(server, lessons):
    lesson, unfinished = short_term(lessons), short_term(lessons, MOVES[:2])

    def read(holder, query="", lesson=lesson):
        page = server.get(f"{lesson.path(holder)}/review?{query}")
        return page.status, words_of(page.text)

    assert "score of 1¼" in read(student(DOCTOR), "seat=3")[1]
    assert "score of 2." in read(TABLE, "seat=3")[1]
    assert all("Choose the role" in read(TABLE, query)[1] for query in ("", "seat=0", "seat=9", "seat=x"))
    assert read(PROJECTOR)[0] == server.get(f"s/{lesson.id}/unknown/review").status == 404
    for holder in (student(1), TABLE):
        status, words = read(holder, "seat=1", unfinished)
        assert (status, "once your game is over" in words, "Bus" in words) == (409, True, False)


def test_the_teacher_alone_gets_guides(server, lessons):
    source = built_in_source("crisis-year").replace("A year of crises", "Our own year")
    lessons.shelf.put("workshop", "nasz rok", {"source": source})
    for path, title in [
        ("guide/unequal-start?lang=pl", "Nierówny start"),
        ("guide/nasz%20rok", "Our own year"),
        (f"guide?lesson={short_term(lessons).id}", "Short term"),
    ]:
        assert f"<h1>{title}</h1>" in server.get(path, teacher=True).text
        assert server.get(path).status == 403
    for path in ("guide", "guide/unknown", "guide/workshops%2Fcrisis-year.yaml"):
        assert server.get(path, teacher=True).status == 404
