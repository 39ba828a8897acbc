"""Unlimited undo and redo."""

from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    def __init__(self, first: T) -> None:
        self._states, self._at = [first], 0

    @property
    def now(self) -> T:
        return self._states[self._at]

    def push(self, state: T) -> None:
        """A state that changes nothing is no step, and leaves redo as it was."""
        if state != self.now:
            self._at += 1
            self._states[self._at :] = [state]

    def step(self, by: int) -> bool:
        """-1 undoes and 1 redoes. False if there is nothing that way."""
        if not 0 <= self._at + by < len(self._states):
            return False
        self._at += by
        return True
