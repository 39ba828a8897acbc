"""Pinning a floor, and the list of pins."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

import msgspec
from textual.binding import BindingType

from app.storage.pinned_floor import PinnedFloor
from app.storage.pins import FLOOR_HAS_CHANGED, BadPins, Pin, Pins
from app.ui.dialogs import Choice, Menu, Prompt
from app.ui.host import Host
from app.ui.keymap import bind
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.floor_choice import FloorChoice
from app.ui.tabs.seeds.inspected_floor import InspectedFloor
from app.ui.tabs.seeds.tuning import recipe_in
from app.ui.text import Text, line
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.content.recipe_file import load_recipe
from generation.content.writer import table_of
from generation.errors import UndercroftError, UsageError
from generation.generator import GENERATORS
from generation.pipeline.seed import parse_seed

LONGEST_NOTE = 500


def known_pins(studio: Host, game: str | None = None) -> list[Pin]:
    try:
        return Pins(studio.home.saves).read(game)
    except UndercroftError as error:
        studio.warn(str(error))
        return []


def is_usable(pin: Pin) -> bool:
    """False for a pin whose game or seed was edited into nonsense."""
    try:
        parse_seed(pin.seed)
    except UsageError:
        return False
    return pin.game in GENERATORS


def choice_for_pin(studio: Host, browser: FloorBrowser, pin: Pin) -> FloorChoice:
    """The floor as it was pinned. If its seed still gives it, it comes with its steps."""
    choice = FloorChoice(pin.game, parse_seed(pin.seed), pin.depth)
    pinned = Pins(studio.home.saves).floor_of(pin)
    if pinned is None:
        studio.tell(FLOOR_HAS_CHANGED, "warning", seconds=10)
        return choice
    stored = choice._replace(pinned=pinned, recipe=_recipe_of(pin, pinned.content))
    if pinned.content.digest == browser.sources.content.digest:
        choice = choice._replace(recipe=stored.recipe)
    with suppress(UndercroftError):
        if browser.make(stored).same_floor(browser.make(choice)):
            return choice
    return stored


def _recipe_of(pin: Pin, content: Content) -> Recipe | None:
    try:
        return load_recipe(pin.recipe, content) if pin.recipe else None
    except UndercroftError as error:
        raise BadPins(f"the pin's recipe cannot be read: {error}") from None


def _pin_for(inspected: InspectedFloor) -> Pin:
    """With no note yet."""
    choice, recipe = inspected.choice, None
    if choice.game == "dungeon":
        recipe = table_of(recipe_in(inspected.generator.sources))
    return Pin(choice.game, str(choice.seed), choice.depth, recipe=recipe)


def pin_prompt(studio: Host, inspected: InspectedFloor) -> Prompt:
    pin = _pin_for(inspected)
    note = next((old.note for old in known_pins(studio) if old.same_place(pin)), "")

    def keep(typed: str) -> str:
        if len(typed) > LONGEST_NOTE:
            raise UsageError(
                f"the note is {len(typed)} characters, and the limit is {LONGEST_NOTE}"
            )
        floor = PinnedFloor(inspected.floor, inspected.generator.sources.content)
        Pins(studio.home.saves).add(msgspec.structs.replace(pin, note=typed.strip()), floor)
        studio.tell(f"Pinned. {studio.keymap.label('seeds.pins')} lists the pins.")
        return typed

    text = f"Seed {pin.seed}, floor {pin.depth}. The pin keeps this floor just as it is."
    return Prompt("Pin", text, value=note, placeholder="A note, if you like", check=keep)


class PinList(Menu[Pin]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("pins.remove", "delete", "unpin", "Unpin", priority=True),
    ]

    def __init__(self, pins: Sequence[Pin], how_to_pin: str) -> None:
        self._pins = list(filter(is_usable, pins))
        self._removed: set[Pin] = set()
        choices = [Choice(pin, self._label(pin), pin.note) for pin in self._pins]
        text = "" if choices else f"Nothing is pinned yet. {how_to_pin} pins the floor on show."
        super().__init__("Pins", choices, text=text, width=72)

    def _label(self, pin: Pin) -> Text:
        return line(
            ("unpinned  " * (pin in self._removed), "$error"),
            (pin.seed, "bold"),
            (f"  {pin.game} floor {pin.depth}  ", "$muted"),
            ("has changed  " * (pin.floor_id is None), "$warning"),
            pin.note.replace("\n", " "),
        )

    def hints(self) -> Sequence[Hint]:
        return (
            [("dialog.choose", "Inspect"), ("pins.remove", "Unpin, or undo")] if self._pins else []
        )

    def action_unpin(self) -> None:
        """The row stays until the list is closed, so that a slip can be undone."""
        if (index := self._list.highlighted) is None:
            return
        pin, studio = self._pins[index], studio_of(self)
        store = Pins(studio.home.saves)
        try:
            store.add(pin) if pin in self._removed else store.remove(pin)
        except UndercroftError as error:
            studio.warn(str(error))
            return
        self._removed ^= {pin}
        self.relabel(index, self._label(pin))
