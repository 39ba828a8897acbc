"""The base of the tab's four faces: the floor, the overview, the comparison and the sweep."""

from collections.abc import Callable, Sequence
from time import monotonic

from textual.events import Resize
from textual.message import Message

from app.ui.tabs.seeds.bench import Bench
from app.ui.tabs.seeds.subject import Place
from app.ui.widgets.base import Responsive
from app.ui.widgets.footer import Hint
from generation.errors import UndercroftError

_REST, _LONGEST_REST = 3, 0.2
"""After a frame, keys get this many times as long as it took, so a slow machine skips frames."""


class View(Responsive, can_focus=True):
    """A view keeps the focus itself, and passes the keys on to its parts."""

    class Moved(Message):
        """The bench is at another floor."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench = bench
        self.leave: Callable[[], object] = lambda: None
        """Set by the tab, to bring the inspector back."""
        self._stale = False
        self._rested_at = 0.0

    @property
    def roomy(self) -> bool:
        """Whether a whole floor fits at full size, with something beside it."""
        width, height = self.app.size
        return width >= 110 and height >= 38

    def attempt(self, move: Callable[[], object]) -> bool:
        """Move the bench, or say why it cannot be."""
        try:
            move()
        except UndercroftError as error:
            self.studio.warn(str(error))
            return False
        self.post_message(self.Moved())
        self.invalidate()
        return True

    def go(self, place: Place) -> bool:
        return self.attempt(lambda: self.bench.go(place))

    def invalidate(self) -> None:
        """Draw once the keys that are waiting have been answered, so that a held key never lags."""
        if self._stale:
            return
        self._stale = True
        if self.bench.look.animation and (pause := self._rested_at - monotonic()) > 0:
            self.set_timer(pause, self._freshen)
        else:
            self.app.call_later(self._freshen)

    def _freshen(self) -> None:
        self._stale = False
        if self.is_attached and self.is_mounted and self.display:
            began = monotonic()
            self.redraw()
            self.refresh_bindings()
            self._rested_at = monotonic() + min(_REST * (monotonic() - began), _LONGEST_REST)

    def on_resize(self, event: Resize) -> None:
        self.invalidate()

    def redraw(self) -> None:
        raise NotImplementedError

    def hints(self) -> Sequence[Hint]:
        raise NotImplementedError

    def take_focus(self) -> None:
        self.screen.set_focus(self)

    def finish(self) -> None:
        self.studio.soon(self.leave)

    def rest(self) -> None:
        """The view has gone out of sight."""
