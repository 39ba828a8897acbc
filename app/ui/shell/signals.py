"""Saves and ends the app on SIGTERM or SIGHUP, even if it is stuck."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable
from types import FrameType

_SIGNALS = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, n)]
_WAIT_FOR_EVENT_LOOP = 2
_WAIT_AFTER_SAVING = 3
"""Putting a terminal back in order can block for ever once the terminal has gone."""
_WAIT_IN_ALL = 30
"""In case saving itself never ends."""


class StopOnSignal:
    """It asks through the event loop first, so that no save catches a turn half played.

    If the app has not ended soon after, it interrupts whatever is running and saves from there.
    """

    def __init__(self, save: Callable[[], object], close: Callable[[], object]) -> None:
        self._save, self._close = save, close
        self._loop = asyncio.get_running_loop()
        self._asked = self._overdue = False

    def install(self) -> None:
        for number in _SIGNALS:
            signal.signal(number, self._on_signal)

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if self._overdue:
            self._overdue = False
            self._save_and_set_deadline()
            raise SystemExit(0)
        if not self._asked:
            self._asked = True
            _after(_WAIT_FOR_EVENT_LOOP, lambda: self._interrupt(number))
            _after(_WAIT_IN_ALL, lambda: os._exit(1))
            if not self._loop.is_closed():
                self._loop.call_soon_threadsafe(self._stop)

    def _stop(self) -> None:
        self._save_and_set_deadline()
        self._close()

    def _save_and_set_deadline(self) -> None:
        self._save()
        _after(_WAIT_AFTER_SAVING, lambda: os._exit(0))

    def _interrupt(self, number: int) -> None:
        """A signal handler runs on the main thread, between two steps of even an endless loop."""
        self._overdue = True
        if hasattr(signal, "pthread_kill"):  # This also wakes a thread that is blocked.
            signal.pthread_kill(threading.main_thread().ident or 0, number)
        else:
            signal.raise_signal(number)


def _after(seconds: float, call: Callable[[], object]) -> None:
    timer = threading.Timer(seconds, call)
    timer.daemon = True
    timer.start()
