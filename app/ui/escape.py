"""Tells Esc and then a key from Alt with that key, which most terminals send alike.

Textual takes whatever comes within a tenth of a second of Esc for one chord, and one key of the
two is lost. It has no setting for this, so its parser is given a lone Esc spelt out in full.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from textual import constants

_ESC = "\x1b"
_IN_FULL = "[27u"
"""What follows `_ESC` for the Esc key itself, in the Kitty keyboard protocol."""
_OPENERS = "[O"
_ERASE_WORD = "\x7f"
_DRIVERS = ("textual.drivers.linux_driver", "textual.drivers.win32")


def keep_keys_after_escape(bound: Iterable[str]) -> None:
    """`bound` are the user's own keys, whose Alt chords must still arrive whole."""
    chords = "".join(key[-1] for key in bound if re.fullmatch(r"alt\+.", key)) + _ERASE_WORD
    lone = re.compile(f"{_ESC}(?=[^{re.escape(_OPENERS + chords)}])")
    for driver in filter(None, map(sys.modules.get, _DRIVERS)):
        if hasattr(driver, "XTermParser") and not constants.DISABLE_KITTY_KEY:
            theirs = next(k for k in driver.XTermParser.__mro__ if k.__module__ != __name__)
            vars(driver)["XTermParser"] = _spelling_out(theirs, lone)


def _spelling_out(parser: Any, lone: re.Pattern[str]) -> Any:
    class Parser(parser):  # type: ignore[misc]
        waiting = False
        """Whether the last thing read was an Esc that has not been reported yet."""

        def feed(self, data: str) -> Any:
            # A chord comes in one read, so a key in the next read was typed by itself.
            apart = self.waiting and data and data[0] not in _OPENERS
            self.waiting = data.endswith(_ESC)
            return super().feed(_IN_FULL * bool(apart) + lone.sub(_ESC + _IN_FULL, data))

        def tick(self) -> Iterator[Any]:
            for message in super().tick():
                self.waiting = False
                yield message

    return Parser
