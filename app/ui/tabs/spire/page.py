"""What the tab's pages share: a list of choices, and the keys that work it."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from app.ui.keymap import bind
from app.ui.tabs.spire.choices import NUMBERS, Choices
from app.ui.text import Text, line, plain
from app.ui.widgets.base import Responsive, css_beside
from app.ui.widgets.footer import Hint


class Page(Responsive, can_focus=True):
    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("spire.choose", "enter", "choose", "Choose", priority=True),
        bind("spire.up", "up,k", "arrow(0, -1)", "Up the list", priority=True),
        bind("spire.down", "down,j", "arrow(0, 1)", "Down the list", priority=True),
        bind("spire.left", "left,h", "arrow(-1, 0)", "Previous door or foe", priority=True),
        bind("spire.right", "right,l", "arrow(1, 0)", "Next door or foe", priority=True),
        *(bind(f"spire.{n}", n, f"number('{n}')", f"Choice {n}", priority=True) for n in NUMBERS),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.choices = Choices(self.take, id="choices", classes="box")

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self, _: object) -> None:
        self.call_after_refresh(self.redraw)

    def redraw(self) -> None:
        raise NotImplementedError

    def restyle(self) -> None:
        self.redraw()

    def hints(self) -> Sequence[Hint]:
        return ["spire.choose"]

    def padded(self, title: Text) -> Content:
        """Where only the top of a border is drawn, nothing else sets its title apart."""
        return plain(title) if self.has_class("-wide") else line(" ", title, " ")

    def key_for(self, id: str) -> str:
        return self.studio.keymap.label(id)

    def take(self, index: int) -> None:
        row = self.choices.rows[index]
        self.choices.index = index
        if row.barred:
            self.redraw()
        else:
            row.act()

    def action_choose(self) -> None:
        if self.choices.rows:
            self.take(self.choices.index)

    def action_number(self, key: str) -> None:
        if key in self.choices.numbered:
            self.take(self.choices.numbered[key])

    def action_arrow(self, dx: int, dy: int) -> None:
        self.choices.index = (self.choices.index + dx + dy) % max(len(self.choices.rows), 1)
        self.redraw()
