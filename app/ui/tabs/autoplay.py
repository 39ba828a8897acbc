"""The base of a page on which a game plays by itself, with keys to pause, step and skip."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.timer import Timer

from app.game.core.events import Event
from app.ui.keymap import bind
from app.ui.tabs.pace import Pace
from app.ui.widgets.base import Responsive
from app.ui.widgets.footer import Hint

_FRAMES_PER_SECOND = 16
ACTIONS = {"pause", "step", "speed", "skip"}


class AutoplayPage(Responsive):
    """Skipping stops at the next event of the kind `landmark`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("watch.pause", "space", "pause", "Pause or play"),
        bind("watch.step", "full_stop,right", "step", "Step"),
        bind("watch.faster", "plus,equals_sign", "speed(1)", "Faster"),
        bind("watch.slower", "minus", "speed(-1)", "Slower"),
        bind("watch.skip", "greater_than_sign", "skip", "Skip to the next floor or dungeon"),
    ]

    def __init__(
        self, speed: int, landmark: type[Event], fitting: Callable[[], int] | None = None
    ) -> None:
        super().__init__()
        self.pace = Pace(speed, paused=not self.studio.settings.animation, fitting=fitting)
        self._landmark = landmark
        self._timer: Timer | None = None
        self._hints: Sequence[Hint] = ()

    # Each page implements these.

    def advance(self) -> Sequence[Event]:
        """Play one tick."""
        raise NotImplementedError

    def report(self, events: Sequence[Event], *, briefly: bool) -> None:
        """Show what happened. `briefly` is when it went too fast to read."""
        raise NotImplementedError

    def show_progress(self) -> None:
        """Show the speed and the progress."""
        raise NotImplementedError

    @property
    def stopped(self) -> bool:
        """Whether there is nothing left to play, paused or not."""
        return False

    def hints(self) -> Sequence[Hint]:
        pause: Hint = ("watch.pause", "Pause" if self.pace.running else "Play")
        return [pause, "watch.step", "watch.faster", "watch.slower", ("watch.skip", "Skip")]

    # The timer and its keys.

    def on_mount(self) -> None:
        self._timer = self.set_interval(1 / _FRAMES_PER_SECOND, self._frame)
        self.show_progress()

    def set_running(self, *, running: bool) -> None:
        """The game waits while its tab is hidden."""
        if self._timer:
            self._timer.resume() if running else self._timer.pause()

    def _frame(self) -> None:
        if self.app.screen is not self.screen:
            return
        ticks, events, hurried = 0, list[Event](), self.pace.hurried
        for _ in self.pace.due():
            if self.stopped:
                break
            events += self._tick()
            ticks += 1
        if ticks:
            self.report(events, briefly=hurried)
        self.changed()

    def _tick(self) -> Sequence[Event]:
        events = self.advance()
        if self.stopped or any(isinstance(event, self._landmark) for event in events):
            self.pace.skipping = False
        return events

    def changed(self) -> None:
        self.show_progress()
        if (hints := self.hints()) != self._hints:
            self._hints = hints
            self.refresh_bindings()

    def action_pause(self) -> None:
        self.pace.paused, self.pace.skipping = self.pace.running, False
        self.pace.hold(0)
        self.changed()

    def action_step(self) -> None:
        self.pace.paused, self.pace.skipping = True, False
        if not self.stopped:
            self.report(self._tick(), briefly=False)
        self.changed()

    def action_speed(self, by: int) -> None:
        self.pace.shift(by)
        self.changed()

    def action_skip(self) -> None:
        self.pace.skipping = not (self.pace.skipping or self.stopped)
        self.changed()
