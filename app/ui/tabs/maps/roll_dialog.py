"""Shows several rolled versions of a map side by side, to choose one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.events import Click

from app.ui.dialogs import Choice, Dialog, Menu
from app.ui.dialogs.picker import Picker
from app.ui.keymap import bind
from app.ui.map.picture import Picture
from app.ui.map.pixels import Pixels
from app.ui.seeds import random_seed
from app.ui.tabs.maps.analysis import MapAnalysis
from app.ui.tabs.maps.map_picture import outline_of
from app.ui.tabs.maps.rolling import STOCK, Roll
from app.ui.text import Text, plain, spread
from app.ui.widgets.base import css_beside, studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.toolbar import Toolbar, ToolbarButton
from generation.authored.model import Vault
from generation.errors import UndercroftError
from generation.model.things import Monster
from generation.regenerate.one_stage import PARTS
from generation.words import capitalised, counted

_FEWEST, _MOST = 2, 4
_FRAME_ROWS = 10
"""The rows of the dialog that are not map."""
_MOST_FAILURES = 3
"""How many seeds may give nothing before it stops trying."""
_WHAT: dict[str | None, str] = {
    None: "Everything",
    **{part: f"Only the {part}" for part in PARTS},
    STOCK: "Monsters, traps and treasure",
}
_NOT_ROLLED = ("vault", "plan")
"""The layouts that cannot be grown round anything."""


class RollDialog(Dialog[Vault]):
    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("roll.take", "enter,space", "take", "Take this one", priority=True),
        bind("roll.previous", "left,h,4", "shift(-1)", "Previous", priority=True),
        bind("roll.next", "right,l,6,tab", "shift(1)", "Next", priority=True),
        bind("roll.again", "n", "roll", "Roll again", priority=True),
        bind("roll.what", "w", "what", "What", priority=True),
        bind("roll.style", "s", "style", "Style", priority=True),
    ]

    def __init__(self, roll: Roll) -> None:
        title = "Roll the selection" if roll.selection else "Roll the rest"
        super().__init__("Stock it" if roll.only == STOCK else title, width=200)
        self._roll, self._index = roll, 0
        self.candidates: list[MapAnalysis] = []
        self._warnings: list[str] = []
        """One for each candidate. It is empty for one that lacks nothing."""
        self._batch, self._failure = object(), ""
        fit = (self.app.size.width - 4) // (roll.analysis.floor.grid.width + 2)
        self.pictures = [Picture(classes="box") for _ in range(max(min(fit, _MOST), _FEWEST))]
        self._options, self._note = Toolbar(), Panel(id="note")

    def body(self) -> ComposeResult:
        yield from (self._options, Horizontal(*self.pictures), self._note)

    def hints(self) -> Sequence[Hint]:
        return ["roll.take", "roll.previous", "roll.next", "roll.again"]

    def on_mount(self) -> None:
        across, down = self._roll.analysis.floor.grid.width, self._roll.analysis.floor.grid.height
        scale = max((self.app.size.width // len(self.pictures) - 4) // across, 1)
        self.query_one("#frame").styles.height = max(down * scale // 2, 12) + _FRAME_ROWS
        self.action_roll()

    # Rolling

    def action_roll(self) -> None:
        roll, label = self._roll, studio_of(self).keymap.label
        what = _WHAT[roll.only].lower()
        style = roll.recipe.name if roll.recipe else "the map's own"
        self._options.set_buttons(
            [
                ToolbarButton(label("roll.what"), f"What: {what}", self.action_what),
                ToolbarButton(label("roll.style"), f"Style: {style}", self.action_style),
            ]
        )
        self.candidates, self._warnings, self._index, self._batch = [], [], 0, object()
        self._failure = ""
        for picture in self.pictures:
            picture.show(())
            picture.border_title, picture.border_subtitle = "Rolling…", ""
        self.action_shift(0)
        self.run_worker(partial(self._make, roll, self._batch), thread=True)

    def _make(self, roll: Roll, batch: object) -> None:
        def on_ui_thread(show: Callable[[], None]) -> None:
            self.call_later(lambda: show() if batch is self._batch else None)

        look, made, failed = studio_of(self).look, 0, 0
        while made < len(self.pictures) and batch is self._batch:
            try:
                found = roll.candidate(random_seed())
                warning = roll.warning_for(found)
            except UndercroftError as error:
                if (failed := failed + 1) == _MOST_FAILURES:
                    on_ui_thread(partial(self._give_up, str(error)))
                    return
            else:
                made += 1
                pixels = outline_of(found, look, with_things=True)
                on_ui_thread(partial(self._add, found, pixels, warning))

    def _add(self, found: MapAnalysis, pixels: Pixels, warning: str) -> None:
        picture, floor = self.pictures[len(self.candidates)], found.floor
        self.candidates.append(found)
        self._warnings.append(warning)
        monsters = sum(isinstance(thing, Monster) for thing in floor.things)
        picture.border_subtitle = f"{counted(len(floor.rooms), 'room')}, {counted(monsters, 'foe')}"
        picture.show(pixels)
        self.action_shift(0)

    def _give_up(self, reason: str) -> None:
        for picture in self.pictures[len(self.candidates) :]:
            picture.border_title = ""
        self._failure = reason
        self.action_shift(0)

    def on_unmount(self) -> None:
        self._batch = None

    # Choosing

    def action_shift(self, by: int) -> None:
        self._index = (self._index + by) % max(len(self.candidates), 1)
        for n, picture in enumerate(self.pictures):
            is_chosen = n == self._index and bool(self.candidates)
            picture.set_class(is_chosen, "-chosen")
            if n < len(self.candidates):
                mark = " !" * bool(self._warnings[n])
                picture.border_title = f"{'▸ ' * is_chosen}{'ABCD'[n]}{mark}"
        self._note.show(self._note_text())

    def _note_text(self) -> Text:
        if self._failure and not self.candidates:
            return plain(f"✗ {capitalised(self._failure)}", "$error")
        if self.candidates and (warning := self._warnings[self._index]):
            return plain(f"! {warning}", "$warning")
        return plain(self._roll.about, "$muted")

    def action_take(self) -> None:
        if self.candidates:
            self.finish(self.candidates[self._index].named)

    def on_click(self, event: Click) -> None:
        if event.widget in (ready := self.pictures[: len(self.candidates)]):
            self._index = ready.index(event.widget)
            self.action_take()

    def _change(self, change: dict[str, Any]) -> None:
        self._roll = self._roll._replace(**change)
        self.action_roll()

    def action_what(self) -> None:
        choices = [Choice[dict[str, Any]]({"only": part}, label) for part, label in _WHAT.items()]
        studio_of(self).open(Menu("What is made anew", choices), self._change)

    def action_style(self) -> None:
        recipes = self._roll.analysis.sources.content.recipes.values()
        choices = [Choice[dict[str, Any]]({"recipe": None}, "The map's own")]
        choices += (
            Choice({"recipe": r}, spread(r.name, plain(f"{r.layout}, tier {r.tier}", "$muted"), 53))
            for r in recipes
            if r.layout not in _NOT_ROLLED
        )
        studio_of(self).open(Picker("Roll it by a recipe", choices), self._change)
