"""A list to choose from, by letter, by arrows or by mouse."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Resize
from textual.widgets import OptionList

from app.ui.dialogs.base import Dialog
from app.ui.keymap import bind
from app.ui.text import Text, line, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.options import Options
from app.ui.widgets.panel import Panel

T = TypeVar("T")

LETTERS = [letter for letter in ascii_lowercase if letter not in "hjkl"]
"""A movement key that is still held when a menu opens must not choose from it."""
_HOTKEYS = (*LETTERS, *"hl01345679")


@dataclass(frozen=True)
class Choice(Generic[T]):
    value: T | None
    """`None` is as good as Escape."""
    label: Text
    detail: Text = ""
    """Shown under the list while this choice is highlighted."""
    key: str | None = None
    """A small letter or a digit. Left out, the choices are lettered in order."""
    enabled: bool = True


class Menu(Dialog[T]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("dialog.choose", "enter", "choose", "Choose", priority=True),
        bind("dialog.up", "up,k,8", "shift(-1)", "Up", priority=True),
        bind("dialog.down", "down,j,2", "shift(1)", "Down", priority=True),
        *(Binding(k, f"pick('{k}')", priority=True) for k in _HOTKEYS),
    ]

    def __init__(
        self,
        title: Text,
        choices: Sequence[Choice[T]],
        *,
        text: Text = "",
        start: int = 0,
        width: int = 60,
    ) -> None:
        super().__init__(title, width=width)
        taken = {choice.key for choice in choices}
        spare = (letter for letter in LETTERS if letter not in taken)
        self.choices = choices
        self._keys = [_usable(choice.key) or next(spare, " ") for choice in choices]
        self._lead = Panel(text, classes="lead")
        self._detail = Panel(classes="detail")
        self._list = Options(*map(self._row, self._keys, choices))
        self._list.highlighted = min(start, len(choices) - 1) if choices else None

    @staticmethod
    def _row(key: str, choice: Choice[T]) -> Text:
        if choice.enabled:
            return line((f" {key}  ", "bold $accent"), choice.label)
        return line((f" -  {plain(choice.label).plain}", "$muted"))

    @property
    def highlighted(self) -> Choice[T] | None:
        return None if self._list.highlighted is None else self.choices[self._list.highlighted]

    def body(self) -> ComposeResult:
        if self._lead.text:
            yield self._lead
        yield self._list
        if any(choice.detail for choice in self.choices):
            yield self._detail

    def hints(self) -> Sequence[Hint]:
        return ["dialog.choose"] if self.choices else []

    def on_resize(self, event: Resize) -> None:
        """Give the detail one height for all choices, and the list whatever is left."""
        width = max(min(self._width, event.size.width) - 4, 1)
        detail = max((_height(choice.detail, width) for choice in self.choices), default=0)
        room = event.size.height - 4 - _height(self._lead.text, width)
        detail = max(min(detail, room - min(len(self.choices), 5)), 0)
        self._detail.styles.height = detail
        self._list.styles.max_height = max(room - detail, 1)
        self._list.scroll_to_highlight()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._detail.show(self.choices[event.option_index].detail)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._take(self.choices[event.option_index])

    def action_shift(self, by: int) -> None:
        if self._list.highlighted is not None:
            self._list.highlighted = (self._list.highlighted + by) % len(self.choices)

    def action_choose(self) -> None:
        if self.highlighted:
            self._take(self.highlighted)

    def action_pick(self, key: str) -> None:
        if key in self._keys:
            self._list.highlighted = self._keys.index(key)
            self.action_choose()

    def _take(self, choice: Choice[T]) -> None:
        if choice.enabled:
            self.finish(choice.value)


class Confirm(Menu[bool]):
    """Enter gives the safe answer, unless `default` says that yes is safe."""

    def __init__(
        self,
        title: Text,
        question: Text,
        yes: str = "Yes",
        no: str = "No",
        *,
        default: bool = False,
    ) -> None:
        choices = [Choice(True, yes, key="y"), Choice(False, no, key="n")]
        super().__init__(title, choices, text=question, start=0 if default else 1, width=56)


def _usable(key: str | None) -> str | None:
    return key if key and key in _HOTKEYS else None


def _height(text: Text, width: int) -> int:
    """With the line that sets it apart."""
    return plain(text).get_height({}, width) + 1 if text else 0
