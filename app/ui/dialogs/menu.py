"""A list to choose from, by letter, by arrows or by mouse."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Resize
from textual.widgets import OptionList

from app.ui.dialogs.base import Dialog
from app.ui.keymap import bind, bindings_of
from app.ui.text import Text, line, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.options import LIST_KEYS, Options
from app.ui.widgets.panel import Panel
from generation.frozen import Frozen

T = TypeVar("T")
Action = Callable[[], object]
"""The value of a choice that does something. Open its menu with `operator.call` as `then`."""

ROW_LETTERS = [letter for letter in ascii_lowercase if letter not in "hjkl"]
"""A movement key that is still held when a menu opens must not choose from it."""
_OWN_LETTERS = [*ROW_LETTERS, *"ABCDEFG"]
"""Those that a row may ask for."""


def answer(id: str, keys: str, label: str) -> Binding:
    """A fixed key for a `Menu` subclass. It picks the choice whose `binding` is this id."""
    return bind(id, keys, f"answer({id!r})", label, priority=True)


YES_AND_NO = (answer("dialog.yes", "y", "Yes"), answer("dialog.no", "n", "No"))


class Choice(Frozen, Generic[T], kw_only=False):
    """A row of a menu."""

    value: T | None
    """Choosing `None` is the same as pressing Escape."""
    label: Text
    detail: Text = ""
    """Shown under the list while this choice is highlighted."""
    binding: str | None = None
    """The id of one of its menu's answers. Left out, the choices are lettered in order."""
    enabled: bool = True
    letter: str | None = None
    """For a row that keeps its letter however the list changes."""


class Menu(Dialog[T]):
    """The letter that opened a menu, if it is repeated, only highlights its row.

    Pass `spends` if a choice costs or destroys something. Then the same goes for Enter, and for a
    key that came from another menu.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("dialog.choose", "enter", "choose", "Choose", priority=True),
        *LIST_KEYS,
        *(Binding(letter, f"pick({letter!r})", priority=True) for letter in _OWN_LETTERS),
    ]

    def __init__(
        self,
        title: Text,
        choices: Sequence[Choice[T]],
        *,
        text: Text = "",
        start: int = 0,
        width: int = 60,
        spends: bool = False,
    ) -> None:
        super().__init__(title, width=width)
        streak = studio_of(self).key_streak
        guarded = streak.key and (spends or not (streak.in_dialog or streak.key == "enter"))
        self._guarded_streak = streak.number if guarded else None
        self.choices = choices
        self._keys = self._key_labels()
        self._lead = Panel(text, classes="lead")
        self._detail = Panel(classes="detail")
        self._list = Options(*map(self._row, self._keys, choices))
        self._list.highlighted = min(start, len(choices) - 1) if choices else None

    def _key_labels(self) -> list[str]:
        keymap = studio_of(self).keymap
        defaults = {each.id: each.key.split(",") for each in bindings_of(self) if each.id}
        labels = {id: keymap.label(id) for id in defaults}
        # Textual leaves a rebound answer's old letter with no binding at all.
        taken = {key for id, keys in defaults.items() for key in (*keys, *keymap.keys(id))}
        free = [letter for letter in _OWN_LETTERS if letter not in taken]
        kept = {choice.letter for choice in self.choices}
        spare = (letter for letter in free if letter in ROW_LETTERS and letter not in kept)

        def label(choice: Choice[T]) -> str:
            if choice.binding:
                return labels[choice.binding]
            return choice.letter if choice.letter and choice.letter in free else next(spare, " ")

        return [label(choice) for choice in self.choices]

    def _row(self, key: str, choice: Choice[T]) -> Text:
        width = max(2, *map(len, self._keys))
        if choice.enabled:
            return line((f" {key:<{width}} ", "bold $accent"), choice.label)
        return line((f" {'-':<{width}} {plain(choice.label).plain}", "$muted"))

    def relabel(self, index: int, label: Text) -> None:
        row = self._row(self._keys[index], Choice(self.choices[index].value, label))
        self._list.replace_option_prompt_at_index(index, row)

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
        streak, index = studio_of(self).key_streak, self._list.highlighted
        if index is None:
            return
        if streak.number != self._guarded_streak or self.choices[index].value is None:
            self._take(self.choices[index])
        elif self.choices[index].enabled:
            other = self._keys[index] if streak.key == "enter" else "Enter"
            self.query_one("#frame").border_subtitle = plain(f"Press {other} if you mean it")

    def action_pick(self, letter: str) -> None:
        if letter in self._keys:
            self._list.highlighted = self._keys.index(letter)
            self.action_choose()

    def action_answer(self, id: str) -> None:
        for index, choice in enumerate(self.choices):
            if choice.binding == id:
                self._list.highlighted = index
                self.action_choose()

    def _take(self, choice: Choice[T]) -> None:
        if choice.enabled:
            self.finish(choice.value)


class Confirm(Menu[bool]):
    """Enter gives the safe answer, unless `default` says that yes is safe."""

    BINDINGS: ClassVar[list[BindingType]] = [*YES_AND_NO]

    def __init__(
        self,
        title: Text,
        question: Text,
        yes: str = "Yes",
        no: str = "No",
        *,
        default: bool = False,
    ) -> None:
        choices = [Choice(True, yes, binding="dialog.yes"), Choice(False, no, binding="dialog.no")]
        super().__init__(title, choices, text=question, start=0 if default else 1, width=56)


def _height(text: Text, width: int) -> int:
    """Including the blank line or rule beside it."""
    return plain(text).get_height({}, width) + 1 if text else 0
