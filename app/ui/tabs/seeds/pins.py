"""Pinning a floor, and the list of pins."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from app.storage.pins import Pin, Pins
from app.ui.dialogs import Choice, Menu, Prompt
from app.ui.keymap import bind
from app.ui.tabs.seeds.subject import Place
from app.ui.text import Text, line
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from generation.errors import UndercroftError, UsageError
from generation.generator import GAMES
from generation.pipeline.seed import parse_seed

if TYPE_CHECKING:
    from app.ui.shell.studio import Studio

LONGEST_NOTE = 500


def known_pins(studio: "Studio", game: str | None = None) -> list[Pin]:
    try:
        return Pins(studio.home.saves).read(game)
    except UndercroftError as error:
        studio.warn(str(error))
        return []


def place_of(pin: Pin) -> Place | None:
    """None for a pin that was edited into nonsense."""
    try:
        return Place(pin.game, parse_seed(pin.seed), pin.depth) if pin.game in GAMES else None
    except UsageError:
        return None


def pin_prompt(studio: "Studio", place: Place) -> Prompt:
    key = place.game, str(place.seed), place.depth
    note = next((pin.note for pin in known_pins(studio) if pin.place == key), "")

    def keep(typed: str) -> str:
        if len(typed) > LONGEST_NOTE:
            raise UsageError(
                f"the note is {len(typed)} characters, and the limit is {LONGEST_NOTE}"
            )
        Pins(studio.home.saves).add(Pin(*key, typed.strip()))
        studio.tell(f"Pinned. {studio.keymap.label('seeds.pins')} lists the pins.")
        return typed

    text = f"Seed {place.seed}, floor {place.depth}."
    if place.marks:
        text += f" A pin does not hold the rest: {', '.join(place.marks)}."
    return Prompt("Pin", text, value=note, placeholder="A note, if you like", check=keep)


class PinList(Menu[Place]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("pins.remove", "delete", "unpin", "Unpin", priority=True),
    ]

    def __init__(self, pins: Sequence[Pin], how_to_pin: str) -> None:
        self._pins = [(pin, place) for pin in pins if (place := place_of(pin))]
        self._removed: set[Pin] = set()
        choices = [Choice(place, self._label(pin), pin.note) for pin, place in self._pins]
        text = "" if choices else f"Nothing is pinned yet. {how_to_pin} pins the floor on show."
        super().__init__("Pins", choices, text=text, width=72)

    def _label(self, pin: Pin) -> Text:
        return line(
            ("unpinned  " * (pin in self._removed), "$error"),
            (pin.seed, "bold"),
            (f"  {pin.game} floor {pin.depth}  ", "$muted"),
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
        (pin, place), studio = self._pins[index], studio_of(self)
        store = Pins(studio.home.saves)
        try:
            store.add(pin) if pin in self._removed else store.remove(pin)
        except UndercroftError as error:
            studio.warn(str(error))
            return
        self._removed ^= {pin}
        row = self._row(self._keys[index], Choice(place, self._label(pin)))
        self._list.replace_option_prompt_at_index(index, row)
