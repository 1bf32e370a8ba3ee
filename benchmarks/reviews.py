"""Thirty students open their reviews at once: `python -m benchmarks.reviews`.

The peer, on the same server in the same run, is the same thirty opening their seats' light pages.
"""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory

import psutil

from storydec.lesson import Lessons
from storydec.lesson.sample import sample_lesson
from tests.serving import Server

RUNS = 5


def all_at_once(server: Server, paths: list[str]) -> tuple[float, int]:
    """Seconds until the last page has come, and the size of the largest."""
    with ThreadPoolExecutor(len(paths)) as phones:
        began = time.perf_counter()
        pages = list(phones.map(server.get, paths))
        took = time.perf_counter() - began
    assert all(page.status == 200 for page in pages)
    return took, max(len(page.body) for page in pages)


def main() -> int:
    with TemporaryDirectory() as home, Server(home) as server:
        lessons = Lessons(server.db)
        lesson = lessons.get(sample_lesson(lessons))
        lessons.close()
        seats = [lesson.path(student.holder) for student in lesson.students.values()]
        kernels, memory = {kernel.pid for kernel in server.kernels()}, psutil.Process(server.pid).memory_info().rss
        runs = [(all_at_once(server, seats), all_at_once(server, [f"{s}/review" for s in seats])) for _ in range(RUNS)]
        started = {kernel.pid for kernel in server.kernels()} - kernels
        grown = psutil.Process(server.pid).memory_info().rss - memory
    peer, own = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
    print(f"{len(seats)} reviews at once: {runs[0][1][0]:.2f} s the first time, median of {RUNS} {own:.2f} s")
    print(f"{len(seats)} seat pages at once: median {peer:.2f} s; reviews take {own / peer:.1f} times that")
    print(f"Largest review: {runs[0][1][1] / 1000:.0f} kB. The server grew by {grown / 1e6:.0f} MB")
    print(f"Kernels started: {len(started)} (target 0)")
    return 1 if started else 0


if __name__ == "__main__":
    sys.exit(main())
