"""The debrief of six tables beside a stock Voilà page with one button, in the same run.

    python -m benchmarks.debrief [--repeats 5]

It opens on a poll, which has no chart, so it is also timed opening straight on the prestige lines. A slide is turned
when the teacher's page has drawn the next one's words and chart, with the projector open and following.
Opening is timed twice: under Playwright, and in a plain browser, since Playwright's inspector slows plotly.js down.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.notebooks import Row, come_to_rest, compare, one_button, seconds_to_open
from benchmarks.plain_browser import PlainBrowser
from storydec.lesson import PROJECTOR, Lessons, new_lesson, rehearsing
from storydec.lesson.activities.showing import show_slide
from storydec.workshops.loading import load_workshop
from tests import browsing
from tests.serving import Server

OPENING, TURNING = 1.2, 0.1
"""At most so many times the stock page."""
TURN = (Path(__file__).parent / "turn_slide.js").read_text(encoding="utf-8")


def six_tables(lessons: Lessons, slide: str = "heard") -> str:
    lesson = new_lesson(lessons, load_workshop("first-council"), 30, table_size=5, links=True, rehearsal=True, seed=1)
    lessons.change(lesson.id, rehearsing.rehearse)
    lessons.change(lesson.id, show_slide, slide, 1)
    return lesson.id


ROWS = [
    Row("The debrief", OPENING, lambda lessons: f"debrief.ipynb?lesson={six_tables(lessons)}", ".slide-question"),
    Row(
        "The debrief, on its prestige lines",
        OPENING,
        lambda lessons: f"debrief.ipynb?lesson={six_tables(lessons, 'prestige')}",
        ".chart .scatterlayer .trace",
    ),
]


def turn_slides(repeats: int) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        one_button(Path(scratch)) as button,
        Server(Path(scratch) / "home") as server,
        browsing.Browser() as browser,
    ):
        lessons, stock, turns = Lessons(server.db), [], []
        for _ in range(repeats):
            stock.append(seconds_to_open(browser, button, ".jupyter-button"))
            lesson = lessons.get(six_tables(lessons))
            browser.visit(server, lesson.path(PROJECTOR), size=browsing.PROJECTOR)
            page = browser.notebook(server, "debrief", lesson=lesson.id, lang="en")
            while page.get_by_role("button", name="Next").is_enabled():
                come_to_rest()
                turns.append(page.evaluate(TURN) / 1000)
                time.sleep(0.3)
            browser.close_pages()
        lessons.close()
    peer = statistics.median(stock)
    print(f"\nStock Voilà, one button: {peer:.2f} s. The next slide, over {len(turns)} turns (target {TURNING}×):")
    for name, seconds in (("median", statistics.median(turns)), ("slowest", max(turns))):
        print(f"  {name} {seconds:.2f} s, {seconds / peer:.3f}×{'' if seconds / peer < TURNING else ' (missed)'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time the debrief beside a stock Voilà page.")
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    compare(ROWS, repeats)
    print("\nThe same with no inspector attached:")
    compare(ROWS, repeats, PlainBrowser)
    turn_slides(repeats)
