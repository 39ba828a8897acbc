"""A list that draws only the entries in view, so a long one costs no more than a short one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from app.ui.text import Text, fit, lines, plain

Draw = Callable[[int, int], Sequence[Text]]
"""Takes an entry's index and the width, and gives its lines."""

_LIT = "bold $block-cursor-foreground on $block-cursor-background"


class Rows(Widget, can_focus=True):
    """It has no keys of its own: whatever holds it calls `shift` and `choose`."""

    DEFAULT_CSS = "Rows { text-wrap: nowrap; }"

    @dataclass
    class Chosen(Message):
        rows: "Rows"
        index: int
        again: bool = True
        """False for a click on an entry that was not the highlighted one."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.count = self.index = self._top = 0
        self.always_lit = False
        """Whether the highlight shows even without the focus."""
        self._draw: Draw = lambda index, width: ()
        self._empty: Text = ""
        self._follow = True
        self._drawn: list[int] = []

    def fill(self, count: int, draw: Draw, empty: Text = "") -> None:
        self.count, self._draw, self._empty = count, draw, empty
        self.index = max(min(self.index, count - 1), 0)
        self.refresh()

    def go_to(self, index: int) -> None:
        self.index, self._follow = max(min(index, self.count - 1), 0), True
        self.refresh()

    def shift(self, by: int) -> None:
        self.go_to(self.index + by)

    def render(self) -> Content:
        width, height = self.size
        self._drawn = []
        if not self.count:
            return plain(self._empty)
        self._scroll(width, height)
        shown: list[Text] = []
        for index in range(self._top, self.count):
            lit = index == self.index and (self.always_lit or self.has_focus)
            for n, text in enumerate(self._draw(index, width - 1)):
                row = fit(plain("›" if lit and not n else " ") + plain(text), width)
                shown.append(row.stylize_before(_LIT) if lit else row)
                self._drawn.append(index)
            if len(shown) >= height:
                break
        return lines(*shown[:height])

    def _scroll(self, width: int, height: int) -> None:
        def top_for(last: int) -> int:
            top, used = last, len(self._draw(last, width - 1))
            while top and (used := used + len(self._draw(top - 1, width - 1))) <= height:
                top -= 1
            return top

        if self._top + height > self.count:
            self._top = min(self._top, top_for(self.count - 1))
        if self._follow:
            self._top = max(min(self._top, self.index), top_for(self.index))

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and at.y < len(self._drawn):
            again = self._drawn[at.y] == self.index
            self.go_to(self._drawn[at.y])
            self.post_message(self.Chosen(self, self.index, again))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(-2)

    def _wheel(self, by: int) -> None:
        self._top, self._follow = max(min(self._top + by, self.count - 1), 0), False
        self.refresh()
