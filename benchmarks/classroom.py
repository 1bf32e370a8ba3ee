"""A class on StoryDec beside a class on oTree, in one run on loopback: python -m benchmarks.classroom"""

import argparse
import asyncio
import gc
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import psutil

from benchmarks import otree_peer
from benchmarks.devices import CLASS, percentile
from benchmarks.tables import Class, play_many
from storydec.lesson import Lessons
from tests.serving import Server

SINGLES, BURSTS = 180, 7
CLASSES, HASTE = 40, 3


def figures_of(runs):
    return {
        "join": median(run["join"] for run in runs),
        "bytes": max(run["bytes"] for run in runs),
        "single": median(delay for run in runs for delay in run["single"]),
        "burst": percentile([delay for run in runs for delay in run["burst"]], 0.95),
    }


def slow_disk(folder):
    """The environment for a server whose every sync takes 10 ms more, if there is a C compiler."""
    if not shutil.which("cc"):
        return None
    library = Path(folder, "slow_disk.so")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("slow_disk.c")], check=True)
    return {"LD_PRELOAD": str(library)}


async def until_quiet(server):
    """A server warms a kernel as it starts."""
    family = [psutil.Process(server.pid), *server.kernels()]
    before = None
    while before is None or sum(member.cpu_times().user for member in family) - before > 0.05:
        before = sum(member.cpu_times().user for member in family)
        await asyncio.sleep(1)


async def one_class(server, runs):
    await until_quiet(server)
    return figures_of([await Class(Lessons(server.db), [server.url], n).measure(SINGLES, BURSTS) for n in range(runs)])


def report(title, ours, peer):
    print(f"\n{title}")
    rows = {"join": f"{CLASS} join, with assets", "single": "One move, median", "burst": f"{CLASS} moves at once, p95"}
    for key, label in rows.items():
        ratio = peer[key] / ours[key]
        print(
            f"  {label:<26}{1000 * ours[key]:8.1f} ms   oTree {1000 * peer[key]:8.1f} ms   {ratio:5.1f} times as fast"
        )
    print(f"  {'First load':<26}{ours['bytes'] / 1000:8.1f} KB   oTree {peer['bytes'] / 1000:8.1f} KB")


async def full_house(server, peer, seconds):
    memory = []
    process = psutil.Process(server.pid)
    delays = await play_many(
        Lessons(server.db), [server.url], CLASSES, seconds, HASTE, lambda: memory.append(process.memory_info().rss)
    )
    p95 = percentile(delays, 0.95)
    print(f"\n{CLASSES * CLASS} seats at {HASTE} times a human pace: {len(delays) / seconds:.0f} moves a second")
    print(f"  p95 {1000 * p95:.1f} ms, {peer['burst'] / p95:.1f} times as fast as oTree's with {CLASS} at once")
    print(f"  Server process: {memory[0] / 1e6:.0f} MB resident")


async def main(options):
    async with otree_peer.running_otree(options) as otree:
        peer = figures_of([await otree.measure(SINGLES, BURSTS) for _ in range(options.runs)])
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder, "one")) as server:
            report("On this disk", await one_class(server, options.runs), peer)
            if options.seconds:
                await full_house(server, peer, options.seconds)
        if environment := slow_disk(folder):
            with Server(Path(folder, "slow"), environment=environment) as server:
                report("With 10 ms added to each of our syncs", await one_class(server, options.runs), peer)


def prepare_client():
    """The client holds thousands of sockets, and its own pauses must not be counted against either server."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))
    gc.disable()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=45, help="How long 1,200 seats play; 0 leaves that out.")
    otree_peer.add_options(parser)
    prepare_client()
    asyncio.run(main(parser.parse_args()))
