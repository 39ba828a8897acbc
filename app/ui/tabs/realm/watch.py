"""A live world: run by the clock, saved as it goes, and open to being taken over."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from app.game.core.events import Event
from app.game.realm.commands import Advance, Order, PostBounty, RealmCommand
from app.game.realm.events import Entered
from app.game.realm.loop import WorldLoop
from app.game.realm.orders import place_name
from app.storage.realm import trim_commands
from app.storage.saves.slot import Slot
from app.ui.help import with_keys
from app.ui.keymap import bind
from app.ui.tabs.autoplay import ACTIONS, AutoplayPage
from app.ui.tabs.pace import DEFAULT_SPEED
from app.ui.tabs.realm.board import RealmBoard
from app.ui.tabs.realm.cards import card_for
from app.ui.tabs.realm.orders import bounty_menu, building_menu, orders_menu
from app.ui.tabs.realm.pacing import fitting_speed
from app.ui.widgets.footer import Hint

_SECONDS_BETWEEN_SAVES = 2
"""By the wall clock, since a tick may take a second or a thousandth of one."""
_WELCOME = "{realm.orders} gives orders. {realm.take_over} takes over."
_SECONDS_WHEN_HURRIED = 3


class Watcher(AutoplayPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("realm.take_over", "T", "take_over", "Take over, or hand back"),
        bind(
            "realm.orders",
            "percent_sign",
            "orders",
            "Give orders: a stance, a bounty or a building",
        ),
        bind(
            "realm.bounty", "dollar_sign", "bounty", "Post a bounty, on the place looked at if any"
        ),
    ]

    def __init__(self, slot: Slot) -> None:
        super().__init__(DEFAULT_SPEED, Entered, lambda: fitting_speed(self.game))
        self._slot, self._unsaved, self._clock = slot, True, ""
        self.game: WorldLoop = slot.run.game
        self.board = RealmBoard(lambda: self.game, self._do)

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        doing = "carries on" if self.game.state.tick else "sets out alone"
        welcome = with_keys(_WELCOME, self.studio.keymap)
        self.board.messages.add([f"{self.game.hero.name} {doing}.", welcome])
        self._wait_for_reading(())
        self.call_after_refresh(self._autosave)
        self.set_interval(_SECONDS_BETWEEN_SAVES, self._autosave)

    def _do(self, command: RealmCommand) -> Sequence[Event]:
        trim_commands(self._slot.run)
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
        if cursor := board.map.cursor:
            is_place = board.outdoors and place_name(self.game.content, self.game.land, cursor)
            return [*[("realm.bounty", "Bounty")] * bool(is_place), *board.hints(), *clock[:2]]
        pause, step, faster, slower, skip = clock
        own = [
            ("realm.orders", "Orders"),
            ("realm.chronicle", "Story"),
            ("realm.take_over", "Take over"),
        ]
        rest = [("play.look", "Look"), ("play.leave", "New world"), ("play.replay", "Replay")]
        pace = [faster, slower] if self.pace.running else [step]
        return [pause, *own, *pace, *board.map_hints(), skip, step, faster, slower, *rest]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self.stopped and action in ACTIONS)

    @property
    def stopped(self) -> bool:
        return not self.board.over

    def advance(self) -> Sequence[Event]:
        events = self._do(Advance())
        self._wait_for_reading(events)
        return events

    def _wait_for_reading(self, events: Sequence[Event]) -> None:
        """The automatic speed waits for every card. The others wait only as an age ends."""
        if self.game.state.age.outcome:
            self.pace.skipping = False
        if card := card_for(self.game, events):
            if self.pace.is_automatic:
                self.pace.hold(card.seconds)
            elif self.game.state.age.outcome:
                self.pace.hold(_SECONDS_WHEN_HURRIED)

    def report(self, events: Sequence[Event], *, briefly: bool) -> None:
        self.board.is_clock_running = self.pace.running
        self.board.report(events, briefly=briefly)

    def show_progress(self) -> None:
        clock = f"tick {self.game.state.tick} · {'your move' if self.stopped else self.pace.label}"
        if clock != self._clock:
            self._clock = clock
            self.board.show_clock(clock)

    def action_take_over(self) -> None:
        self.pace.skipping = False
        self.board.hand_over(to_player=self.board.over)
        self.changed()

    def action_orders(self) -> None:
        self.studio.open(orders_menu(self.game), self._give)

    def action_bounty(self) -> None:
        board, game = self.board, self.game
        at = board.map.cursor if board.outdoors else None
        if at and place_name(game.content, game.land, at):
            self._give(PostBounty(None if at == game.state.orders.bounty else at))
        else:
            self._give("bounty")

    def _give(self, order: Order | str) -> None:
        if isinstance(order, str):
            menu = bounty_menu if order == "bounty" else building_menu
            self.studio.open(menu(self.game), self._give)
        else:
            self.board.present(self._do(order))
