"""Hosted server processes, and a teacher's side of a kernel."""

import json
import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

from websockets.sync.client import connect as open_socket

from storydec.store import connect
from storydec.store.keys import KeyRing
from tests.serving import PATIENCE, Server


@contextmanager
def hosted(folder, db, *arguments, ports=(0, 0)):
    """Processes that share nothing but the database, as if on different machines."""
    servers = [
        Server(folder / f"process {n}", "--hosted", *arguments, db=db, port=port) for n, port in enumerate(ports)
    ]
    with ExitStack() as stack:
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, servers))
        yield servers


def new_key(db, name):
    with closing(connect(db)) as database:
        return KeyRing(database).add(name)


def kernel_in(page):
    assert "application/vnd.jupyter.widget-view+json" in page
    return re.search(r'"kernelId": "([^"]+)"', page)[1]


class Kernel:
    """The socket that a notebook's page holds."""

    def __init__(self, root, id, cookie, **options):
        url = f"{root.replace('http', 'ws', 1)}api/kernels/{id}/channels?session_id={uuid.uuid4()}"
        options |= {"proxy": None, "open_timeout": PATIENCE, "max_size": None, "max_queue": None, "ping_interval": None}
        self.socket = open_socket(url, additional_headers={"Cookie": cookie}, **options).__enter__()
        self.heard = []

    def send(self, kind, content, channel="shell", version="2.1.0"):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "username": "", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {"version": version}, "content": content}
        self.socket.send(json.dumps({**message, "channel": channel}))

    def until(self, wanted):
        while True:
            self.heard.append(frame := self.socket.recv(PATIENCE))
            if isinstance(frame, str) and wanted(message := json.loads(frame)):
                return message["content"]

    def comms(self):
        self.send("comm_info_request", {})
        return self.until(lambda message: message["msg_type"] == "comm_info_reply")["comms"]

    def widgets(self):
        """The state of every widget, by its id, as a page asks for it."""
        comm = uuid.uuid4().hex
        self.send("comm_open", {"comm_id": comm, "target_name": "jupyter.widget.control", "data": {}}, version="1.0.0")
        self.send("comm_msg", {"comm_id": comm, "data": {"method": "request_states"}})
        states = self.until(lambda message: message["content"].get("comm_id") == comm)["data"]["states"]
        return {id: widget["state"] for id, widget in states.items()}

    def shown(self):
        return json.dumps(self.widgets(), ensure_ascii=False)

    def come_on_screen(self):
        """From now on the page refreshes itself."""
        (id,) = [id for id, state in self.widgets().items() if "banner" in state]
        self.send("comm_msg", {"comm_id": id, "data": {"method": "update", "state": {"shown": True}}})

    def press(self, label):
        (id,) = [id for id, state in self.widgets().items() if state.get("description") == label]
        self.send("comm_msg", {"comm_id": id, "data": {"method": "custom", "content": {"event": "click"}}})


@contextmanager
def notebook(server, cookie, name, query=""):
    """Open a notebook as a browser would, and leave it."""
    page = server.get(f"voila/render/{name}.ipynb?{query}", headers={"Cookie": cookie}).text
    kernel = Kernel(server.url, kernel_in(page), cookie)
    kernel.page, kernel.id = page, kernel_in(page)
    try:
        yield kernel
    finally:
        kernel.socket.close()
        server.request("POST", f"voila/api/shutdown/{kernel.id}", headers={"Cookie": cookie})
