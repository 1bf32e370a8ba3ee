"""A seat's WebSocket, as an outside program holds it."""

import json

from websockets.sync.client import connect

from tests.serving import PATIENCE


class Wire:
    def __init__(self, server, path, query=""):
        self.path, self.heard, self.view = path, [], None
        url = f"ws://127.0.0.1:{server.port}{server.path(path)}/ws{query}"
        self.socket = connect(url, proxy=None, open_timeout=PATIENCE).__enter__()
        self.read()

    @staticmethod
    def to_seats(server, lesson):
        wires = [Wire(server, lesson.path(student.holder)) for student in lesson.students.values()]
        for wire in wires:
            wire.ask({"ping": True})  # Answered once the arrival is stored.
        return wires

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def read(self):
        self.heard.append(message := json.loads(self.socket.recv(PATIENCE)))
        self.view = message.get("view", self.view)
        return message

    def answer(self):
        while not {"ack", "refused", "pong"} & set(message := self.read()):
            pass
        return message

    def ask(self, message):
        self.send(message)
        return self.answer()

    def until(self, condition):
        while not condition(self.view):
            self.read()
        return self.view
