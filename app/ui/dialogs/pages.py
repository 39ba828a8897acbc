"""The row of page names at the top of a dialog, and text that comes in several pages."""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.events import Click

from app.ui.dialogs.reader import TextDialog
from app.ui.keymap import bind
from app.ui.text import Text, line, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel

PAGE_KEYS = (
    bind("pages.next", "right,l,6,tab", "turn(1)", "Next page", priority=True),
    bind("pages.previous", "left,h,4,shift+tab", "turn(-1)", "Previous page", priority=True),
)


class PageTabs(Panel):
    """`turned` is called with the page's name at once, so that the next key meets the new page.

    It is not Textual's `Tabs`, whose stylesheet would also apply to the app's own class `Tab`.
    """

    DEFAULT_CSS = "PageTabs { height: 2; border-bottom: solid $faint; text-wrap: nowrap; }"

    def __init__(self, names: Sequence[str], turned: Callable[[str], object]) -> None:
        self._names, self._turned, self._index = names, turned, 0
        super().__init__(self._row())

    def _row(self) -> Text:
        chosen = plain(f"▸{self.page} ", "bold $background on $primary")
        return line(*(chosen if name == self.page else f" {name} " for name in self._names))

    @property
    def page(self) -> str:
        return self._names[self._index]

    @property
    def next_hint(self) -> Hint:
        return "pages.next", self._names[(self._index + 1) % len(self._names)]

    def turn(self, by: int) -> None:
        self._index = (self._index + by) % len(self._names)
        self.show(self._row())
        self._turned(self.page)
        self.screen.refresh_bindings()

    def on_click(self, event: Click) -> None:
        ends = list(accumulate(len(name) + 2 for name in self._names))
        if (index := bisect(ends, event.x)) < len(ends):
            self.turn(index - self._index)


class PagedText(TextDialog):
    BINDINGS: ClassVar[list[BindingType]] = [*PAGE_KEYS]
    FRAME_ROWS = TextDialog.FRAME_ROWS + 2

    def __init__(self, title: Text, pages: Mapping[str, Text]) -> None:
        super().__init__(title, next(iter(pages.values())))
        self._tabs = PageTabs(list(pages), lambda name: self.show(pages[name]))

    def body(self) -> ComposeResult:
        yield self._tabs
        yield from super().body()

    def hints(self) -> Sequence[Hint]:
        return [self._tabs.next_hint, *super().hints()]

    def action_turn(self, by: int) -> None:
        self._tabs.turn(by)
