"""Sharing a trial's games among the cores."""

import io
import marshal
import multiprocessing
import os
import pickle
import random
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from types import CodeType

import cloudpickle

from storydec.errors import StoryDecError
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
    total = Tally(trial.players, trial=trial)
    with closing(_batches(trial, workers)) as batches:
        for batch in batches:
            total.add(batch)
            if progress:
                progress(total.games)
    return total


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(trial: Trial, workers: int) -> Generator[Tally, None, None]:
    if trial.games <= BATCH:
        yield _play_batch(trial, 0)
        return
    # Each batch starts from its own copy of the bots, so what a function remembers cannot depend on who plays which.
    packed, starts = _packed(trial), range(0, trial.games, BATCH)
    if workers <= 1:
        yield from (_play_batch(pickle.loads(packed), start) for start in starts)
        return
    with _pool(workers) as pool:
        waiting: deque[tuple[int, Future[Tally | str]]] = deque()
        for start in starts:
            waiting.append((start, pool.submit(_work, packed, start)))
            if len(waiting) > 2 * workers:
                yield _result(packed, *waiting.popleft())
        while waiting:
            yield _result(packed, *waiting.popleft())


def _play_batch(trial: Trial, start: int) -> Tally:
    tally = Tally(trial.players)
    for number in range(start, min(start + BATCH, trial.games)):
        tally.record(*trial.play(number))
    return tally


def _work(packed: bytes, start: int) -> Tally | str:
    """A batch's tally, or the text of its failure: an exception of a class from a notebook could not be sent back."""
    try:
        return _play_batch(pickle.loads(packed), start)
    except Exception:
        return traceback.format_exc()


def _result(packed: bytes, start: int, future: Future[Tally | str]) -> Tally:
    result = future.result()
    if isinstance(result, Tally):
        return result
    _play_batch(pickle.loads(packed), start)  # It fails here too, with a traceback that shows the lines of a cell.
    raise StoryDecError("simulation.worker_failed", failure=result)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> object:
        if isinstance(value, CodeType):  # cloudpickle drops the file's name, by which a traceback finds its lines.
            return marshal.loads, (marshal.dumps(value),)
        if value is _modules_generator():  # `from random import choice` must stay with the one that a game seeds.
            return _modules_generator, ()
        return super().reducer_override(value)


def _modules_generator() -> object:
    return random.choice.__self__  # type: ignore[attr-defined]


def _packed(trial: Trial) -> bytes:
    """With the code of any function that a worker could not import, such as one from a notebook's cell."""
    if not any(map(callable, (*trial.styles, trial.guest))):
        trial = replace(trial, pack=_numbers_only(trial.pack))
    file = io.BytesIO()
    try:
        _Pickler(file).dump(trial)
    except (pickle.PicklingError, TypeError) as error:
        raise StoryDecError("simulation.not_copied", cause=str(error)) from error
    return file.getvalue()


def _numbers_only(pack: Pack) -> Pack:
    """Our bots read no texts, and a pack's pictures would be sent along with every batch."""
    return Pack(
        pack.name,
        tuple(replace(card, title={}, text={}, picture="") for card in pack.cards),
        tuple(replace(character, name={}, text={}, picture="") for character in pack.characters),
        tuple(replace(board, name={}, text={}, picture="") for board in pack.boards),
    )


@contextmanager
def _pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    """Workers live only while the parent holds a pipe open. A closed tab's kernel is simply killed."""
    # Windows can only spawn, and forking a notebook's kernel would copy the locks that its threads hold.
    spawning = multiprocessing.get_context("spawn")
    lifeline, held = spawning.Pipe(duplex=False)
    with lifeline, held, ProcessPoolExecutor(workers, spawning, _start_worker, (lifeline,)) as pool:
        try:
            yield pool
        except BaseException:
            held.close()  # Or else Ctrl+C would wait for ever on a function that is stuck in a loop.
            raise


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent.
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    wait([lifeline])
    os._exit(1)
