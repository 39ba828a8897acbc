"""How fast a watched game runs, and how many ticks a frame gets."""

import time
from collections.abc import Iterator

SPEEDS = (1, 2, 4, 8, 16, 40, 120, 500, None)
"""Ticks a second. The last is as fast as it goes."""
DEFAULT_SPEED = 8
_FASTEST_READABLE = 16
_FRAME_BUDGET = 0.06
"""The most seconds of a frame that go on ticks, so that no key is kept waiting."""
_LONGEST_GAP = 0.5


class Pace:
    """The speed of a watched game, and whether it is paused or skipping ahead."""

    def __init__(self, speed: int, *, paused: bool) -> None:
        self.paused, self.skipping = paused, False
        self._index, self._owed, self._last = SPEEDS.index(speed), 0.0, time.monotonic()

    @property
    def speed(self) -> int | None:
        return None if self.skipping else SPEEDS[self._index]

    @property
    def running(self) -> bool:
        return self.skipping or not self.paused

    @property
    def hurried(self) -> bool:
        """Too fast for every message to be read."""
        return self.running and (self.speed is None or self.speed > _FASTEST_READABLE)

    @property
    def label(self) -> str:
        if self.skipping:
            return "skipping ahead"
        speed = f"{self.speed}/s" if self.speed else "full speed"
        return f"paused ({speed})" if self.paused else speed

    def shift(self, by: int) -> None:
        self._index = max(0, min(self._index + by, len(SPEEDS) - 1))

    def due(self) -> Iterator[None]:
        """Once for each tick that this frame should run."""
        now = time.monotonic()
        gap, self._last = min(now - self._last, _LONGEST_GAP), now
        speed = self.speed
        self._owed = min(self._owed, 1) + gap * speed if speed and self.running else 0
        while self.running and self.speed == speed and time.monotonic() - now < _FRAME_BUDGET:
            if speed:
                if self._owed < 1:
                    return
                self._owed -= 1
            yield None
