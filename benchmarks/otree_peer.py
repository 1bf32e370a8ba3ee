"""The peer: oTree's production server, installed in an environment of its own."""

import asyncio
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import venv
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import psutil

from benchmarks.devices import CLASS, Device, close, join_at_once, now
from tests.postgres import free_port

APP = Path(__file__).parent / "otree_app"
REQUIREMENT = "otree==6.0.15"
_numbers = itertools.count()


def add_options(parser):
    parser.add_argument("--peer-app", type=Path, default=APP, help="Another oTree project with the app `vote`.")
    parser.add_argument("--peer-env", type=Path, help="An environment to keep oTree in between runs.")


class Participant(Device):
    async def join(self):
        page = await self.load()
        self.group = json.loads(re.search(r"var js_vars = (.*?);</script>", page)[1])["group"]
        for path in re.findall(r'data-socket-url="(/[^"]+)"', page):
            socket = await self.connect(path)
            if path.startswith("/live"):
                self.socket = socket


class OTree:
    def __init__(self, url):
        self.url = url

    async def new_class(self):
        async with aiohttp.ClientSession(self.url, raise_for_status=True) as http:
            made = await http.post("/api/sessions", json={"session_config_name": "vote", "num_participants": CLASS})
            session = await http.post(f"/api/get_session/{(await made.json())['code']}", json={})
            codes = [one["code"] for one in (await session.json(content_type=None))["participants"]]
        return [Participant(f"{self.url}/InitializeParticipant/{code}") for code in codes]

    async def measure(self, singles, bursts):
        """A class joins; then moves are made one at a time, and by everyone at once."""
        devices = await self.new_class()
        figures = {"join": await join_at_once(devices), "bytes": devices[0].bytes, "single": [], "burst": []}
        for turn in range(singles):
            figures["single"] += await _vote(devices, [devices[turn % CLASS]])
            await asyncio.sleep(0.02)
        for _ in range(bursts):
            await asyncio.sleep(0.2)
            figures["burst"] += await _vote(devices, devices)
        await close(devices)
        return figures


async def _vote(devices, voters):
    """For each vote, the seconds until its whole group has it."""
    sent, marks = [], {device: len(device.heard) for device in devices}
    for voter in voters:
        sent.append((voter, number := next(_numbers), now()))
        await voter.socket.send_json({"seq": number, "choice": 1})

    async def reached(voter, number, start):
        def is_it(message):
            return message.get("live_method_payload", {}).get("seq") == number

        group = [device for device in devices if device.group == voter.group]
        return max([(await device.hears(is_it, marks[device]))[0] for device in group]) - start

    return [await reached(*vote) for vote in sent]


@asynccontextmanager
async def running_otree(options):
    with tempfile.TemporaryDirectory() as folder:
        environment = options.peer_env or Path(folder, "environment")
        if not (environment / "bin" / "otree").exists():
            venv.create(environment, with_pip=True)
            subprocess.run([environment / "bin" / "pip", "install", "--quiet", REQUIREMENT], check=True)
        project = shutil.copytree(options.peer_app, Path(folder, "project"))
        for path in [project, *project.rglob("*")]:
            path.chmod(0o700)
        address = f"127.0.0.1:{free_port()}"
        process = psutil.Popen(
            [environment / "bin" / "otree", "prodserver", address],
            cwd=project,
            env={"PATH": f"{environment / 'bin'}{os.pathsep}{os.defpath}", "OTREE_PRODUCTION": "1", "LANG": "C.UTF-8"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            await _until_it_answers(f"http://{address}/demo")
            yield OTree(f"http://{address}")
        finally:
            for member in [*process.children(recursive=True), process]:
                member.kill()
            process.wait()


async def _until_it_answers(url):
    async with aiohttp.ClientSession() as http, asyncio.timeout(120):
        while True:
            with suppress(aiohttp.ClientError):
                async with http.get(url, raise_for_status=True):
                    break
            await asyncio.sleep(0.1)
    await asyncio.sleep(3)  # Its worker process is still importing.
