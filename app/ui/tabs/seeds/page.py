"""The base of the tab's pages, such as the inspector and the sweep."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import ClassVar

from textual.events import Resize
from textual.message import Message

from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.floor_choice import FloorChoice
from app.ui.widgets.base import Responsive
from app.ui.widgets.footer import Hint
from generation.errors import UndercroftError

_PAUSE_FACTOR, _LONGEST_PAUSE = 3, 0.2
"""After a frame, keys get this many times as long as it took, so a slow machine skips frames."""


class Page(Responsive, can_focus=True):
    """A page keeps the focus itself, and passes the keys on to its parts."""

    SEED_STEP: ClassVar[int] = 1
    """How many seeds the keys for the next and the previous one move by."""

    class Moved(Message):
        """The browser is at another floor."""

    def __init__(self, browser: FloorBrowser) -> None:
        super().__init__()
        self.browser = browser
        self.leave: Callable[[], object] = lambda: None
        """Set by the tab, to bring back the page that this one was opened from."""
        self._stale = False
        self._next_draw_at = 0.0

    @property
    def is_large(self) -> bool:
        """Whether the window has room for a Crawl floor at full size and a panel beside it."""
        width, height = self.app.size
        return width >= 110 and height >= 38

    def attempt(self, move: Callable[[], object]) -> bool:
        """Move the browser, or say why it cannot be."""
        try:
            move()
        except UndercroftError as error:
            self.studio.warn(str(error))
            return False
        self.post_message(self.Moved())
        self.invalidate()
        return True

    def go(self, choice: FloorChoice) -> bool:
        return self.attempt(lambda: self.browser.go(choice))

    def invalidate(self) -> None:
        """Draw once the keys that are waiting have been answered, so that a held key never lags."""
        if self._stale:
            return
        self._stale = True
        if self.browser.look.animation and (pause := self._next_draw_at - monotonic()) > 0:
            self.set_timer(pause, self._draw_now)
        else:
            self.app.call_later(self._draw_now)

    def _draw_now(self) -> None:
        self._stale = False
        if self.is_attached and self.is_mounted and self.display:
            began = monotonic()
            self.redraw()
            self.refresh_bindings()
            self._next_draw_at = monotonic() + min(
                _PAUSE_FACTOR * (monotonic() - began), _LONGEST_PAUSE
            )

    def on_resize(self, event: Resize) -> None:
        self.invalidate()

    def redraw(self) -> None:
        raise NotImplementedError

    def hints(self) -> Sequence[Hint]:
        raise NotImplementedError

    def take_focus(self) -> None:
        self.screen.set_focus(self)

    def finish(self) -> None:
        """Go back to the inspector, or to the recipe."""
        self.studio.soon(self.leave)

    def hidden(self) -> None:
        """The page has gone out of sight."""
