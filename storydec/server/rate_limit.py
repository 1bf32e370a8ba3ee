"""Rate limits."""

import time


class RateLimit:
    """So many at once, and then so many a second."""

    __slots__ = ("_burst", "_left", "_rate", "_when")

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._rate = burst, per_second
        self._left, self._when = float(burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._when = min(self._burst, self._left + (now - self._when) * self._rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def give_back(self) -> None:
        self._left += 1
