"""Tells a key that is held or pressed again from a new one."""

from dataclasses import dataclass


@dataclass
class KeyStreak:
    """The latest unbroken run of one key. A click breaks it too."""

    key: str = ""
    number: int = 0
    """It goes up when another key is pressed, and stays the same while one is repeated."""
    in_dialog: bool = False
    """Whether a dialog was open at the latest press."""

    def record(self, key: str, *, in_dialog: bool = False) -> None:
        self.number += key != self.key or not key
        self.key, self.in_dialog = key, in_dialog
