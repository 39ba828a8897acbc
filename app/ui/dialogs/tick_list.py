"""A list in which any number of rows can be ticked."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.widgets import OptionList

from app.ui.dialogs.menu import Choice, Menu
from app.ui.keymap import bind
from app.ui.widgets.footer import Hint


class TickList(Menu[list[Any]]):
    """Gives what is ticked. What was there already keeps its order and its repeats."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("dialog.tick", "space", "tick", "Tick", priority=True),
    ]

    def __init__(self, title: str, text: str, known: Sequence[Any], ticked: Sequence[Any]) -> None:
        self._known = list(dict.fromkeys([*ticked, *known]))
        self._ticked = list(ticked)
        super().__init__(title, list(map(self._choice, self._known)), text=text)

    def _choice(self, value: Any) -> Choice[list[Any]]:
        return Choice([value], f"{'[x]' if value in self._ticked else '[ ]'} {value}")

    def hints(self) -> Sequence[Hint]:
        return ["dialog.tick", ("dialog.choose", "Done")]

    def action_tick(self) -> None:
        if (index := self._list.highlighted) is None:
            return
        value = self._known[index]
        others = [each for each in self._ticked if each != value]
        self._ticked = others if value in self._ticked else [*others, value]
        self.relabel(index, self._choice(value).label)

    def action_pick(self, letter: str) -> None:
        if letter in self._keys:
            self._list.highlighted = self._keys.index(letter)
            self.action_tick()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default()
        self.action_tick()

    def action_choose(self) -> None:
        self.finish(self._ticked)
