"""The row of page names at the top of a dialog, and text that comes in several pages."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Tab, Tabs

from app.ui.dialogs.reader import TextDialog
from app.ui.keymap import bind
from app.ui.text import Text, plain
from app.ui.widgets.footer import Hint

PAGE_KEYS = (
    bind("pages.next", "right,l,6,tab", "turn(1)", "Next page", priority=True),
    bind("pages.previous", "left,h,4,shift+tab", "turn(-1)", "Previous page", priority=True),
)


class PageTabs(Tabs, can_focus=False):
    """`show` is called with the page's name at once, so that the next key meets the new page."""

    DEFAULT_CSS = """
    PageTabs Tab { color: $muted; }
    PageTabs Tab.-active { color: $accent; text-style: bold reverse; }
    PageTabs .underline--bar { color: $primary; background: $faint; }
    """

    def __init__(self, names: Sequence[str], show: Callable[[str], object]) -> None:
        super().__init__(*(Tab(plain(name), id=f"page-{n}") for n, name in enumerate(names)))
        self._names, self._show, self._index = names, show, 0

    @property
    def page(self) -> str:
        return self._names[self._index]

    @property
    def next_hint(self) -> Hint:
        return "pages.next", self._names[(self._index + 1) % len(self._names)]

    def turn(self, by: int) -> None:
        self._index = (self._index + by) % len(self._names)
        self.active = f"page-{self._index}"
        self._show(self.page)
        self.screen.refresh_bindings()

    def on_tabs_tab_activated(self) -> None:
        """Follow a click."""
        if self.active and (by := int(self.active.removeprefix("page-")) - self._index):
            self.turn(by)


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
