"""The base of every dialog: a titled frame, with its keys at the bottom."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import BindingType
from textual.containers import Vertical
from textual.events import Click
from textual.screen import ModalScreen

from app.ui.keymap import bind
from app.ui.text import Text, plain
from app.ui.widgets.base import css_beside, free_lines_when_removed
from app.ui.widgets.footer import Hint, KeyHints

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """Fill in `body`, and end with `finish`."""

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("dialog.cancel", "escape", "cancel", "Close", priority=True),
    ]
    LAST_HINT: ClassVar[Hint] = "dialog.cancel"

    def __init__(self, title: Text, *, width: int = 60) -> None:
        super().__init__()
        self._heading, self._width = plain(title), width
        self.when_closed: Callable[[T | None], None] = lambda result: None

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = self._heading
            frame.styles.width = self._width
            yield from self.body()
            yield KeyHints(self.hints, self.LAST_HINT)

    def body(self) -> ComposeResult:
        yield from ()

    def hints(self) -> Sequence[Hint]:
        return ()

    def restyle(self) -> None:
        """Called when the settings change: draw again whatever used them."""

    def finish(self, result: T | None) -> None:
        """Safe to call twice, as a key and a click that arrive together will."""
        if self.app.screen is self:
            self.dismiss(result)

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        self.when_closed(result)
        free_lines_when_removed(self)
        return super().dismiss(result)

    def action_cancel(self) -> None:
        self.finish(None)

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.action_cancel()
