"""A run played again: the keys, the clock and the progress bar, round any game's view."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from app.game.core.events import Event
from app.storage.replay import Diverged, Replay
from app.ui.keymap import bind, bindings_of
from app.ui.text import line, meter
from app.ui.widgets.base import Responsive
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from app.ui.play.board import Board
    from app.ui.tabs.spire.view import ClimbView

_SPEEDS = (1, 2, 5, 10, 20, 60, 200, 600)
"""Commands a second."""
_FRAMES = 20
_EVENTS_TOLD = 40


class Playback(Responsive, can_focus=True):
    """`body` must look up `replay.game` anew each time, since a step back replaces it."""

    DEFAULT_CSS = "Playback > #progress { height: 1; padding: 0 1; text-wrap: nowrap; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("replay.pause", "space", "pause", "Play/pause", show=True),
        bind("replay.step", "full_stop,right", "step", "Step", show=True),
        bind("replay.faster", "plus,equals_sign", "speed(1)", "Faster", show=True),
        bind("replay.slower", "minus", "speed(-1)", "Slower", show=True),
        bind("replay.leave", "escape", "leave", "Leave", show=True),
        bind("replay.floor", "greater_than_sign", "next_floor", "Next floor", show=True),
        bind("replay.back", "comma,left", "back", "Step back"),
        bind("replay.restart", "less_than_sign,home", "restart", "From the start"),
    ]

    def __init__(
        self,
        replay: Replay[Any],
        body: "Board | ClimbView",
        leave: Callable[[], Awaitable[None]],
        *,
        speed: int,
    ) -> None:
        super().__init__()
        self.replay, self._body, self._leave = replay, body, leave
        self.paused = False
        self._speed, self._owed = _SPEEDS.index(speed), 0.0
        self._progress = Panel(id="progress")

    def compose(self) -> ComposeResult:
        yield from (self._body, self._progress)

    def on_mount(self) -> None:
        self.halt(not self.studio.settings.animation)
        self.set_interval(1 / _FRAMES, self._tick)

    def hints(self) -> Sequence[Hint]:
        return [b.id for b in bindings_of(self) if b.show and b.id]

    def halt(self, paused: bool = True) -> None:
        self.paused = paused
        self._progress.show(self._progress_line)

    def _progress_line(self, width: int) -> Content:
        replay = self.replay
        state = "ended" if replay.finished else "paused" if self.paused else "playing"
        words = f" turn {replay.game.state.turns} · {_SPEEDS[self._speed]}/s · {state:<7}"
        bar = meter(replay.position, len(replay), max(width - len(words) - 7, 1), "$primary")
        return line(("Replay ", "bold $primary"), bar, words)

    def _tick(self) -> None:
        if not self.paused and not self.replay.finished and self.app.screen is self.screen:
            steps, self._owed = divmod(self._owed + _SPEEDS[self._speed] / _FRAMES, 1)
            if steps:
                self._advance(int(steps))

    def _advance(self, steps: int, *, one_floor: bool = False) -> None:
        replay, events = self.replay, list[Event]()
        depth = replay.game.state.depth
        try:
            for _ in range(min(steps, len(replay) - replay.position)):
                events += replay.step()
                if one_floor and replay.game.state.depth != depth:
                    break
        except Diverged as error:
            self.paused = True
            self.studio.warn(f"The replay has left the record: {error}.")
        self._body.present(events[-_EVENTS_TOLD:])
        self._progress.show(self._progress_line)

    def _seek(self, position: int) -> None:
        """The last step is played alone, so that the log tells of it as it did the first time."""
        self.replay.rewind(max(position - 1, 0))
        self._body.messages.clear()
        if position:
            self._advance(position - 1 - self.replay.position)
        self._advance(position - self.replay.position)

    def action_pause(self) -> None:
        self.halt(not self.paused)

    def action_step(self) -> None:
        self.paused = True
        self._advance(1)

    def action_speed(self, by: int) -> None:
        self._speed = max(0, min(self._speed + by, len(_SPEEDS) - 1))
        self._progress.show(self._progress_line)

    def action_next_floor(self) -> None:
        self._advance(len(self.replay), one_floor=True)

    def action_back(self) -> None:
        self.paused = True
        self._seek(max(self.replay.position - 1, 0))

    def action_restart(self) -> None:
        self._seek(0)

    def action_leave(self) -> None:
        self.studio.soon(self._leave)
