"""A field for one line of text."""

import asyncio
from contextlib import suppress

from textual.widget import Widget
from textual.widgets import Input

_LONGEST_WAIT_SECONDS = 2


class TextField(Input):
    """One line of text, with a steady cursor. A `max_length` of 0 is no limit."""

    def __init__(
        self,
        value: str = "",
        placeholder: str = "",
        max_length: int = 200,
        *,
        id: str | None = None,
    ) -> None:
        super().__init__(value, placeholder, max_length=max_length, compact=True, id=id)
        self.cursor_blink = False


async def wait_for_typing(widget: Widget | None) -> None:
    """Wait for a field to take the letters in its queue, so that a key cannot overtake them."""
    done = asyncio.Event()
    if widget and widget.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _LONGEST_WAIT_SECONDS)
