"""The board with its clock: pause, step, speed, skip, and taking over."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.timer import Timer
from textual.widget import Widget

from app.game.core.events import Event
from app.game.realm.events import Entered
from app.ui.help import with_keys
from app.ui.keymap import bind
from app.ui.tabs.realm.board import RealmBoard
from app.ui.tabs.realm.feed import Feed, Live
from app.ui.tabs.realm.pace import Pace
from app.ui.text import plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint

_FRAMES = 16
_FRAMES_A_TURN = 4
"""Portals turn once in this many frames."""
_WHILE_WATCHING = {"pause", "step", "speed", "skip", "peek"}
_WELCOME = "{realm.take_over} takes over. A click inspects."


class Watcher(Widget):
    DEFAULT_CSS = "Watcher { width: 1fr; height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("realm.pause", "space", "pause", "Pause or play"),
        bind("realm.step", "full_stop", "step", "One tick"),
        bind("realm.faster", "plus,equals_sign", "speed(1)", "Faster"),
        bind("realm.slower", "minus", "speed(-1)", "Slower"),
        bind("realm.skip", "greater_than_sign", "skip", "Skip to the next dungeon"),
        bind("realm.take_over", "T", "take_over", "Take over, or hand back"),
        bind("realm.peek", "w", "peek", "See the world from a dungeon"),
        bind("realm.minimap", "m", "minimap", "Show or hide the minimap"),
    ]

    def __init__(self, feed: Feed, *, paused: bool) -> None:
        super().__init__()
        self.feed, self.board, self.pace = feed, RealmBoard(feed), Pace(paused=paused)
        self._timer: Timer | None = None
        self._frames = 0
        self._clock = ""
        self._hints: Sequence[Hint] = ()

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        game, keymap = self.feed.game, studio_of(self).keymap
        name, tick, log = game.hero.name, game.state.tick, self.board.messages
        if isinstance(self.feed, Live):
            opening = f"{name} {'carries on' if tick else 'sets out alone'}."
            log.add([opening, with_keys(_WELCOME, keymap)])
        else:
            log.add([f"A replay of {name}'s world, from tick {tick}."])
        self._timer = self.set_interval(1 / _FRAMES, self._frame)
        self._show_clock()

    def wind(self, *, running: bool) -> None:
        """The world waits while its tab is hidden."""
        self.board.halt()
        if self._timer:
            self._timer.resume() if running else self._timer.pause()

    def hints(self) -> Sequence[Hint]:
        board = self.board
        if not board.over:
            return [*[("realm.take_over", "Hand back")] * (not board.map.cursor), *board.hints()]
        pause: Hint = ("realm.pause", "Pause" if self.pace.running else "Play")
        if board.map.cursor:
            return [("play.cancel", "Back"), ("play.fight", "Next"), pause, ("realm.step", "Step")]
        hints: list[Hint] = [pause, ("realm.step", "Step"), "realm.faster", "realm.slower"]
        hints.append(("realm.skip", "Skip"))
        hints.append(
            ("realm.take_over", "Take over") if isinstance(self.feed, Live) else "replay.leave"
        )
        hints += [("realm.minimap", "Map")] * (not board.has_class("-tall"))
        hints += [("realm.peek", "World")] * (self.feed.game.depths is not None)
        return [*hints, ("play.look", "Inspect"), ("realm.new", "New world")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "take_over":
            return isinstance(self.feed, Live)
        return self.board.over or action not in _WHILE_WATCHING

    def _frame(self) -> None:
        board, before = self.board, self.board.frame
        if isinstance(self.feed, Live):
            self.feed.autosave()
        if self.app.screen is not self.screen:
            return
        if studio_of(self).settings.animation:
            self._frames += 1
            board.frame = self._frames // _FRAMES_A_TURN
        ticks, events, hurried = 0, list[Event](), self.pace.hurried
        for _ in self.pace.due() if board.over else ():
            events += self._advance()
            ticks += 1
        if ticks:
            board.report(events, briefly=hurried)
        elif board.frame != before and board.outdoors:
            board.redraw()
        self._show_clock()
        if board.over and (hints := self.hints()) != self._hints:
            self._hints = hints
            self.refresh_bindings()

    def _advance(self) -> Sequence[Event]:
        feed, pace = self.feed, self.pace
        events = () if feed.finished else feed.advance()
        if pace.skipping and any(isinstance(event, Entered) for event in events):
            pace.skipping = False
            self.refresh_bindings()
        if feed.finished:
            pace.paused, pace.skipping = True, False
            self.board.say(feed.problem or "The replay ends here.")
        return events

    def _show_clock(self) -> None:
        state = self.pace.label if self.board.over else "your move"
        clock = f"{'' if isinstance(self.feed, Live) else 'replay · '}tick"
        clock += f" {self.feed.game.state.tick} · {state}"
        if clock != self._clock:
            self._clock, self.board.map.border_subtitle = clock, plain(clock)

    def _changed(self) -> None:
        self._show_clock()
        self.refresh_bindings()

    def action_pause(self) -> None:
        self.pace.paused, self.pace.skipping = self.pace.running, False
        self._changed()

    def action_step(self) -> None:
        self.pace.paused, self.pace.skipping = True, False
        self.board.report(self._advance(), briefly=False)
        self._changed()

    def action_speed(self, by: int) -> None:
        self.pace.shift(by)
        self._changed()

    def action_skip(self) -> None:
        self.pace.skipping = not self.pace.skipping
        self._changed()

    def action_take_over(self) -> None:
        self.pace.skipping = False
        self.board.hand_over(to_player=self.board.over)
        self._changed()

    def action_peek(self) -> None:
        self.board.peek()

    def action_minimap(self) -> None:
        self.board.toggle_class("-flipped")
        self.call_after_refresh(self.board.redraw)
