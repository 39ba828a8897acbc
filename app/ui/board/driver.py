"""Carries out the player's commands on a board: singly, or many from one key."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from textual.timer import Timer

from app.game.core.events import Event, ItemHandled
from app.game.core.run import Command
from app.game.grid.ai.auto_travel import AutoMove, AutoRest, Stopped
from app.game.grid.commands import Interact, Sell
from app.game.grid.events import HarmfulTerrainMet, Question, TraderMet, WoundUp
from app.game.grid.view import HeroView
from app.game.grid.world import World
from app.ui.board.board import Board
from app.ui.board.item_menus import ItemMenus
from app.ui.board.questions import question
from app.ui.text import Text, line, plain

_FRAME_SECONDS = 1 / 60
_RESTS_PER_FRAME = 12
_UNANIMATED_STEPS = 500


class Playable(Protocol):
    @property
    def view(self) -> HeroView: ...

    @property
    def world(self) -> World:
        """Only asked for odds and comparisons, which give nothing hidden away."""


class Driver(Board):
    """`do` gives a command to the game. Set `over` when the game will take no more."""

    def __init__(
        self,
        game: Callable[[], Playable],
        do: Callable[[Any], Sequence[Event]] | None = None,
        *,
        id: str | None = None,
    ) -> None:
        super().__init__(lambda: game().view, id=id)
        self._game, self._do = game, do or (lambda _: ())
        self.over = do is None
        self.auto_move: AutoMove | None = None
        self._last_events: Sequence[Event] = ()
        self._ticker: Timer | None = None

    @property
    def world(self) -> World:
        return self._game().world

    @property
    def item_menus(self) -> ItemMenus:
        return ItemMenus(self.world, self.view.hero, self.studio.look)

    def say(self, remark: str) -> None:
        self.halt()
        self.present((), plain(remark, "$secondary"))

    def act(self, command: Command) -> None:
        self.halt()
        self._answer(self._do(command))

    def _answer(self, events: Sequence[Event], *remarks: Text) -> None:
        self.present(events, *self._advice(events), *remarks, *self._alarm(events))
        for event in () if self.over else events:
            if isinstance(event, TraderMet):
                self.studio.open(self.item_menus.shop(event.options), self._trade)
            elif dialog := question(self.world, event):
                self.studio.open(dialog, self.act)

    def _alarm(self, events: Sequence[Event]) -> list[Text]:
        readied = any(isinstance(event, WoundUp) for event in events)
        if readied and not self.over and self.view.hero.at in self.view.marked():
            return [
                plain("You stand where it will land. Step off the marked tiles.", "bold $error")
            ]
        return []

    def _advice(self, events: Sequence[Event]) -> list[Text]:
        taken = [e.name for e in events if isinstance(e, ItemHandled) and e.verb in ("take", "buy")]
        if not taken:
            return []
        key = plain(self.studio.keymap.label("play.wear"), "bold $accent")
        return [
            line(f"The {name} would serve you well: ", key, " puts it on.")
            for name in self.item_menus.upgrades()
            if name in taken
        ]

    def _trade(self, choice: Command | str) -> None:
        """Each deal leads back to the list that it was made from."""
        if isinstance(choice, Command):
            self.act(choice)
        if isinstance(choice, Sell | str):
            start = choice.index if isinstance(choice, Sell) else 0
            self.studio.open(self.item_menus.to_sell(start), self._trade, lambda: self.act(Interact()))
        else:
            self.act(Interact())

    def begin(self, auto_move: AutoMove) -> None:
        """Take a step a frame, so that any key can break in."""
        self.halt()
        self.auto_move, self._last_events = auto_move, ()
        self._carry_on()
        if self.auto_move:
            self._ticker = self.set_interval(_FRAME_SECONDS, self._carry_on)

    def halt(self) -> None:
        if self._ticker:
            self._ticker.stop()
        self.auto_move = self._ticker = None

    def _carry_on(self) -> None:
        if (auto_move := self.auto_move) is None or self.app.screen is not self.screen:
            self.halt()
            return
        steps = _RESTS_PER_FRAME if isinstance(auto_move, Recover) else 1
        events: list[Event] = []
        remarks: list[Text] = []
        for _ in range(steps if self.studio.settings.animation else _UNANIMATED_STEPS):
            command = auto_move.next(self.view, self._last_events)
            if isinstance(command, Stopped):
                remarks.append(plain(command.reason, "$secondary"))
            else:
                self._last_events = self._do(command)
                events += self._last_events
            asked = any(
                isinstance(event, Question | HarmfulTerrainMet) for event in self._last_events
            )
            if remarks or asked or self.over:
                self.halt()
                break
        self._answer(events, *remarks)
