"""Sharing a trial's games among the cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace

from storydec.game import Pack
from storydec.simulation.tally import Tally
from storydec.simulation.trial import Trial

BATCH = 100
GAMES_PER_WORKER = 200
"""Starting a process takes about as long as half so many games."""
MAX_WORKERS = 60
"""Windows cannot wait on more."""


def simulate(trial: Trial, *, workers: int | None = None, progress: Callable[[int], object] | None = None) -> Tally:
    """Play a trial's games on all cores. The result depends on the trial alone, not on `workers`.

    `progress` is told how many games are done; if it raises, the work stops.
    A script that calls this must do so under `if __name__ == "__main__":`.
    """
    workers = min(workers or min(_cores(), trial.games // GAMES_PER_WORKER), MAX_WORKERS)
    total = Tally(trial.players)
    with closing(_batches(trial, workers)) as batches:
        for batch in batches:
            total.add(batch)
            if progress:
                progress(total.games)
    return total


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(trial: Trial, workers: int) -> Generator[Tally, None, None]:
    starts = range(0, trial.games, BATCH)
    if workers <= 1:
        yield from (_play_batch(trial, start) for start in starts)
        return
    trial = replace(trial, pack=_numbers_only(trial.pack))
    # Windows can only spawn, and forking a notebook's kernel would copy the locks that its threads hold.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        waiting: deque[Future[Tally]] = deque()
        for start in starts:
            waiting.append(pool.submit(_play_batch, trial, start))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _play_batch(trial: Trial, start: int) -> Tally:
    tally = Tally(trial.players)
    for number in range(start, min(start + BATCH, trial.games)):
        tally.record(*trial.play(number))
    return tally


def _numbers_only(pack: Pack) -> Pack:
    """Bots read no texts, and a pack's pictures would be sent along with every batch."""
    return Pack(
        pack.name,
        tuple(replace(card, title={}, text={}, picture="") for card in pack.cards),
        tuple(replace(character, name={}, text={}, picture="") for character in pack.characters),
        tuple(replace(board, name={}, text={}, picture="") for board in pack.boards),
    )


def _start_worker() -> None:
    """A worker leaves Ctrl+C to its parent, and never outlives it: a closed tab's kernel is simply killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
