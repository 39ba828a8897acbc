"""A live world: run by the clock, saved as it goes, and open to being taken over."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from app.game.core.events import Event
from app.game.realm.commands import Advance, RealmCommand
from app.game.realm.events import Entered
from app.game.realm.loop import WorldLoop
from app.storage.realm import trim_journal
from app.storage.saves.slot import Slot
from app.ui.help import with_keys
from app.ui.keymap import bind
from app.ui.tabs.autoplay import ACTIONS, AutoplayPage
from app.ui.tabs.pace import DEFAULT_SPEED
from app.ui.tabs.realm.board import RealmBoard
from app.ui.text import plain
from app.ui.widgets.footer import Hint

_SECONDS_BETWEEN_SAVES = 2
"""By the wall clock, since a tick may take a second or a thousandth of one."""
_WELCOME = "{realm.take_over} takes over. A click inspects."


class Watcher(AutoplayPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("realm.take_over", "T", "take_over", "Take over, or hand back"),
    ]

    def __init__(self, slot: Slot) -> None:
        super().__init__(DEFAULT_SPEED, Entered)
        self._slot, self._unsaved, self._clock = slot, True, ""
        self.game: WorldLoop = slot.run.game
        self.board = RealmBoard(lambda: self.game, self._do)

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        doing = "carries on" if self.game.state.tick else "sets out alone"
        welcome = with_keys(_WELCOME, self.studio.keymap)
        self.board.messages.add([f"{self.game.hero.name} {doing}.", welcome])
        self.call_after_refresh(self._autosave)
        self.set_interval(_SECONDS_BETWEEN_SAVES, self._autosave)

    def _do(self, command: RealmCommand) -> Sequence[Event]:
        trim_journal(self._slot.run)
        self._unsaved = True
        return self._slot.run.do(command)

    def _autosave(self) -> None:
        if self._unsaved and self.is_attached:
            self._unsaved = False
            self._slot.save()

    def hints(self) -> Sequence[Hint]:
        board, clock = self.board, super().hints()
        if not board.over:
            return [*[("realm.take_over", "Hand back")] * (not board.map.cursor), *board.hints()]
        if board.map.cursor:
            return [*board.hints(), *clock[:2]]
        rest = [("play.look", "Look"), ("play.leave", "New world"), ("play.replay", "Replay")]
        return [*clock, ("realm.take_over", "Take over"), *board.map_hints(), *rest]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self.stopped and action in ACTIONS)

    @property
    def stopped(self) -> bool:
        return not self.board.over

    def advance(self) -> Sequence[Event]:
        return self._do(Advance())

    def report(self, events: Sequence[Event], *, briefly: bool) -> None:
        self.board.report(events, briefly=briefly)

    def show_progress(self) -> None:
        clock = f"tick {self.game.state.tick} · {'your move' if self.stopped else self.pace.label}"
        if clock != self._clock:
            self._clock, self.board.map.border_subtitle = clock, plain(clock)

    def action_take_over(self) -> None:
        self.pace.skipping = False
        self.board.hand_over(to_player=self.board.over)
        self.changed()
