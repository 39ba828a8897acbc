"""The form for one monster or item, with its description and its odds beside the fields."""

import asyncio
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import DescendantFocus
from textual.widget import Widget
from textual.widgets import Input

from app.jobs.duels import run_duels
from app.ui.content_forms import previews
from app.ui.content_forms.fields import (
    Field,
    OneOf,
    Table,
    Typed,
    item_fields,
    monster_fields,
    summary,
    with_keys,
)
from app.ui.content_forms.lists import ListField, StepField, open_list
from app.ui.dialogs import Confirm
from app.ui.documents.form import Form
from app.ui.editor.picker import TextField, wait_for_typing
from app.ui.host import Host
from app.ui.keymap import bind
from app.ui.text import Text, plain
from app.ui.widgets.base import css_beside
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Excerpt, Panel
from generation.authored import values
from generation.content.creatures import MonsterDef
from generation.content.items import ItemDef
from generation.content.model import Content
from generation.content.schema import BadKey, build_fields
from generation.content.writer import table_of

Entry = MonsterDef | ItemDef
_LULL_SECONDS = 0.4


class ContentForm(Form[Entry]):
    """Its result has the id that it was given."""

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("form.save", "ctrl+s", "save", "Save", priority=True)
    ]

    def __init__(self, title: Text, studio: Host, start: Entry) -> None:
        super().__init__(title, width=96)
        self._studio, self._start, self._content = studio, start, studio.content
        self._is_monster = isinstance(start, MonsterDef)
        self._table: Table = table_of(start)
        self._entry: Entry = start
        """The last that the fields made sense as."""
        self._fault: BadKey | None = None
        self._fields: dict[Widget, Field] = {}
        self._description, self._results = Excerpt(id="description"), Panel(id="fares")
        self._help = Panel(id="help")

    def body(self) -> ComposeResult:
        with Horizontal(id="halves"):
            yield VerticalScroll(*self._rows(), id="fields", can_focus=False)
            yield Vertical(self._description, self._results, id="preview")
        yield self._help

    def hints(self) -> Sequence[Hint]:
        if isinstance(self.focused, ListField):
            return [("form.accept", "Choose"), "form.save", "form.down"]
        return [("form.accept", "Save"), "form.down"]

    def on_mount(self) -> None:
        self.set_focus(next(iter(self._fields)))
        self.call_after_refresh(self._follow_focus)
        self._show(fight=True)

    # The fields

    def _rows(self) -> list[Widget]:
        asked = monster_fields if self._is_monster else item_fields
        found = asked(self._content, table_of(self._start), self._table)
        self._fields = {self._widget_for(field): field for field in found}
        return [
            Horizontal(Panel(field.label, classes="label"), widget, classes="row")
            for widget, field in self._fields.items()
        ]

    def _widget_for(self, field: Field) -> Widget:
        if isinstance(field, Typed):
            return TextField(str(self._table.get(field.key, getattr(self._entry, field.key))))
        if isinstance(field, OneOf) and not field.is_long:
            names = list(field.options)
            if (chosen := field.chosen(self._table)) is None:
                names.insert(0, chosen := "as it was")
            own = {key: self._table.get(key) for keys in field.options.values() for key in keys}
            cycler = StepField(names, names.index(chosen), lambda: turned(names[cycler.index]))

            def turned(name: str) -> None:
                if name != (field.chosen(self._table) or "as it was"):
                    self._change(field.options.get(name, own))

            return cycler
        return ListField(partial(self._open_list, field))

    def _open_list(self, field: Field) -> None:
        open_list(self._studio, field, self._table, self._chosen)

    def _chosen(self, keys: Table) -> None:
        """A choice may set a key that has a field of its own, as a wand's use sets its range."""
        self._change(keys)
        for widget, field in self._fields.items():
            if isinstance(widget, Input) and isinstance(field, Typed) and field.key in keys:
                widget.value = str(getattr(self._entry, field.key))

    def on_input_changed(self, event: Input.Changed) -> None:
        if isinstance(field := self._fields.get(event.input), Typed):
            self._change({field.key: values.line(event.value)})

    def _change(self, keys: Table) -> None:
        kind, before = self._table.get("kind"), self._entry
        self._table = with_keys(self._table, keys)
        try:
            self._entry, self._fault = self._built(), None
        except BadKey as fault:
            self._fault = fault
        if self._table.get("kind") != kind:
            self.call_later(self._rebuild_fields)
        self._show(fight=_combat_keys(self._entry) != _combat_keys(before))

    def _built(self) -> Entry:
        """By the same rules as a content file."""
        kind, content = type(self._start), self._content
        tables = {each.name: getattr(content, each.name) for each in fields(content)}
        stated = build_fields(kind, self._table, tables)
        try:
            return kind(id=self._start.id, **stated)
        except ValueError as error:
            raise BadKey((), str(error)) from None

    async def _rebuild_fields(self) -> None:
        """Another kind of item has other fields."""
        place = list(self._fields).index(self.focused) if self.focused in self._fields else 0
        holder = self.query_one("#fields")
        async with holder.batch():
            await holder.remove_children()
            await holder.mount_all(self._rows())
        self.set_focus(list(self._fields)[place])
        self._show()

    # The preview

    def _show(self, fight: bool = False) -> None:
        for widget, field in self._fields.items():
            if isinstance(widget, ListField):
                widget.say(summary(field, self._table))
        id, look, content = self._entry.id, self._studio.look, self._with_entry()
        if self._is_monster:
            self._description.show(previews.monster_description(content, id, look))
            if fight:
                self._fight(content)
        else:
            self._description.show(previews.item_description(content, id, look))
            self._results.show(previews.item_table(content, id))
        self._show_help()

    def _with_entry(self) -> Content:
        table = "monsters" if self._is_monster else "items"
        changed: dict[str, Any] = {
            table: getattr(self._content, table) | {self._entry.id: self._entry}
        }
        return replace(self._content, **changed)

    @work(group="duels", description="duels", exclusive=True)
    async def _fight(self, content: Content) -> None:
        self._results.show(previews.duel_table(content, {}))
        await asyncio.sleep(_LULL_SECONDS)
        duels = run_duels(content, self._entry.id)
        while results := await asyncio.to_thread(next, duels, None):
            self._results.show(previews.duel_table(content, results))

    def _at_fault(self) -> Widget | None:
        key = self._fault and self._fault.path[:1]
        typed = ((w, f) for w, f in self._fields.items() if isinstance(f, Typed))
        return next((widget for widget, field in typed if (field.key,) == key), None)

    def _show_help(self) -> None:
        if self._fault:
            problem = str(self._fault).replace("int, got str", "a whole number")
            if widget := self._at_fault():
                problem = f"{self._fields[widget].label}: {problem.partition(': ')[2]}"
            self._help.show(plain(f"✗ {problem.replace('int ', 'a number ')}", "$error"))
        elif self.focused in self._fields:
            self._help.show(plain(self._fields[self.focused].help, "$muted"))

    @on(DescendantFocus)
    def _follow_focus(self) -> None:
        """A long line shows its beginning while it is not being typed in."""
        for field in self.query(Input):
            if not field.has_focus:
                field.cursor_position = 0
        self._show_help()
        self.refresh_bindings()

    # Leaving

    async def action_accept(self) -> None:
        if isinstance(self.focused, ListField):
            self.focused.action_open()
        else:
            await self.action_save()

    async def action_save(self) -> None:
        await wait_for_typing(self.focused)
        typed = {
            field.key: values.line(widget.value)
            for widget, field in self._fields.items()
            if isinstance(widget, Input) and isinstance(field, Typed)
        }
        self._change(typed)
        if self._fault:
            self.set_focus(self._at_fault() or self.focused)
        else:
            self.finish(self._entry)

    def action_cancel(self) -> None:
        if self._entry == self._start:
            self.finish(None)
            return
        question = Confirm("Leave the form?", "What you changed is not saved.", "Leave", "Stay")
        self._studio.open(question, lambda leave: leave and self.call_later(self.finish, None))


def _combat_keys(entry: Entry) -> Table:
    looks = ("name", "text", "glyph", "colour", "verb", "weight")
    return {key: value for key, value in table_of(entry).items() if key not in looks}
