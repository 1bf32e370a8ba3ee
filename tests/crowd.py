"""Programs that take seats over the WebSocket and play on through any fault, as a student's page does."""

import asyncio
import itertools
import random
from collections import Counter
from contextlib import suppress

import aiohttp

from storydec.lesson import Role, new_lesson, steps
from storydec.lesson.requests import request_key
from storydec.workshops.loading import load_workshop


def new_class(lessons, students=30, seed=1):
    """A lesson in play, with a link for every seat."""
    lesson = new_lesson(lessons, load_workshop("first-council"), students, links=True, seed=seed)
    lessons.change(lesson.id, steps.start_play)
    return lessons.get(lesson.id)


class Player:
    """Makes random legal moves, and sends one again until it is answered. It tries the servers in turn."""

    def __init__(self, lesson, student, urls, pause):
        self.lesson, self.holder, self.pause = lesson.id, student.holder, pause
        self._urls = itertools.cycle([f"{url}{lesson.path(student.holder)}/ws" for url in urls])
        self._chance = random.Random(student.number)
        self._ids = itertools.count()
        self.unanswered = None
        self.acknowledged = []
        self.connections = self.resent = 0

    async def play(self, http):
        while True:
            with suppress(aiohttp.ClientError, OSError):
                async with http.ws_connect(next(self._urls)) as socket:
                    self.connections += 1
                    await self._play_on(socket)
            await asyncio.sleep(0.05)

    async def _play_on(self, socket):
        view = {}
        if self.unanswered:
            self.resent += 1
            await socket.send_json(self.unanswered)
        async for frame in socket:
            if frame.type is not aiohttp.WSMsgType.TEXT:
                return
            message = frame.json()
            view = message.get("view", view)
            if message.get("retry"):
                await asyncio.sleep(0.1)
                self.resent += 1
                await socket.send_json(self.unanswered)
            elif "ack" in message or "refused" in message:
                self.acknowledged += [message["ack"]] if "ack" in message else []
                self.unanswered = None
            if not self.unanswered and view.get("legal_moves") and view["seat"] in view["waiting_for"]:
                await asyncio.sleep(self._chance.uniform(0, self.pause))
                move = self._chance.choice(view["legal_moves"])
                self.unanswered = {**move, "id": next(self._ids), "decision": view["decision"]}
                await socket.send_json(self.unanswered)


class Crowd:
    """`async with Crowd(lessons, classes, urls) as crowd:` has every seat of the classes played meanwhile."""

    def __init__(self, lessons, classes, urls, pause=0.05):
        self.lessons, self.ids = lessons, [lesson.id for lesson in classes]
        self.players = [
            Player(lesson, student, urls[student.number % len(urls) :] + urls[: student.number % len(urls)], pause)
            for lesson in classes
            for student in lesson.students.values()
        ]

    async def __aenter__(self):
        self._http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        self._tasks = [asyncio.create_task(player.play(self._http)) for player in self.players]
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._http.close()

    @property
    def acknowledged(self):
        return sum(len(player.acknowledged) for player in self.players)

    def unfinished(self, id):
        return [table.number for table in self.lessons.get(id).tables.values() if table.play.live]

    def deal_again(self):
        """Keep up the load: a class whose games are all over plays again."""
        for id in self.ids:
            if not self.unfinished(id):
                self.lessons.change(id, steps.play_again)

    async def until(self, condition, seconds=180):
        async with asyncio.timeout(seconds):
            while not condition():
                for task in self._tasks:
                    if task.done():
                        task.result()
                await asyncio.sleep(0.02)

    async def play_a_while(self, moves):
        """Return once so many more moves have been acknowledged."""
        enough = self.acknowledged + moves
        await self.until(lambda: self.deal_again() or self.acknowledged >= enough)

    async def finish(self):
        await self.until(
            lambda: not any(map(self.unfinished, self.ids)) and not any(p.unanswered for p in self.players)
        )

    def audit(self):
        """Compare what the players were told with what the database holds."""
        told = Counter((p.lesson, str(p.holder), request_key(id)) for p in self.players for id in p.acknowledged)
        stored = Counter(
            (id, row.who, row.request)
            for id in self.ids
            for row in self.lessons.rows(id)
            if row.kind == "move" and row.who.startswith(Role.STUDENT)
        )
        plays = [play for id in self.ids for play in self.lessons.get(id).plays]
        return {
            "acknowledged": told.total(),
            "resent": sum(player.resent for player in self.players),
            "lost": (told - stored).total(),
            "doubled": (stored - told).total(),
            "games": len(plays),
            "unfinished": sum(play.game.outcome is None for play in plays),
        }
