"""Keeps a key that is held or tapped quickly from choosing in the list that comes next."""

from time import monotonic

RELEASE_SECONDS = 0.5
"""Terminals report no release, so a key counts as let go once it has been quiet this long."""


class KeyRepeatGuard:
    def __init__(self) -> None:
        self._key: str | None = None
        self._last_pressed = 0.0

    def block(self, key: str) -> None:
        self._key, self._last_pressed = key, monotonic()

    def is_blocked(self, key: str) -> bool:
        """Whether to ignore this press. Any other key lifts the block at once."""
        if key == self._key and monotonic() - self._last_pressed < RELEASE_SECONDS:
            self.block(key)
        else:
            self._key = None
        return self._key is not None
