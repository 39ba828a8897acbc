"""Shows text that may be longer than the screen."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.events import Resize

from app.ui.dialogs.base import Dialog
from app.ui.keymap import bind
from app.ui.text import Text
from app.ui.widgets.footer import Hint
from app.ui.widgets.log import MessageLog
from app.ui.widgets.panel import Panel


class TextDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("reader.close", "enter,q,question_mark", "cancel", "Close", priority=True),
        bind("reader.up", "up,k,8", "scroll(-1)", "Scroll up", priority=True),
        bind("reader.down", "down,j,2", "scroll(1)", "Scroll down", priority=True),
        bind("reader.page", "space,pagedown", "page", "More", priority=True),
    ]
    FRAME_ROWS = 4
    """Those of the screen that are not text."""

    def __init__(self, title: Text, text: Text, *, width: int = 76, at_end: bool = False) -> None:
        super().__init__(title, width=width)
        self._text = Panel(text)
        self._page = VerticalScroll(self._text)
        self._at_end = at_end

    def body(self) -> ComposeResult:
        yield self._page

    def show(self, text: Text) -> None:
        self._text.show(text)
        self._page.scroll_home(animate=False)
        self.call_after_refresh(self.refresh_bindings)

    def hints(self) -> Sequence[Hint]:
        return ["reader.up", "reader.down", "reader.page"] if self._page.max_scroll_y else []

    def on_resize(self, event: Resize) -> None:
        self._page.styles.max_height = max(event.size.height - self.FRAME_ROWS, 1)
        self.call_after_refresh(self.refresh_bindings)
        if self._at_end:
            self._page.scroll_end(animate=False)

    def action_scroll(self, by: int) -> None:
        self._page.scroll_relative(y=by, animate=False, immediate=True)

    def action_page(self) -> None:
        self.action_scroll(max(self._page.size.height - 1, 1))


def history_of(log: MessageLog) -> TextDialog:
    return TextDialog("Messages", log.history() or "Nothing has happened yet.", at_end=True)
