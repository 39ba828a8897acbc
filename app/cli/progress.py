"""A progress bar on standard error, if that is a terminal."""

import sys

_BAR = 24
_WIDEST = 79


class Progress:
    def __init__(self, total: int, unit: str) -> None:
        self._total, self._unit, self._shown = total, unit, 0

    def show(self, done: int, remark: str = "") -> None:
        if sys.stderr.isatty():
            bar = "#" * (_BAR * done // self._total)
            text = f"[{bar:-<{_BAR}}] {done}/{self._total} {self._unit}{remark}"[:_WIDEST]
            self._shown = len(text)
            print(text, end="\r", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Call it before printing a result, which may go to the same terminal."""
        if self._shown:
            print(" " * self._shown, end="\r", file=sys.stderr, flush=True)
            self._shown = 0
