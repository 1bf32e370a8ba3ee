"""Many classes over two processes on PostgreSQL, beside oTree, and then two faults: python -m benchmarks.hosting"""

import argparse
import asyncio
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks import otree_peer
from benchmarks.classroom import BURSTS, prepare_client, until_quiet
from benchmarks.devices import CLASS, close, join_at_once, now, percentile
from benchmarks.outages import play_through_outages
from benchmarks.tables import Class
from storydec.lesson import Lessons, new_lesson, rehearsing
from storydec.server.kernels import WARM_UP_DELAY
from storydec.workshops.loading import load_workshop
from tests.hosts import hosted, new_key, notebook
from tests.postgres import Postgres

STUDENTS = 100_000
QUIET_SECONDS = 10
STORED_LESSONS = 5
_COUNTERS = """
SELECT pg_snapshot_xmax(pg_current_snapshot())::text::float, (tup_inserted + tup_updated + tup_deleted)::float,
       pg_wal_lsn_diff(pg_current_wal_lsn(), '0/0')::float
FROM pg_stat_database WHERE datname = current_database()
"""
_SIZE = "SELECT sum(pg_total_relation_size(relid))::float FROM pg_stat_user_tables"


def cpu_seconds(processes):
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # Its own, and that of its children that have ended.
    return total


class Meter:
    """CPU time of each part, and the database's counters."""

    def __init__(self, servers, postgres, lessons):
        self.servers, self.database = [psutil.Process(server.pid) for server in servers], lessons.database
        self.postmaster = psutil.Process(int((postgres.folder / "data" / "postmaster.pid").read_text().split()[0]))
        self.console = None

    def memory(self):
        return sum(server.memory_info().rss for server in self.servers)

    async def per_second(self, work):
        before, start = self._read(), now()
        await work
        seconds = now() - start
        return {name: (value - before[name]) / seconds for name, value in self._read().items()} | {"seconds": seconds}

    def _read(self):
        return {
            "servers": cpu_seconds(self.servers),
            "postgres": cpu_seconds([self.postmaster, *self.postmaster.children()]),
            "console": cpu_seconds([self.console]),
            **dict(zip(("commits", "rows", "wal"), self.database.run(_COUNTERS)[0], strict=True)),
        }


async def take_seats(lessons, urls, seed):
    """A class joins, and each table plays to some point of its game."""

    async def get_under_way(table):
        for _ in range(table.chance.randrange(12)):
            await table.play(table.owed()[0])
        table.sent = {}

    joined = Class(lessons, urls, seed)
    await join_at_once(joined.seats)
    await asyncio.gather(*map(get_under_way, joined.tables))
    return joined


async def full_house(servers, postgres, options):
    """Every table is spread over both processes, which is the dearest way to seat it. One teacher's console is open."""
    lessons, first = Lessons(servers[0].db, owner="teacher"), servers[0]
    meter, cookie = Meter(servers, postgres, lessons), first.cookie(new_key(first.db, "teacher"))
    empty = meter.memory()
    classes = [await take_seats(lessons, [server.url for server in servers], n) for n in range(options.classes)]
    seats = [seat for one in classes for seat in one.seats]
    with notebook(first, cookie, "console", f"lesson={classes[0].id}") as console:
        console.come_on_screen()
        meter.console = min(first.kernels(), key=psutil.Process.create_time)
        await asyncio.sleep(WARM_UP_DELAY + 4)  # The next kernel is being warmed.
        quiet = await meter.per_second(asyncio.sleep(QUIET_SECONDS))
        tables = [table.play_at_human_pace(options.seconds, 1) for one in classes for table in one.tables]
        busy = await meter.per_second(asyncio.gather(*tables))
        await asyncio.sleep(1)
        memory = {"seat": (meter.memory() - empty) / len(seats), "console": meter.console.memory_full_info().uss}
    delays = [delay for one in classes for delay in await one.delays()]
    await close(seats)
    return delays, quiet, busy, memory


