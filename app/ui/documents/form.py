"""A dialog of labelled fields, and the fields that go in one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.events import Click, DescendantFocus
from textual.widget import Widget
from textual.widgets import TextArea

from app.ui.dialogs import Dialog
from app.ui.keymap import bind
from app.ui.text import Text
from app.ui.widgets.base import css_beside
from app.ui.widgets.panel import Panel
from app.ui.widgets.toolbar import Toolbar, ToolbarButton

T = TypeVar("T")

UNTITLED = "Untitled"


class WordSelector(Toolbar, can_focus=True):
    """A row of words, of which the left and right keys choose one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("form.previous", "left,h,4", "turn(-1)", "Previous", priority=True),
        bind("form.next", "right,l,6,space", "turn(1)", "Next", priority=True),
    ]

    def __init__(
        self, words: Sequence[str], index: int, changed: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self._words, self.index, self._changed = words, index, changed

    def on_mount(self) -> None:
        self._choose(self.index)

    def action_turn(self, by: int) -> None:
        self._choose((self.index + by) % len(self._words))

    def _choose(self, index: int) -> None:
        self.index = index
        self.set_buttons(self._shown())
        self._changed()

    def _shown(self) -> list[ToolbarButton]:
        words = enumerate(self._words)
        return [ToolbarButton("", w, partial(self._choose, n), n == self.index) for n, w in words]


class WordCycler(WordSelector):
    """For more words than fit in a row: it shows only the chosen one."""

    def _shown(self) -> list[ToolbarButton]:
        back, on = (partial(self.action_turn, by) for by in (-1, 1))
        word = ToolbarButton("", self._words[self.index], on, chosen=True)
        return [ToolbarButton("←", "", back), word, ToolbarButton("→", "", on)]


def text_box(text: str, placeholder: str) -> TextArea:
    box = TextArea(text, compact=True, placeholder=placeholder)
    box.cursor_blink = box.highlight_cursor_line = False
    return box


class Form(Dialog[T]):
    """A subclass has `action_accept`."""

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("form.accept", "enter", "accept", "Done", priority=True),
        bind("form.down", "tab,down", "field(1)", "Next field", priority=True),
        bind("form.up", "shift+tab,up", "field(-1)", "Previous field", priority=True),
    ]

    def __init__(self, title: Text, *, width: int) -> None:
        super().__init__(title, width=width)
        self.problem = Panel(classes="problem")

    def rows(self, fields: Mapping[str, Widget]) -> ComposeResult:
        """Each field beside its label, and then the place for what is wrong with them."""
        for label, field in fields.items():
            name = label.lower().replace(" ", "-")
            yield Horizontal(Panel(label, classes="label"), field, id=name, classes="row")
        yield self.problem

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        for label in self.query(".label"):
            label.set_class(label.parent is event.widget.parent, "-current")

    async def action_field(self, by: int) -> None:
        (self.focus_next if by > 0 else self.focus_previous)()

    def on_click(self, event: Click) -> None:
        """A stray click outside the form does not close it."""
        event.prevent_default()
