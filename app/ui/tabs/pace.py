"""How fast a watched game runs, and how many ticks a frame gets."""

import time
from collections.abc import Callable, Iterator

SPEEDS = (1, 2, 4, 8, 16, 40, 120, 500, None)
"""Ticks a second. The last is as fast as it goes."""
DEFAULT_SPEED = 8
_FASTEST_READABLE = 16
_AUTOMATIC = 16
_FOLLOWED = 5
"""An automatic speed tells every blow only when it has slowed to this."""
_FRAME_BUDGET = 0.06
"""The most seconds of a frame that go on ticks, so that no key is kept waiting."""
_LONGEST_GAP = 0.5


class Pace:
    """The speed of a watched game, and whether it is paused or skipping ahead.

    Given `fitting`, it starts at a speed that sets itself, which takes the place of `_AUTOMATIC`.
    """

    def __init__(
        self, speed: int, *, paused: bool, fitting: Callable[[], int] | None = None
    ) -> None:
        self.paused, self.skipping, self._fitting = paused, False, fitting
        self._index = SPEEDS.index(_AUTOMATIC if fitting else speed)
        self._owed, self._last, self._held_until = 0.0, time.monotonic(), 0.0

    @property
    def is_automatic(self) -> bool:
        return bool(self._fitting) and SPEEDS[self._index] == _AUTOMATIC and not self.skipping

    @property
    def speed(self) -> int | None:
        if self._fitting and self.is_automatic:
            return self._fitting()
        return None if self.skipping else SPEEDS[self._index]

    @property
    def running(self) -> bool:
        return self.skipping or not self.paused

    @property
    def hurried(self) -> bool:
        """Too fast for every message to be read."""
        readable, speed = _FOLLOWED if self.is_automatic else _FASTEST_READABLE, self.speed
        return self.running and (speed is None or speed > readable)

    @property
    def label(self) -> str:
        if self.skipping:
            return "skipping ahead"
        speed = f"{self.speed}/s" if self.speed else "full speed"
        if self.is_automatic:
            speed = "auto" if self.paused else f"auto {speed}"
        return f"paused ({speed})" if self.paused else speed

    def hold(self, seconds: float) -> None:
        """Let no tick pass for so long, unless skipping. 0 ends a hold."""
        self._held_until = time.monotonic() + seconds

    @property
    def is_held(self) -> bool:
        return not self.skipping and time.monotonic() < self._held_until

    def shift(self, by: int) -> None:
        self.hold(0)
        self._index = max(0, min(self._index + by, len(SPEEDS) - 1))

    def due(self) -> Iterator[None]:
        """Once for each tick that this frame should run."""
        now = time.monotonic()
        gap, self._last = min(now - self._last, _LONGEST_GAP), now
        speed = self.speed
        self._owed = min(self._owed, 1) + gap * speed if speed and self.running else 0
        while self.running and self.speed == speed and time.monotonic() - now < _FRAME_BUDGET:
            if self.is_held:
                return
            if speed:
                if self._owed < 1:
                    return
                self._owed -= 1
            yield None
