"""Tunes Python's garbage collector, in the app and in each of its worker processes alike."""

import gc

_DEFAULT_THRESHOLD = 700
_BATCH_THRESHOLD = 50_000
_STARTUP_THRESHOLD = 200_000
"""More objects than starting the app makes."""


def collect_less_often() -> None:
    """At the default threshold, it keeps scanning modules and tables that are never garbage."""
    gc.set_threshold(_BATCH_THRESHOLD)


def hold_off_collecting() -> None:
    """Avoid collections until `collect_promptly`: each would delay the first frame by 20 ms."""
    gc.set_threshold(_STARTUP_THRESHOLD)


def collect_promptly() -> None:
    """Restore the default threshold for the UI, and exempt all that is loaded by now from scans."""
    gc.freeze()
    gc.set_threshold(_DEFAULT_THRESHOLD)
