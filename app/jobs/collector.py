"""Tunes Python's garbage collector, in the app and in each of its worker processes alike."""

import gc

_USUAL = 700
_YOUNG_OBJECTS = 200_000
"""More than a start makes, since one search of those would add 20 ms to it."""


def collect_less_often() -> None:
    """At the usual 700, it keeps searching modules and tables that will never be garbage."""
    gc.set_threshold(_YOUNG_OBJECTS)


def collect_promptly() -> None:
    """For a screen, which makes garbage at every key. What is loaded by now is never searched."""
    gc.freeze()
    gc.set_threshold(_USUAL)
