"""For a monitor or a service manager: whether this process can take moves."""

import asyncio

from storydec.server.handlers import PageHandler
from storydec.server.routes import Route
from storydec.store import StoreError

PATIENCE = 3.0


class Health(PageHandler):
    async def get(self) -> None:
        status = await self._status()
        self.set_status(200 if status == "ok" else 503)
        self.finish({"status": status})

    head = get

    async def _status(self) -> str:
        try:
            is_full = await asyncio.wait_for(
                self.live.read(lambda lessons: lessons.database.run("SELECT 1") and lessons.trouble()), PATIENCE
            )
        except (StoreError, TimeoutError):
            return "no database"
        return "disk full" if is_full else "ok" if self.live.is_writing else "no writer"


ROUTES: list[Route] = [("health", Health)]
