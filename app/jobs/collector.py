"""Tunes Python's garbage collector, in the app and in each of its worker processes alike."""

import gc

_YOUNG_OBJECTS = 50_000


def collect_less_often() -> None:
    """At the usual 700, it keeps searching modules and tables that will never be garbage."""
    gc.set_threshold(_YOUNG_OBJECTS)
