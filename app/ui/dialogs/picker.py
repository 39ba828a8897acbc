"""A dialog with a long list, which typing a few letters narrows."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.events import Resize
from textual.widgets import Input

from app.ui.dialogs.base import Dialog
from app.ui.dialogs.menu import Choice
from app.ui.keymap import bind
from app.ui.text import Text, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.text_field import TextField, wait_for_typing
from app.ui.widgets.virtual_list import VirtualList

T = TypeVar("T")

_DETAIL_HEIGHT = 3
_MAX_ROWS = 30


class Picker(Dialog[T]):
    DEFAULT_CSS = """
    Picker Input { margin-bottom: 1; }
    Picker .detail { color: $muted; }
    """
    PROMPT = "Type to search"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("picker.choose", "enter", "choose", "Choose", priority=True),
        bind("picker.up", "up", "shift(-1)", "Up", priority=True),
        bind("picker.down", "down", "shift(1)", "Down", priority=True),
        bind("picker.page_up", "pageup", "shift(-10)", "Page up", priority=True),
        bind("picker.page_down", "pagedown", "shift(10)", "Page down", priority=True),
    ]

    def __init__(self, title: Text, choices: Sequence[Choice[T]], *, width: int = 60) -> None:
        super().__init__(title, width=width)
        self._choices = self.found = choices
        self._search = TextField(placeholder=self.PROMPT, max_length=0)
        self._typed: str | None = None
        self.rows = VirtualList()
        self._detail = Panel(classes="detail")
        self._detail.styles.height = _DETAIL_HEIGHT + 1

    def body(self) -> ComposeResult:
        self._fit(self.app.size.height)
        yield from (self._search, self.rows, self._detail)

    def hints(self) -> Sequence[Hint]:
        return ["picker.choose", "picker.up", "picker.down"]

    def on_mount(self) -> None:
        self.set_focus(self._search)
        self._show()

    def on_resize(self, event: Resize) -> None:
        self._fit(event.size.height)

    def _fit(self, height: int) -> None:
        detailed = not self._choices or any(choice.detail for choice in self._choices)
        self._detail.display = detailed
        room = height - 6 - (_DETAIL_HEIGHT + 1) * detailed
        self.rows.styles.height = max(min(len(self._choices) or _MAX_ROWS, room, _MAX_ROWS), 1)

    def matching(self, typed: str) -> Sequence[Choice[T]]:
        ranked = ((_rank(choice, typed.casefold()), choice) for choice in self._choices)
        return [choice for rank, choice in sorted(ranked, key=lambda pair: -pair[0]) if rank]

    def take(self, value: T) -> None:
        self.finish(value)

    def retype(self, text: str) -> None:
        self._search.value, self._search.cursor_position = text, len(text)
        self._show()

    def _show(self) -> None:
        if self._search.value != self._typed:
            self._typed = self._search.value
            self.found = self.matching(self._typed)
            self.rows.index = 0
        found = self.found
        self.rows.fill(len(found), lambda n, _: found[n].label, empty=" Nothing is called that.")
        self._detail.show(found[self.rows.index].detail if found else "")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._show()

    def on_virtual_list_clicked(self) -> None:
        self._choose()

    async def action_shift(self, by: int) -> None:
        await wait_for_typing(self._search)
        self._show()
        self.rows.move(by)
        self._show()

    async def action_choose(self) -> None:
        await wait_for_typing(self._search)
        self._choose()

    def _choose(self) -> None:
        self._show()
        choice = self.found[self.rows.index] if self.found else None
        if choice and choice.enabled and choice.value is not None:
            self.take(choice.value)


def _rank(choice: Choice[T], typed: str) -> int:
    """3 if a word of the label starts so, 2 if the label holds it, 1 if the detail does."""
    label, words = plain(choice.label).plain.casefold(), typed.split()
    if all(f" {word}" in f" {label}" for word in words):
        return 3
    if all(word in label for word in words):
        return 2
    return all(word in f"{label} {plain(choice.detail).plain.casefold()}" for word in words)
