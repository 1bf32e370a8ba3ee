"""A hosted server's log says where a fault was and of what kind, since its message may quote a student."""

import logging
import re
import traceback
from typing import Any

from storydec.store import StoreError


class _DiscreetRecord(logging.LogRecord):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.exc_info and (error := self.exc_info[1]):
            self.exc_text = "".join([*traceback.format_tb(error.__traceback__), str(_plain(error))])
        self.exc_info = None
        if self.name == "asyncio":  # It writes a callback's arguments, or a task's exception, into the message itself.
            self.msg, self.args = re.split(r"[(\n]", self.getMessage())[0], ()
        if isinstance(self.args, tuple):
            self.args = tuple(map(_plain, self.args))
        elif self.args:
            self.args = ()


def _plain(value: object) -> object:
    return value if isinstance(value, str | int | float | StoreError) else type(value).__name__


def log_discreetly() -> None:
    """For every logger of this process, be it the server or a kernel."""
    logging.setLogRecordFactory(_DiscreetRecord)
