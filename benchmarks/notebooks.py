"""How long our notebooks take to open, beside a stock Voilà page with one button, in the same run.

    python -m benchmarks.notebooks [--repeats 5]

Each load is in a new browser profile with an empty cache, from a quiet machine, and the pages take turns. Ours are
timed twice. "Warm" is the usual case: the teacher comes from the home page, and the server's spare kernel is ready.
"Cold" is the first request to a server that has only just started.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from storydec.lesson import Lessons, new_table_lesson, rehearsing
from storydec.server.kernels import WARM_UP_DELAY
from tests.browsing import HOST, Browser
from tests.jupyter import stock_voila, write_notebook
from tests.serving import Server, wait_until


class Row(NamedTuple):
    name: str
    target: float
    """At most so many times the stock page."""
    prepare: Callable[[Lessons], str]
    """Stores what the page needs, and gives its notebook and query."""
    ready: str
    """A selector for the last thing that the page draws."""


def game_in_play(lessons: Lessons) -> str:
    return f"table.ipynb?lesson={new_table_lesson(lessons, ['', '', '', ''], seed=1).id}"


def finished_game(lessons: Lessons) -> str:
    lesson = new_table_lesson(lessons, ["cooperative", "selfish", "champion", "cooperative"], seed=1)
    lessons.change(lesson.id, rehearsing.rehearse)
    return f"table.ipynb?lesson={lesson.id}"


ROWS = [
    Row("The table's set-up form", 1.2, lambda _: "table.ipynb", ".go .jupyter-button"),
    Row("The table, in a game", 1.2, game_in_play, "[data-region=action] button"),
    Row("The end chart", 1.5, finished_game, ".chart .scatterlayer .trace"),
]


def one_button(folder: Path) -> AbstractContextManager[str]:
    """Serves the stock page, and yields its URL."""
    write_notebook(folder / "button.ipynb", "import ipywidgets\nipywidgets.Button(description='Go')")
    return stock_voila(folder / "button.ipynb")


def come_to_rest() -> None:
    """Wait until no server, kernel or browser of ours has worked for a second."""

    def worked() -> float:
        total = 0.0
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:2])
        return total

    def rests() -> bool:
        before = worked()
        time.sleep(1)
        return 0 <= worked() - before < 0.08

    wait_until(rests, "the processes to rest")


def seconds_to_open(browser: Browser, url: str, ready: str) -> float:
    page = browser.device()
    come_to_rest()
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    shown = f"document.querySelector({json.dumps(ready)})?.getClientRects().length"
    page.wait_for_function(f"() => {shown} && document.body.dataset.state !== 'loading'", polling=20)
    seconds = time.perf_counter() - start
    print(f"{seconds:.2f} s {url.partition('?')[0]}", file=sys.stderr)
    page.goto("about:blank")
    page.context.close()
    return seconds


def compare(rows: Sequence[Row], repeats: int, kind: type = Browser) -> None:
    with tempfile.TemporaryDirectory() as scratch, one_button(Path(scratch)) as button, kind() as browser:
        server = Server(Path(scratch) / "home")
        paths = {row: row.prepare(Lessons(server.db)) for row in rows}
        stock: list[float] = []
        times: dict[Row, list[tuple[float, float]]] = {row: [] for row in rows}
        for _ in range(repeats):
            for row in rows:
                stock.append(seconds_to_open(browser, button, ".jupyter-button"))
                with server:
                    joint = "&" if "?" in paths[row] else "?"
                    url = f"http://{HOST}:{server.port}/voila/render/{paths[row]}{joint}key={server.key}"
                    cold = seconds_to_open(browser, url, row.ready)
                    time.sleep(WARM_UP_DELAY)
                    times[row].append((cold, seconds_to_open(browser, url, row.ready)))
    peer = statistics.median(stock)
    print(f"Stock Voilà, one button: {peer:.2f} s (median of {len(stock)}; {min(stock):.2f} to {max(stock):.2f})\n")
    print("| Page | Warm | Cold | Target |\n|---|---|---|---|")
    for row in rows:
        cold, warm = map(statistics.median, zip(*times[row], strict=True))
        cells = [f"{s:.2f} s, {s / peer:.2f}×{'' if s / peer <= row.target else ' (missed)'}" for s in (warm, cold)]
        print(f"| {row.name} | {' | '.join(cells)} | {row.target}× |")


def main(rows: Sequence[Row] = ROWS) -> None:
    """Another benchmark may call this with rows of its own."""
    parser = argparse.ArgumentParser(description="Time notebooks beside a stock Voilà page.")
    parser.add_argument("--repeats", type=int, default=5)
    compare(rows, parser.parse_args().repeats)


if __name__ == "__main__":
    main()
