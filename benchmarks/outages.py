"""The hosting benchmark's faults: classes play on while a process is killed, and while PostgreSQL crashes."""

import asyncio
from contextlib import suppress

import aiohttp

from benchmarks.devices import now
from storydec.lesson import Lessons
from tests.crowd import Crowd, Player, new_class

THINKING = 15
"""The most seconds that a student takes over a move."""
BETWEEN_FAULTS, DOWN_FOR = 5, 3


class Student(Player):
    """Keeps listening while it thinks, as a page does, so it notices at once that its process has gone."""

    is_online, has_left, view = False, False, None

    async def _play_on(self, socket):
        acting = asyncio.create_task(self._act(socket, 0))
        try:
            async for frame in socket:
                if frame.type is not aiohttp.WSMsgType.TEXT:
                    return
                message, self.is_online = frame.json(), True
                self.view = message.get("view", self.view)
                if message.get("retry"):
                    acting = asyncio.create_task(self._act(socket, 1))
                elif "ack" in message or "refused" in message:
                    self.acknowledged += [message["ack"]] if "ack" in message else []
                    self.unanswered = None
                if acting.done() and not self.unanswered and self._owes_a_move():
                    acting = asyncio.create_task(self._act(socket, self._chance.uniform(0, self.pause)))
        finally:
            self.is_online = False
            acting.cancel()

    def _owes_a_move(self):
        return not self.has_left and self.view.get("legal_moves") and self.view["seat"] in self.view["waiting_for"]

    async def _act(self, socket, seconds):
        """Send again the move that is unanswered, or after some thought a new one."""
        if seconds:
            await asyncio.sleep(seconds)
        if self.unanswered:
            self.resent += 1
        elif seconds and self._owes_a_move():
            move = self._chance.choice(self.view["legal_moves"])
            self.unanswered = {**move, "id": next(self._ids), "decision": self.view["decision"]}
        else:
            return
        with suppress(ConnectionError):
            await socket.send_json(self.unanswered)


async def play_through_outages(servers, postgres, count):
    lessons, urls = Lessons(servers[0].db), [server.url for server in servers]
    classes = [new_class(lessons, seed=number) for number in range(count)]
    crowd = Crowd(lessons, classes, urls)
    crowd.players = students = [
        Student(lesson, student, urls[:: 1 if student.number % 2 else -1], THINKING)
        for lesson in classes
        for student in lesson.students.values()
    ]
    for number, student in enumerate(students):
        student._chance.seed(number)

    async def seconds_until(condition):
        start = now()
        await crowd.until(condition)
        return now() - start

    async with crowd:
        took = await seconds_until(lambda: all(student.is_online for student in students))
        print(f"\n{len(students)} seats of new lessons, connecting in one instant, are all in after {took:.1f} s")
        await asyncio.sleep(BETWEEN_FAULTS)

        before = sum(student.connections for student in students)
        servers[0].kill()
        moved = len(students) // 2
        took = await seconds_until(
            lambda: sum(s.connections for s in students) >= before + moved and all(s.is_online for s in students)
        )
        print(f"One process killed: its {moved} seats are on the other after {took:.1f} s")
        await asyncio.sleep(BETWEEN_FAULTS)

        await asyncio.to_thread(postgres.stop)
        await asyncio.sleep(DOWN_FOR)
        await asyncio.to_thread(postgres.start)
        held = [(student, student.unanswered) for student in students if student.unanswered]
        took = await seconds_until(lambda: all(student.unanswered is not move for student, move in held))
        print(f"PostgreSQL crashed for {DOWN_FOR} s: {len(held)} held moves are answered {took:.1f} s after its return")

        acknowledged = crowd.acknowledged
        await asyncio.sleep(BETWEEN_FAULTS)
        print(f"Play goes on: {crowd.acknowledged - acknowledged} moves in the next {BETWEEN_FAULTS} s")
        for student in students:
            student.has_left = True
        await crowd.until(lambda: not any(student.unanswered for student in students))
    return crowd.audit()
