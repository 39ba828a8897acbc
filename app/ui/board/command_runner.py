"""Gives the player's commands to a game, singly or many from one key, and asks its questions."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from textual.timer import Timer
from textual.widget import Widget

from app.game.core.actor import Item
from app.game.core.describe import is_outclassed
from app.game.core.events import Event, ItemHandled, PackFull
from app.game.core.inventory import item_name
from app.game.core.run import Command
from app.game.grid.ai.auto_travel import AutoMove, AutoRest
from app.game.grid.ai.stop_rules import Stopped
from app.game.grid.commands import Buy, Interact
from app.game.grid.events import HarmfulTerrainMet, Question, TraderMet, WoundUp
from app.game.grid.view import HeroView
from app.game.grid.world import World
from app.ui.board.item_menus import ItemMenus
from app.ui.board.questions import question
from app.ui.board.trader_menus import TraderMenus
from app.ui.text import Text, line, plain
from app.ui.widgets.base import studio_of

_FRAME_SECONDS = 1 / 60
_RESTS_PER_FRAME = 12
_UNANIMATED_STEPS = 500


class Playable(Protocol):
    @property
    def view(self) -> HeroView: ...

    @property
    def world(self) -> World:
        """Only asked for odds and comparisons, which give nothing hidden away."""


class CommandRunner:
    """`do` gives a command to the game. `present` shows its events, and then any remarks."""

    def __init__(
        self,
        owner: Widget,
        game: Callable[[], Playable],
        do: Callable[[Any], Sequence[Event]],
        present: Callable[..., None],
        is_over: Callable[[], bool],
    ) -> None:
        self._owner, self._game, self._do = owner, game, do
        self._present, self._is_over = present, is_over
        self.auto_move: AutoMove | None = None
        self._last_events: Sequence[Event] = ()
        self._ticker: Timer | None = None
        self._named_spare: Item | None = None

    @property
    def item_menus(self) -> ItemMenus:
        game = self._game()
        return ItemMenus(game.world, game.view.hero, studio_of(self._owner).look)

    def act(self, command: Command) -> None:
        self.halt()
        self._show(self._do(command))

    def begin(self, auto_move: AutoMove) -> None:
        """Take a step a frame, so that any key can break in."""
        self.halt()
        self.auto_move, self._last_events = auto_move, ()
        self._step()
        if self.auto_move:
            self._ticker = self._owner.set_interval(_FRAME_SECONDS, self._step)

    def halt(self) -> None:
        if self._ticker:
            self._ticker.stop()
        self.auto_move = self._ticker = None

    def _step(self) -> None:
        studio = studio_of(self._owner)
        if (auto_move := self.auto_move) is None or studio.screen is not self._owner.screen:
            self.halt()
            return
        steps = _RESTS_PER_FRAME if isinstance(auto_move, AutoRest) else 1
        events: list[Event] = []
        remarks: list[Text] = []
        for _ in range(steps if studio.settings.animation else _UNANIMATED_STEPS):
            command = auto_move.next(self._game().view, self._last_events)
            if isinstance(command, Stopped):
                style = "bold $error" if command.is_urgent else "$secondary"
                remarks.append(plain(command.reason, style))
            else:
                self._last_events = self._do(command)
                events += self._last_events
            asked = any(isinstance(e, Question | HarmfulTerrainMet) for e in self._last_events)
            if remarks or asked or self._is_over() or not self.auto_move:
                self.halt()
                break
        self._show(events, *remarks)

    def _show(self, events: Sequence[Event], *remarks: Text) -> None:
        advice = [*self._gear_advice(events), *self._room_advice(events)]
        self._present(events, *advice, *remarks, *self._attack_warning(events))
        studio, game = studio_of(self._owner), self._game()
        for event in () if self._is_over() else events:
            if isinstance(event, TraderMet):
                stock, sold = game.view.stock_at(event.at), game.view.sold_rows(event.at)
                studio.open(TraderMenus(self.item_menus).shop(stock, sold), self._trade)
            elif dialog := self.item_menus.question(game.view, event) or question(
                game.world, event
            ):
                studio.open(dialog, self.act)

    def _attack_warning(self, events: Sequence[Event]) -> list[Text]:
        view, readied = self._game().view, any(isinstance(event, WoundUp) for event in events)
        if readied and not self._is_over() and view.hero.at in view.marked():
            warning = "You stand where it will land. Step off the marked tiles."
            return [plain(warning, "bold $error")]
        return []

    def _gear_advice(self, events: Sequence[Event]) -> list[Text]:
        taken = [e.name for e in events if isinstance(e, ItemHandled) and e.verb in ("take", "buy")]
        if not taken:
            return []
        key = plain(studio_of(self._owner).keymap.label("play.wear"), "bold $accent")
        return [
            line(f"The {name} would serve you well: ", key, " puts it on.")
            for name in self.item_menus.upgrades()
            if name in taken
        ]

    def _room_advice(self, events: Sequence[Event]) -> list[Text]:
        """When something is left for want of room, name an outclassed item, once."""
        if not any(isinstance(event, PackFull) for event in events):
            return []
        world = self._game().world
        spare = next((i for i in world.hero.pack if is_outclassed(world, world.hero, i)), None)
        if spare is None or spare is self._named_spare:
            return []
        self._named_spare, name = spare, item_name(world.content, world.hero, spare)
        key = plain(studio_of(self._owner).keymap.label("play.pack"), "bold $accent")
        return [line(f"You could do without the {name}: ", key, " lets you drop it.")]

    def _trade(self, choice: Any) -> None:
        """Each deal leads back to the list that it was made from."""
        if isinstance(choice, Command):
            self.act(choice)
        menus = TraderMenus(self.item_menus)
        if not isinstance(choice, Buy) and (menu := menus.after(choice)):
            studio_of(self._owner).open(menu, self._trade, lambda: self.act(Interact()))
        else:
            self.act(Interact())
