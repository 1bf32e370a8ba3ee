"""What the classroom benchmarks do to either server: load a page as a browser would, and time moves."""

import asyncio
import gzip
import html
import math
import re
import time
from urllib.parse import urljoin

import aiohttp

now = time.perf_counter
CLASS = 30
_ASSET = re.compile(r'<(?:script|link|img)\b[^>]*?\b(?:src|href)="(?!data:)([^"]+)"')


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


class Device:
    """A student's browser with an empty cache. It notes when each message comes."""

    def __init__(self, url):
        self.url, self.bytes, self.heard = url, 0, []
        self.http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=6),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            auto_decompress=False,
            headers={"Accept-Encoding": "gzip"},
        )
        self._news, self._listeners = asyncio.Event(), []

    async def fetch(self, path):
        url = urljoin(self.url, html.unescape(path))
        assert url.startswith("http://127.0.0.1:"), url
        async with self.http.get(url, raise_for_status=True) as response:
            body = await response.read()
        self.bytes += len(body) + sum(len(name) + len(value) + 4 for name, value in response.raw_headers)
        return body, response.headers.get("Content-Encoding") == "gzip"

    async def load(self):
        """The page's HTML, once it and everything that it links have come."""
        body, zipped = await self.fetch(self.url)
        page = (gzip.decompress(body) if zipped else body).decode()
        await asyncio.gather(*map(self.fetch, set(_ASSET.findall(page))))
        return page

    async def connect(self, path):
        socket = await self.http.ws_connect(urljoin(self.url, html.unescape(path)))
        self._listeners.append(asyncio.create_task(self._listen(socket)))
        return socket

    async def _listen(self, socket):
        async for frame in socket:
            self.bytes += len(frame.data)
            message = frame.json()
            message.pop("regions", None)
            self.heard.append((now(), message))
            self._news.set()

    async def hears(self, wanted, since=0):
        """The time and content of the first message, from index `since` on, that is `wanted`."""
        async with asyncio.timeout(120):
            while True:
                for since in range(since, len(self.heard)):  # noqa: B020
                    if wanted(self.heard[since][1]):
                        return self.heard[since]
                self._news.clear()
                await self._news.wait()

    async def close(self):
        for listener in self._listeners:
            listener.cancel()
        await self.http.close()


async def join_at_once(devices):
    """Seconds until the last of them is ready to play."""
    start = now()
    await asyncio.gather(*(device.join() for device in devices))
    return now() - start


async def close(devices):
    await asyncio.gather(*(device.close() for device in devices))
