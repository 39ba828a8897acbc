"""A list that draws only the rows in view, so it is as quick with ten thousand as with ten.

Textual's `OptionList` measures every option whenever it is filled or resized.
"""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from app.ui.text import Text, fit, line, lines, plain

DrawRow = Callable[[int, int], Text]
"""Takes a row's index and the width, and gives one or more lines."""

_HIGHLIGHT = "bold $block-cursor-foreground on $block-cursor-background"
_WHEEL_ROWS = 2


class VirtualList(Widget):
    """It has no keys of its own: its owner calls `move`, or sets `index`."""

    index = reactive(0, always_update=True)
    """The highlighted row. Setting it keeps it in range and scrolls it into view."""
    active = reactive(True)
    """Whether the highlight shows without the focus. A list with the focus always shows it."""

    @dataclass
    class Clicked(Message):
        """A row was clicked, and is now the highlighted one."""

        list: "VirtualList"
        index: int
        again: bool
        """Whether it was highlighted already, as on the second click of a double click."""

        @property
        def control(self) -> "VirtualList":
            return self.list

    def __init__(
        self, *, can_focus: bool = False, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.can_focus = can_focus
        self.count = self._top = 0
        self._draw_row: DrawRow = lambda index, width: ""
        self._header = self._footer = self._empty = Content("")
        self._follow_highlight = True
        self._index_at_line: dict[int, int] = {}
        self.set_reactive(VirtualList.active, not can_focus)

    def fill(
        self, count: int, row: DrawRow, *, header: Text = "", footer: Text = "", empty: Text = ""
    ) -> None:
        """`header` and `footer` do not scroll. `empty` is shown when there are no rows."""
        self.count, self._draw_row = count, row
        self._header, self._footer, self._empty = plain(header), plain(footer), plain(empty)
        self.set_reactive(VirtualList.index, self.validate_index(self.index))
        self.refresh()

    def move(self, by: int) -> None:
        self.index += by

    def validate_index(self, index: int) -> int:
        self._follow_highlight |= index != self.index
        return max(min(index, self.count - 1), 0)

    def render(self) -> Content:
        width = max(self.size.width, 2)
        above, below = (
            text.get_height({}, width) if text else 0 for text in (self._header, self._footer)
        )
        room = max(self.size.height - above - below, 1)
        self._scroll(width, room)
        shown: list[Content] = []
        self._index_at_line = {}
        for index in range(self._top, self.count):
            for text in self._lines_of(index, width)[: room - len(shown)]:
                self._index_at_line[above + len(shown)] = index
                shown.append(text)
            if len(shown) == room:
                break
        body = lines(*shown) if self.count else self._empty
        if self._footer:
            body += "\n" * max(room - max(body.get_height({}, width), 1), 0)
        return lines(*[self._header][:above], body, *[self._footer][:below])

    def _lines_of(self, index: int, width: int) -> list[Content]:
        parts = plain(self._draw_row(index, width - 1)).split("\n", allow_blank=True)
        if index != self.index or not (self.active or self.has_focus):
            return [line(" ", fit(part, width - 1)) for part in parts]
        return [
            plain(line((" " if n else "▸", "$accent"), fit(part, width - 1)), _HIGHLIGHT)
            for n, part in enumerate(parts)
        ]

    def _scroll(self, width: int, room: int) -> None:
        def top_to_end_on(last: int) -> int:
            top, used = last, len(self._lines_of(last, width))
            while top and (used := used + len(self._lines_of(top - 1, width))) <= room:
                top -= 1
            return top

        if not self.count:
            self._top = 0
            return
        if self._top + room > self.count:
            self._top = min(self._top, top_to_end_on(self.count - 1))
        if self._follow_highlight:
            self._top = max(min(self._top, self.index), top_to_end_on(self.index))

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and at.y in self._index_at_line:
            index = self._index_at_line[at.y]
            again = index == self.index and (self.active or self.has_focus)
            self.index = index
            self.post_message(self.Clicked(self, index, again))

    def on_mouse_scroll_down(self) -> None:
        self._wheel(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-_WHEEL_ROWS)

    def _wheel(self, by: int) -> None:
        self._top, self._follow_highlight = max(min(self._top + by, self.count - 1), 0), False
        self.refresh()
