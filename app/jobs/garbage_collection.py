"""Tunes Python's garbage collector, in the app and in each of its worker processes alike."""

import gc

_USUAL = 700
_YOUNG_OBJECTS = 50_000
_MORE_THAN_A_START_MAKES = 200_000


def collect_less_often() -> None:
    """At the usual 700, it keeps searching modules and tables that will never be garbage."""
    gc.set_threshold(_YOUNG_OBJECTS)


def hold_off_collecting() -> None:
    """Until `collect_promptly`. Each search would keep the first frame waiting for 20 ms."""
    gc.set_threshold(_MORE_THAN_A_START_MAKES)


def collect_promptly() -> None:
    """For a screen, which makes garbage at every key. What is loaded by now is never searched."""
    gc.freeze()
    gc.set_threshold(_USUAL)
