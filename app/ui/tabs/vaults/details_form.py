"""The form for a vault's name, tier, kind, weight and notes, with its TOML beside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll

from app.ui.documents.form import UNTITLED, Form, WordSelector, text_box
from app.ui.tabs.vaults.reports import toml_page
from app.ui.widgets.base import css_beside
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.text_field import TextField, wait_for_typing
from generation.authored import values
from generation.authored.model import KINDS, TIER_NAMES, Vault
from generation.authored.reader import parse_vault
from generation.authored.writer import toml_field, toml_value


class DetailsForm(Form[Vault]):
    """Escape keeps what was typed, unless the vault is `new`: then it cancels."""

    DEFAULT_CSS = css_beside(__file__)

    def __init__(self, vault: Vault, as_text: Callable[[Vault], str], *, new: bool = False) -> None:
        super().__init__("New vault" if new else "Details", width=110)
        self._vault, self._as_text, self._new = vault, as_text, new
        self._name_field = TextField("" if new else vault.name, UNTITLED, max_length=0)
        self._tier = WordSelector([name.title() for name in TIER_NAMES], vault.tier - 1, self._show)
        self._kind = WordSelector(KINDS, KINDS.index(vault.kind), self._show)
        self._weight = TextField(toml_field(vault, "weight"), "1")
        self._orient = WordSelector(("any way round", "as drawn"), not vault.orient, self._show)
        self._light = WordSelector(("lit", "dark"), vault.dark, self._show)
        self._tags = TextField(", ".join(vault.tags), "none", max_length=0)
        self._notes = text_box(vault.notes, "What is its idea?")
        self._toml = Panel()

    def body(self) -> ComposeResult:
        fields = {
            "Name": self._name_field,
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
                yield from self.rows(fields)
            yield VerticalScroll(self._toml, id="toml")

    def hints(self) -> Sequence[Hint]:
        return [("form.accept", "Start painting" if self._new else "Done"), "form.down"]

    def on_mount(self) -> None:
        self.set_focus(self._name_field)
        self._show()

    def _filled(self) -> tuple[Vault, str]:
        """The vault as the form has it, and why its weight will not do."""
        old, typed = self._vault, self._weight.value.strip().replace(",", ".") or "1"
        weighed = parse_vault(f'tier = 1\nmap = "#"\nweight = {toml_value(typed)}', "")
        tags = tuple(filter(None, map(values.line, self._tags.value.split(","))))
        vault = replace(
            old,
            name=values.line(self._name_field.value) or UNTITLED,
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
        self.problem.show(problem)
        self._toml.show(toml_page(self._as_text(vault)))

    def on_input_changed(self) -> None:
        self._show()

    def on_text_area_changed(self) -> None:
        self._show()

    async def action_accept(self) -> None:
        await wait_for_typing(self.focused)
        vault, problem = self._filled()
        if problem:
            self.set_focus(self._weight)
        else:
            self.finish(vault)

    def action_cancel(self) -> None:
        self.finish(None if self._new else self._filled()[0])
