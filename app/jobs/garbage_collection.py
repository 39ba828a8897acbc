"""Tunes Python's garbage collector, in the app and in each of its worker processes alike."""

import gc

_SCREEN_THRESHOLD = 5_000
"""One frame makes about 1,500 objects, so the default of 700 would collect twice at each key."""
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
    """Keep pauses short for the UI, and exempt all that is loaded by now from scans."""
    gc.freeze()
    gc.set_threshold(_SCREEN_THRESHOLD)
