"""The form for a vault's name, tier, kind, weight and notes, with its TOML beside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import Click, DescendantFocus
from textual.widgets import TextArea

from app.ui.dialogs import Dialog
from app.ui.editor.picker import TextField, wait_for_typing
from app.ui.editor.toolbar import Toolbar, ToolbarButton
from app.ui.keymap import bind
from app.ui.tabs.vaults.reports import toml_page
from app.ui.widgets.base import css_beside
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.authored import values
from generation.authored.model import KINDS, TIER_NAMES, Vault
from generation.authored.reader import parse_vault
from generation.authored.writer import toml_field, toml_value

UNTITLED = "Untitled"


class WordSelector(Toolbar, can_focus=True):
    """A row of words, of which the left and right keys choose one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("form.previous", "left,h,4", "turn(-1)", "Previous", priority=True),
        bind("form.next", "right,l,6,space", "turn(1)", "Next", priority=True),
    ]

    def __init__(self, words: Sequence[str], index: int, changed: Callable[[], None]) -> None:
        super().__init__()
        self._words, self.index, self._changed = words, index, changed

    def on_mount(self) -> None:
        self._choose(self.index)

    def action_turn(self, by: int) -> None:
        self._choose((self.index + by) % len(self._words))

    def _choose(self, index: int) -> None:
        self.index = index
        words = enumerate(self._words)
        self.set_buttons(
            [ToolbarButton("", word, partial(self._choose, n), n == index) for n, word in words]
        )
        self._changed()


class DetailsForm(Dialog[Vault]):
    """Escape keeps what was typed, unless the vault is `new`: then it cancels."""

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("form.accept", "enter", "accept", "Done", priority=True),
        bind("form.down", "tab,down", "field(1)", "Next field", priority=True),
        bind("form.up", "shift+tab,up", "field(-1)", "Previous field", priority=True),
    ]

    def __init__(self, vault: Vault, as_text: Callable[[Vault], str], *, new: bool = False) -> None:
        super().__init__("New vault" if new else "Details", width=110)
        self._vault, self._as_text, self._new = vault, as_text, new
        self._called = TextField("" if new else vault.name, UNTITLED, max_length=0)
        self._tier = WordSelector([name.title() for name in TIER_NAMES], vault.tier - 1, self._show)
        self._kind = WordSelector(KINDS, KINDS.index(vault.kind), self._show)
        self._weight = TextField(toml_field(vault, "weight"), "1")
        self._orient = WordSelector(("any way round", "as drawn"), not vault.orient, self._show)
        self._light = WordSelector(("lit", "dark"), vault.dark, self._show)
        self._tags = TextField(", ".join(vault.tags), "none", max_length=0)
        self._notes = TextArea(vault.notes, compact=True, placeholder="What is its idea?")
        self._notes.cursor_blink = self._notes.highlight_cursor_line = False
        self._toml, self._problem = Panel(), Panel(classes="problem")

    def body(self) -> ComposeResult:
        fields = {
            "Name": self._called,
            "Tier": self._tier,
            "Kind": self._kind,
            "Weight": self._weight,
            "Placed": self._orient,
            "Light": self._light,
            "Tags": self._tags,
            "Notes": self._notes,
        }
        with Horizontal(id="halves"):
            with Vertical(id="form"):
                for label, field in fields.items():
                    yield Horizontal(Panel(label, classes="label"), field, id=label.lower())
                yield self._problem
            yield VerticalScroll(self._toml, id="toml")

    def hints(self) -> Sequence[Hint]:
        return [("form.accept", "Start painting" if self._new else "Done"), "form.down"]

    def on_mount(self) -> None:
        self.set_focus(self._called)
        self._show()

    def _filled(self) -> tuple[Vault, str]:
        """The vault as the form has it, and why its weight will not do."""
        old, typed = self._vault, self._weight.value.strip().replace(",", ".") or "1"
        weighed = parse_vault(f'tier = 1\nmap = "#"\nweight = {toml_value(typed)}', "")
        tags = tuple(filter(None, map(values.line, self._tags.value.split(","))))
        vault = replace(
            old,
            name=values.line(self._called.value) or UNTITLED,
            tier=self._tier.index + 1,
            kind=KINDS[self._kind.index],
            weight=weighed.vault.weight if weighed.ok and weighed.vault else old.weight,
            orient=not self._orient.index,
            dark=bool(self._light.index),
            tags=old.tags if self._tags.value == ", ".join(old.tags) else tags,
            notes=values.text(self._notes.text),
        )
        return vault, "".join(problem.message for problem in weighed.errors)

    def _show(self) -> None:
        vault, problem = self._filled()
        self._problem.show(problem)
        self._toml.show(toml_page(self._as_text(vault)))

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        for label in self.query(".label"):
            label.set_class(label.parent is event.widget.parent, "-current")

    def on_input_changed(self) -> None:
        self._show()

    def on_text_area_changed(self) -> None:
        self._show()

    def action_field(self, by: int) -> None:
        (self.focus_next if by > 0 else self.focus_previous)()

    async def action_accept(self) -> None:
        await wait_for_typing(self.focused)
        vault, problem = self._filled()
        if problem:
            self.set_focus(self._weight)
        else:
            self.finish(vault)

    def on_click(self, event: Click) -> None:
        """A stray click outside the form does not close it."""
        event.prevent_default()

    def action_cancel(self) -> None:
        self.finish(None if self._new else self._filled()[0])
