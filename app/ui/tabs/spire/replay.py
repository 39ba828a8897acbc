"""Watches a climb played again."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from app.game.core.events import Event
from app.game.spire.climb import Climb
from app.storage.replay import Diverged, Replay
from app.ui.keymap import bind
from app.ui.tabs.spire.view import ClimbView
from app.ui.text import line, meter
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel

_SPEEDS = (1, 2, 5, 10, 50)
"""Commands a second."""
_FRAMES = 10


class Rerun(ClimbView):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("rerun.pause", "space", "pause", "Play/pause"),
        bind("rerun.step", "full_stop", "step", "Step"),
        bind("rerun.faster", "plus,equals_sign", "speed(1)", "Faster"),
        bind("rerun.slower", "minus", "speed(-1)", "Slower"),
        bind("rerun.floor", "greater_than_sign", "next_floor", "Next floor"),
        bind("rerun.leave", "escape", "leave", "Leave"),
    ]

    def __init__(self, replay: Replay[Climb], leave: Callable[[], object]) -> None:
        super().__init__(replay.game)
        self.replay, self.action_leave = replay, leave
        self.paused, self._speed, self._owed = False, 1, 0.0
        self._progress = Panel(id="progress")

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._progress

    def on_mount(self) -> None:
        self.paused = not self.studio.settings.animation
        self.set_interval(1 / _FRAMES, self._tick)

    def hints(self) -> Sequence[Hint]:
        return [f"rerun.{id}" for id in ("pause", "step", "faster", "slower", "floor", "leave")]

    def redraw(self) -> None:
        super().redraw()
        replay = self.replay
        state = "ended" if replay.finished else "paused" if self.paused else "playing"
        words = f" turn {self.climb.state.turns} · {_SPEEDS[self._speed]}/s · {state:<7}"
        self._progress.show(
            lambda width: line(
                ("Replay ", "bold $primary"),
                meter(replay.position, len(replay), max(width - len(words) - 7, 1), "$primary"),
                words,
            )
        )

    def _tick(self) -> None:
        if not (self.paused or self.replay.finished):
            steps, self._owed = divmod(self._owed + _SPEEDS[self._speed] / _FRAMES, 1)
            if steps:
                self._advance(int(steps))

    def _advance(self, steps: int, *, one_floor: bool = False) -> None:
        replay, depth, events = self.replay, self.climb.state.depth, list[Event]()
        try:
            for _ in range(min(steps, len(replay) - replay.position)):
                events += replay.step()
                if one_floor and self.climb.state.depth != depth:
                    break
        except Diverged as error:
            self.paused = True
            self.studio.warn(f"The replay has left the record: {error}.")
        self.present(events[-20:])

    def action_pause(self) -> None:
        self.paused = not self.paused
        self.redraw()

    def action_step(self) -> None:
        self.paused = True
        self._advance(1)

    def action_speed(self, by: int) -> None:
        self._speed = max(0, min(self._speed + by, len(_SPEEDS) - 1))
        self.redraw()

    def action_next_floor(self) -> None:
        self._advance(len(self.replay), one_floor=True)
