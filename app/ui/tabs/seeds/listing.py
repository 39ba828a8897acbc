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
        self._index_at: dict[int, int] = {}
        """For each line on the screen that shows a row."""

    def fill(
        self, count: int, row: Callable[[int, int], Text], above: Text = "", below: Text = ""
    ) -> None:
        """`row` makes one or more lines from an index and a width. The other texts stay put."""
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
        drawn = [(index, part) for index in shown for part in self._marked(index, width)]
        while any(index == self.selected != self._top for index, _ in drawn[room:]):
            drawn = [(index, part) for index, part in drawn if index != self._top]
            self._top += 1
        self._index_at = {above + y: index for y, (index, _) in enumerate(drawn[:room])}
        rows: list[Text] = [part for _, part in drawn[:room]]
        rows += [""] * (room - len(rows))
        return lines(*[self._above][:above], *rows, *[self._below][:below])

    def _marked(self, index: int, width: int) -> list[Content]:
        whole = plain(self._row(index, width - 1))
        parts = [fit(part, width - 1) for part in whole.split("\n", allow_blank=True)]
        if self.active and index == self.selected:
            marked = (line((" " if n else "▸", "$accent"), part) for n, part in enumerate(parts))
            return [plain(part, "on $block-cursor-background") for part in marked]
        return [line(" ", part) for part in parts]

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y in self._index_at:
            by = self._index_at[offset.y] - self.selected
            self.move(by)
            self.post_message(self.Picked(self, again=self.active and not by))

    def on_mouse_scroll_down(self) -> None:
        self._roll(1)

    def on_mouse_scroll_up(self) -> None:
        self._roll(-1)

    def _roll(self, by: int) -> None:
        self.move(by)
        self.post_message(self.Picked(self))
