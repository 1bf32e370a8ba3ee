"""Our side of the classroom benchmarks: real games, played through the students' own pages and sockets."""

import asyncio
import itertools
import random
import re

from benchmarks.devices import Device, close, join_at_once, now
from storydec import bots
from storydec.game import Negotiation, Phase, write_move
from storydec.game.pace import decision_seconds
from storydec.lesson import steps
from storydec.lesson.requests import request_key
from tests.crowd import new_class

_ids = itertools.count()


class Seat(Device):
    async def join(self):
        seq = re.search(r'data-seq="(\d+)"', await self.load())[1]
        self.socket = await self.connect(f"{self.url}/ws?regions=1&seq={seq}")
        await self.hears(lambda message: True)


class Table:
    """Bots choose the moves on a copy of the game, since the sockets carry HTML."""

    def __init__(self, lesson, number, urls):
        students = lesson.at_table(number)
        self.seats = [Seat(urls[s.number % len(urls)] + lesson.path(s.holder)) for s in students]
        self.number, self.chance = number, random.Random(f"{lesson.seed}/{number}")
        self.game = lesson.table(number).play.game.rewound(0)
        self.sent = {}

    def owed(self):
        """The seats that move in this decision."""
        waiting, step = self.game.waiting_for, self.game.state.step
        return waiting[:1] if isinstance(step, Negotiation) and not step.proposal else waiting

    def choose(self, seat):
        move = bots.choose(self.game.view(seat), bots.STYLES[seat % len(bots.STYLES)], self.chance)
        self.game.play(move)
        return write_move(move)

    async def send(self, move):
        """Send a move, and give what to await for its acknowledgement."""
        seat, id = self.seats[move["seat"] - 1], next(_ids)
        marks = [len(device.heard) for device in self.seats]
        self.sent[request_key(id)] = now(), marks
        await seat.socket.send_json({**move, "id": id})
        return self._acknowledged(seat, id, marks[move["seat"] - 1])

    async def _acknowledged(self, seat, id, since):
        _, answer = await seat.hears(lambda message: id in (message.get("ack"), message.get("refused")), since)
        assert "ack" in answer, answer

    async def play(self, seat):
        await (await self.send(self.choose(seat)))

    async def play_at_human_pace(self, seconds, haste):
        """Each decision takes its estimated time over `haste`, and those who owe a move make it at some time within."""
        end = now() + seconds
        await asyncio.sleep(self.chance.uniform(0, 5))
        while now() < end and not self.game.outcome:
            owed, start = self.owed(), now()
            moments = sorted(self.chance.uniform(0, decision_seconds(self.game.state) / haste) for _ in owed)
            for seat, moment in zip(owed, moments, strict=True):
                if start + moment > end:
                    return
                await asyncio.sleep(start + moment - now())
                await self.play(seat)


class Class:
    def __init__(self, lessons, urls, seed):
        self.lessons, lesson = lessons, new_class(lessons, seed=seed)
        self.id = lesson.id
        self.tables = [Table(lesson, number, urls) for number in lesson.tables]
        self.seats = [seat for table in self.tables for seat in table.seats]

    async def delays(self):
        """For each move since the last call, the seconds until every seat at its table had a screen with it."""
        rows = {row.request: row.seq for row in self.lessons.rows(self.id)}
        delays = []
        for table in self.tables:
            for key, (start, marks) in table.sent.items():
                seen = [
                    await seat.hears(lambda message, seq=rows[key]: message.get("seq", 0) >= seq, mark)
                    for seat, mark in zip(table.seats, marks, strict=True)
                ]
                delays.append(max(time for time, _ in seen) - start)
            table.sent = {}
        return delays

    async def to_a_vote(self):
        """Play on until every table votes, dealing again if a game ends first."""
        for table in self.tables:
            while table.game.state.phase not in (Phase.VOTE, Phase.OVER) or 0 < len(table.owed()) < len(table.seats):
                await table.play(table.owed()[0])
            table.sent = {}
        if any(table.game.outcome for table in self.tables):
            self.lessons.change(self.id, steps.play_again)
            for table in self.tables:
                table.game = self.lessons.get(self.id).table(table.number).play.game.rewound(0)

    async def measure(self, singles, bursts):
        """The class joins; then moves are made one at a time, and by everyone at once."""
        figures = {"join": await join_at_once(self.seats), "bytes": self.seats[0].bytes, "burst": []}
        await asyncio.sleep(0.5)
        for _, table in zip(range(singles), itertools.cycle(self.tables), strict=False):
            if not table.game.outcome:
                await table.play(table.owed()[0])
                await asyncio.sleep(0.02)
        figures["single"] = await self.delays()
        for _ in range(bursts):
            await self.to_a_vote()
            votes = [(table, table.choose(seat)) for table in self.tables for seat in table.owed()]
            await asyncio.sleep(0.3)
            await asyncio.gather(*[await table.send(vote) for table, vote in votes])
            await asyncio.sleep(0.2)
            figures["burst"] += await self.delays()
        await close(self.seats)
        return figures


async def play_many(lessons, urls, classes, seconds, haste, meanwhile=lambda: None):
    """So many classes play at once, each from a different point of its game. Gives every move's delay."""
    everyone = [Class(lessons, urls, seed) for seed in range(classes)]
    for one in everyone:
        await join_at_once(one.seats)
        for table in one.tables:
            for _ in range(table.chance.randrange(20)):
                if not table.game.outcome:
                    await table.play(table.owed()[0])
            table.sent = {}
    await asyncio.gather(*(table.play_at_human_pace(seconds, haste) for one in everyone for table in one.tables))
    await asyncio.sleep(1)
    meanwhile()
    delays = [delay for one in everyone for delay in await one.delays()]
    await close([seat for one in everyone for seat in one.seats])
    return delays
