"""The replay page: any game's view, with a progress bar and keys to step back."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, ClassVar, Protocol, cast

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from app.game.core.events import Event
from app.storage.saves.replay import Diverged, Replay
from app.ui.board.view import PlayView
from app.ui.keymap import bind
from app.ui.tabs.autoplay import AutoplayPage
from app.ui.tabs.pace import DEFAULT_SPEED
from app.ui.text import line, meter
from app.ui.widgets.footer import Hint
from app.ui.widgets.log import MessageLog
from app.ui.widgets.panel import Panel


class ReplayView(Protocol):
    """A widget that shows a game as it is replayed."""

    can_focus: bool

    @property
    def messages(self) -> MessageLog: ...

    def report(self, events: Sequence[Event], *, briefly: bool) -> None: ...


class ReplayPage(AutoplayPage):
    """`body` must look up `replay.game` anew each time, since a step back replaces it."""

    DEFAULT_CSS = """
    ReplayPage > #progress { height: 1; padding: 0 1; text-wrap: nowrap; }
    ReplayPage.-tall PlayView.-tall MessageLog { height: 5; }
    ReplayPage.-tall RealmBoard.-below #banner { display: none; }
    ReplayPage.-tall RealmBoard.-tall #stage MessageLog { height: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("watch.back", "comma,left", "back", "Step back"),
        bind("watch.restart", "less_than_sign,home", "restart", "From the start"),
        bind("watch.leave", "escape", "leave", "Leave"),
    ]

    def __init__(
        self,
        replay: Replay[Any],
        body: ReplayView,
        landmark: type[Event],
        leave: Callable[[], Awaitable[None]],
        speed: int = DEFAULT_SPEED,
    ) -> None:
        super().__init__(speed, landmark)
        self.replay, self.body, self._leave = replay, body, leave
        self.can_focus = not body.can_focus
        self._diverged = False
        self._progress = Panel(id="progress")

    def compose(self) -> ComposeResult:
        yield from (cast(Widget, self.body), self._progress)

    def hints(self) -> Sequence[Hint]:
        pause, step, *pace = super().hints()
        if isinstance(self.body, PlayView) and self.body.map.cursor:
            return [*self.body.hints(), pause, step]
        look = ["play.look"] * isinstance(self.body, PlayView)
        return [pause, step, ("watch.back", "Back"), "watch.leave", *pace, *look, "watch.restart"]

    @property
    def stopped(self) -> bool:
        return self.replay.finished or self._diverged

    def advance(self) -> Sequence[Event]:
        try:
            return self.replay.step()
        except Diverged as error:
            self._diverged = True
            self.studio.warn(f"The replay has left the record: {error}.")
            return ()

    def report(self, events: Sequence[Event], *, briefly: bool) -> None:
        self.body.report(events, briefly=briefly)

    def show_progress(self) -> None:
        self._progress.show(self._progress_line)

    def _progress_line(self, width: int) -> Content:
        replay, state = self.replay, "ended" if self.stopped else self.pace.label
        words = f" turn {replay.game.summary().turns} · {state:<14}"
        bar = meter(replay.position, len(replay), max(width - len(words) - 7, 1), "$primary")
        return line(("Replay ", "bold $primary"), bar, words)

    def _seek(self, position: int) -> None:
        """The last step is reported alone, so that the log has it as it did the first time."""
        self.replay.rewind(max(position - 1, 0))
        self._diverged = self.pace.skipping = False
        self.body.messages.clear()
        for goal in (position - 1, position):
            events = list[Event]()
            while self.replay.position < goal and not self.stopped:
                events += self.advance()
            self.report(events, briefly=goal < position)
        self.changed()

    def action_back(self) -> None:
        self.pace.paused = True
        self._seek(max(self.replay.position - 1, 0))

    def action_restart(self) -> None:
        self._seek(0)

    def action_leave(self) -> None:
        self.studio.soon(self._leave)