def bytes_stored(postgres):
    """For a whole lesson of 30, played by bots."""
    lessons, workshop = Lessons(postgres.new_database()), load_workshop("first-council")
    before = lessons.database.run(_SIZE)[0][0]
    for seed in range(STORED_LESSONS):
        lesson = new_lesson(lessons, workshop, CLASS, links=True, rehearsal=True, seed=seed)
        lessons.change(lesson.id, rehearsing.rehearse)
    return (lessons.database.run(_SIZE)[0][0] - before) / STORED_LESSONS


def report(seats, peer, stored, delays, quiet, busy, memory):
    p95, moves = percentile(delays, 0.95), len(delays) / busy["seconds"]
    print(f"{seats} seats at a human pace over two processes: {moves:.0f} moves a second")
    print(f"  From a move until its whole table has it: median {1000 * percentile(delays, 0.5):.1f} ms,", end=" ")
    print(f"p95 {1000 * p95:.1f} ms, slowest {1000 * max(delays):.0f} ms")
    print(f"  oTree's p95 with {CLASS} at once: {1000 * peer:.1f} ms, which is {peer / p95:.1f} times ours\n")

    def at_scale(name):
        return busy[name] * STUDENTS / seats

    def cpu(name):
        per_move, per_seat = (busy[name] - quiet[name]) / moves, quiet[name] / seats
        return f"{1000 * per_move:.2f} ms a move, and {1e6 * per_seat:.0f} µs a seat each second"

    classes = STUDENTS / CLASS
    rows = [
        ("Moves", f"{moves / seats:.3f} a seat each second", f"{moves / seats * STUDENTS:,.0f} a second"),
        ("Servers' CPU", cpu("servers"), f"{at_scale('servers'):.1f} cores"),
        ("Servers' memory", f"{memory['seat'] / 1e3:.0f} kB a seat", f"{memory['seat'] * STUDENTS / 1e9:.1f} GB"),
        ("PostgreSQL's CPU", cpu("postgres"), f"{at_scale('postgres'):.1f} cores"),
        ("Commits that write", f"{busy['commits']:.0f} a second", f"{at_scale('commits'):,.0f} a second"),
        ("Rows written", f"{busy['rows']:.0f} a second", f"{at_scale('rows'):,.0f} a second"),
        ("Write-ahead log", f"{busy['wal'] / 1e3:.0f} kB a second", f"{at_scale('wal') / 1e6:.1f} MB a second"),
        ("Consoles' CPU", f"{busy['console']:.1%} of a core each", f"{busy['console'] * classes:.0f} cores"),
        ("Consoles' memory", f"{memory['console'] / 1e6:.0f} MB each", f"{memory['console'] * classes / 1e9:.0f} GB"),
        ("Storage", f"{stored / 1e3:.0f} kB a lesson", f"{stored * classes / 1e9:.1f} GB for one lesson each"),
    ]
    print(
        f"| | Measured | For {STUDENTS:,} students |\n|---|---|---|", *(f"| {' | '.join(r)} |" for r in rows), sep="\n"
    )


async def peer_p95(options):
    """Joining is not timed here, so they join one by one: a busy oTree drops connections that wait too long."""
    async with otree_peer.running_otree(options) as otree:
        devices, delays = await otree.new_class(), []
        for device in devices:
            await device.join()
        for _ in range(1 + 2 * BURSTS):
            await asyncio.sleep(0.2)
            delays += await otree_peer._vote(devices, devices)
        await close(devices)
    return percentile(delays[CLASS:], 0.95)  # The first burst warms it up.


async def main(options):
    peer = await peer_p95(options)
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        stored = bytes_stored(postgres)
        with hosted(Path(folder), postgres.new_database()) as servers:
            await until_quiet(servers[0])
            report(options.classes * CLASS, peer, stored, *await full_house(servers, postgres, options))
            audit = await play_through_outages(servers, postgres, options.classes)
    print("Audit:", ", ".join(f"{name} {audit[name]}" for name in ("acknowledged", "resent", "lost", "doubled")))
    return bool(audit["lost"] or audit["doubled"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=30, help="How long they play while moves are timed.")
    otree_peer.add_options(parser)
    prepare_client()
    sys.exit(asyncio.run(main(parser.parse_args())))
