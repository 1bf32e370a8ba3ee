"""CPU time to render a seat's screen after a move, and the bytes that change: `python -m benchmarks.rendering`.

Tables of five bots play side by side, each with its own deck. After every move, all seats of that table are rendered.
The peer is the same work with the caches emptied before each seat.
"""

import tempfile
import time
from pathlib import Path

from storydec.lesson import Lesson, Lessons
from storydec.render import caching, pieces, playing, screens
from tests.scenes import a_class, moments

TABLES = 12


def measure(updates: list[tuple[int, Lesson]], *, cached: bool) -> tuple[float, float]:
    shown: dict[int, dict[str, str]] = {}
    seconds = sent = renders = 0.0
    for table, lesson in updates:
        for student in lesson.at_table(table):
            for cache in () if cached else (caching.remembered, playing._tabletop, pieces.card_html, pieces.city_html):
                cache.cache_clear()
            start = time.process_time()
            regions = screens.regions(lesson, student.holder, "pl")
            seconds += time.process_time() - start
            before, shown[student.number] = shown.get(student.number, regions), regions
            sent += sum(len(html.encode()) for name, html in regions.items() if before.get(name) != html)
            renders += 1
    return 1000 * seconds / renders, sent / renders


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        lessons = Lessons(Path(folder) / "lessons.sqlite3")
        id = a_class(lessons, 5 * TABLES, table_size=5, same_deck=False).id
        updates = [(n, lesson) for n in range(1, TABLES + 1) for lesson in moments(lessons, lessons.get(id), n)]
        lessons.close()
    screens.regions(updates[0][1], updates[0][1].student(1).holder, "pl")
    ours, size = measure(updates, cached=True)
    plain, _ = measure(updates[::10], cached=False)
    print(f"{ours:.3f} ms of CPU and {size:.0f} changed bytes a seat a move, over {len(updates)} moves")
    print(f"{plain:.3f} ms with no caches: {plain / ours:.0f} times as long")


if __name__ == "__main__":
    main()
