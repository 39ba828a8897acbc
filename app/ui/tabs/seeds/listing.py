"""A list that draws only the rows in view, so it is as quick with ten thousand as with ten."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.content import Content
from textual.events import Click
from textual.message import Message

from app.ui.text import Text, fit, line, lines, plain
from app.ui.widgets.panel import Panel


class Listing(Panel):
    """It takes no focus: whoever owns it passes the keys on, by calling `move`."""

    @dataclass
    class Picked(Message):
        """By the mouse. `again` if the row was the selected one already."""

        listing: "Listing"
        again: bool = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.count = self.selected = self._top = 0
        self.active = True
        """Whether the selected row is marked."""
        self._row: Callable[[int, int], Text] = lambda index, width: ""
        self._above = self._below = Content("")
        self._rows_in_view = range(0)

    def fill(
        self, count: int, row: Callable[[int, int], Text], above: Text = "", below: Text = ""
    ) -> None:
        """`row` is given an index and a width. The texts `above` and `below` do not scroll."""
        self.count, self._row, self._above, self._below = count, row, plain(above), plain(below)
        self.move(0)

    def move(self, by: int) -> None:
        self.selected = max(min(self.selected + by, self.count - 1), 0)
        self.show(self._drawn)

    def _drawn(self, width: int) -> Content:
        above, below = (
            text.get_height({}, max(width, 1)) if text else 0 for text in (self._above, self._below)
        )
        room = max(self.size.height - above - below, 1)
        self._top = max(
            min(self._top, self.selected, self.count - room), self.selected + 1 - room, 0
        )
        shown = range(self._top, min(self._top + room, self.count))
        self._rows_in_view = range(above, above + len(shown))
        rows: list[Text] = [self._marked(index, width) for index in shown]
        rows += [""] * (room - len(shown))
        return lines(*[self._above][:above], *rows, *[self._below][:below])

    def _marked(self, index: int, width: int) -> Content:
        row = fit(self._row(index, width - 1), width - 1)
        if self.active and index == self.selected:
            return plain(line(("▸", "$accent"), row), "on $block-cursor-background")
        return line(" ", row)

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y in self._rows_in_view:
            by = self._top + offset.y - self._rows_in_view.start - self.selected
            self.move(by)
            self.post_message(self.Picked(self, again=self.active and not by))

    def on_mouse_scroll_down(self) -> None:
        self._roll(1)

    def on_mouse_scroll_up(self) -> None:
        self._roll(-1)

    def _roll(self, by: int) -> None:
        self.move(by)
        self.post_message(self.Picked(self))
