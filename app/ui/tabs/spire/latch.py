"""Keeps a key that was held or hammered through a fight from choosing what comes after it."""

from time import monotonic

REST = 0.5
"""Seconds. Terminals report no release, so a key counts as let go once it has been quiet."""


class Latch:
    def __init__(self) -> None:
        self._key: str | None = None
        self._heard = 0.0

    def catch(self, key: str) -> None:
        self._key, self._heard = key, monotonic()

    def holds(self, key: str) -> bool:
        """Whether to ignore this press. Any other key frees the latch at once."""
        if key == self._key and monotonic() - self._heard < REST:
            self.catch(key)
        else:
            self._key = None
        return self._key is not None
