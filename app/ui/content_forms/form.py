"""The form for a monster, item, skill, trigger or effect, with a preview beside the fields."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import DescendantFocus
from textual.widget import Widget
from textual.widgets import Input

from app.game.core.trigger_words import describe_trigger
from app.jobs.duels import run_duels
from app.ui.content_forms import previews
from app.ui.content_forms.entry_fields import item_fields, monster_fields
from app.ui.content_forms.fields import (
    Field,
    KindField,
    OneOf,
    Parts,
    Table,
    Typed,
    summary,
    updated,
)
from app.ui.content_forms.lists import ListField, ListOpener, StepField
from app.ui.content_forms.rule_fields import (
    effect_fields,
    effect_words,
    skill_fields,
    trigger_fields,
)
from app.ui.dialogs import Action, Choice, Confirm
from app.ui.documents.form import Form
from app.ui.host import Host
from app.ui.keymap import bind
from app.ui.text import Text, plain
from app.ui.widgets.base import css_beside
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Excerpt, Panel
from app.ui.widgets.text_field import TextField, wait_for_typing
from generation.authored import values
from generation.content.creatures import MonsterDef
from generation.content.effects import Effect, SkillDef
from generation.content.items import ItemDef
from generation.content.model import Content
from generation.content.schema import BadKey, build_fields
from generation.content.triggers import Trigger
from generation.content.writer import table_of

Entry = MonsterDef | ItemDef | SkillDef
Definition = Entry | Trigger | Effect
SkillChoices = Callable[[Callable[[str], None]], Sequence[Choice[Action]]]
"""The ways to make or change a skill, given what to do with its id once it is saved."""

F = TypeVar("F", bound=Field)
_PAUSE_BEFORE_DUELS = 0.4


class ContentForm(Form[Any]):
    """Its result is of the kind that it was given, with the same id."""

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("form.save", "ctrl+s", "save", "Save", priority=True)
    ]

    def __init__(
        self,
        title: Text,
        studio: Host,
        start: Definition,
        skill_choices: SkillChoices = lambda _: (),
        of_hero: bool = False,
    ) -> None:
        """`of_hero` is for a trigger: whether an item has it, and not a monster."""
        super().__init__(title, width=112)
        self._studio, self._start, self._of_hero = studio, start, of_hero
        self._is_part = isinstance(start, Trigger | Effect)
        self.set_class(self._is_part, "-part")
        self._lists = ListOpener(
            studio, self._take_choice, self._edit_part, skill_choices(self._add_skill)
        )
        self._table: Table = table_of(start)
        self._entry: Definition = start
        """The last that the fields made sense as."""
        self._fault: BadKey | None = None
        self._fields: dict[Widget, Field] = {}
        self._description, self._results = Excerpt(id="description"), Panel(id="results")
        self._help = Panel(id="help")

    @property
    def _content(self) -> Content:
        return self._studio.content

    def body(self) -> ComposeResult:
        with Horizontal(id="halves"):
            yield VerticalScroll(*self._rows(), id="fields", can_focus=False)
            yield Vertical(self._description, self._results, id="preview")
        yield self._help

    def hints(self) -> Sequence[Hint]:
        save = "Done" if self._is_part else "Save"
        if isinstance(self.focused, ListField):
            return [("form.accept", "Choose"), ("form.save", save), "form.down"]
        return [("form.accept", save), "form.down"]

    def on_mount(self) -> None:
        self.set_focus(next(iter(self._fields)))
        self.call_after_refresh(self._follow_focus)
        self._show(fight=True)

    # The fields

    def _current_fields(self) -> list[Field]:
        given = self._content, table_of(self._start), self._table
        match self._start:
            case MonsterDef():
                return monster_fields(*given)
            case ItemDef():
                return item_fields(*given)
            case SkillDef():
                return skill_fields(*given)
            case Trigger():
                return trigger_fields(*given, self._of_hero)
        return effect_fields(*given)

    def _rows(self) -> list[Widget]:
        self._fields = {self._widget_for(field): field for field in self._current_fields()}
        return [
            Horizontal(Panel(field.label, classes="label"), widget, classes="row")
            for widget, field in self._fields.items()
        ]

    def _widget_for(self, field: Field) -> Widget:
        if isinstance(field, Typed):
            value = self._table.get(field.key, getattr(self._entry, field.key))
            return TextField("" if value is None else str(value))
        if isinstance(field, OneOf) and not field.is_long:
            names = list(field.options)
            if (chosen := field.chosen(self._table)) is None:
                names.insert(0, chosen := "as it was")
            own = {key: self._table.get(key) for keys in field.options.values() for key in keys}
            cycler = StepField(names, names.index(chosen), lambda: turned(names[cycler.index]))

            def turned(name: str) -> None:
                if name != (field.chosen(self._table) or "as it was"):
                    self._change(self._refreshed(field).options.get(name, own))

            return cycler
        return ListField(partial(self._open_list, field))

    def _refreshed(self, field: F) -> F:
        """Its options may have changed with the other fields, or with the content."""
        alike = (each for each in self._current_fields() if each.label == field.label)
        return next((each for each in alike if isinstance(each, type(field))), field)

    def _open_list(self, field: Field) -> None:
        if self._fault and isinstance(field, Parts):
            self.set_focus(self._faulty_widget() or self.focused)
        else:
            self._lists.open(self._refreshed(field), self._table, self._entry)

    def _edit_part(self, field: Parts, start: Definition, done: Callable[[Any], None]) -> None:
        form = ContentForm(field.noun.capitalize(), self._studio, start, of_hero=field.of_hero)
        self._studio.open(form, done)

    def _add_skill(self, id: str) -> None:
        self._fields = dict(zip(self._fields, self._current_fields(), strict=True))
        self._change({"skills": [*dict.fromkeys((*self._table.get("skills", ()), id))]}, fight=True)

    def _take_choice(self, keys: Table) -> None:
        """A choice may set a key that has a field of its own, as a wand's use sets its range."""
        self._change(keys)
        for widget, field in self._fields.items():
            if isinstance(widget, Input) and isinstance(field, Typed) and field.key in keys:
                widget.value = str(getattr(self._entry, field.key))

    def on_input_changed(self, event: Input.Changed) -> None:
        """The event may be late, so its own value could undo what `_take_typing` has read."""
        if isinstance(field := self._fields.get(event.input), Typed):
            self._change({field.key: _typed(field, event.input.value)})

    async def _take_typing(self) -> None:
        """So that a key cannot overtake the letters that were typed just before it."""
        await wait_for_typing(widget := self.focused)
        if isinstance(widget, Input) and isinstance(field := self._fields.get(widget), Typed):
            self._change({field.key: _typed(field, widget.value)})

    async def action_field(self, by: int) -> None:
        await self._take_typing()
        await super().action_field(by)

    def _change(self, keys: Table, fight: bool = False) -> None:
        table, before = self._table, self._entry
        self._table = updated(self._table, keys)
        try:
            self._entry, self._fault = self._built(), None
        except BadKey as fault:
            self._fault = fault
        kinds = (field.key for field in self._fields.values() if isinstance(field, KindField))
        if any(self._table.get(key) != table.get(key) for key in kinds):
            self.call_later(self._rebuild_fields)
        self._show(fight=fight or _combat_keys(self._entry) != _combat_keys(before))

    def _built(self) -> Definition:
        """By the same rules as a content file."""
        kind, content = type(self._start), self._content
        tables = {each.name: getattr(content, each.name) for each in fields(content)}
        stated = build_fields(kind, self._table, tables)
        if isinstance(self._start, Entry):
            stated["id"] = self._start.id
        try:
            return kind(**stated)
        except ValueError as error:
            raise BadKey((), str(error)) from None

    async def _rebuild_fields(self) -> None:
        """Another kind has other fields."""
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
                widget.show_value(summary(field, self._table, self._entry))
        entry, look, content = self._entry, self._studio.look, self._content
        match entry:
            case MonsterDef():
                content = replace(content, monsters=content.monsters | {entry.id: entry})
                self._description.show(previews.monster_description(content, entry.id, look))
                if fight:
                    self._run_duels(content, entry.id)
            case ItemDef():
                content = replace(content, items=content.items | {entry.id: entry})
                self._description.show(previews.item_description(content, entry.id, look))
                self._results.show(previews.item_table(content, entry.id))
            case SkillDef():
                self._description.show(previews.skill_description(content, entry))
                self._results.show(previews.skill_diagram(content, entry, look))
            case Trigger():
                self._description.show(describe_trigger(content, entry, you=self._of_hero))
            case Effect():
                self._description.show(f"{effect_words(content, entry)}.")
        self._show_help()

    @work(group="duels", description="duels", exclusive=True)
    async def _run_duels(self, content: Content, id: str) -> None:
        self._results.show(previews.duel_table(content, {}))
        await asyncio.sleep(_PAUSE_BEFORE_DUELS)
        duels = run_duels(content, id)
        while results := await asyncio.to_thread(next, duels, None):
            self._results.show(previews.duel_table(content, results))

    def _faulty_widget(self) -> Widget | None:
        key = self._fault and self._fault.path[:1]
        typed = ((w, f) for w, f in self._fields.items() if isinstance(f, Typed))
        return next((widget for widget, field in typed if (field.key,) == key), None)

    def _show_help(self) -> None:
        if self._fault:
            problem = str(self._fault).replace("int, got str", "a whole number")
            if widget := self._faulty_widget():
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
        await self._take_typing()
        if self._fault:
            self.set_focus(self._faulty_widget() or self.focused)
        else:
            self.finish(self._entry)

    def action_cancel(self) -> None:
        if self._entry == self._start:
            self.finish(None)
            return
        question = Confirm("Leave the form?", "What you changed is not saved.", "Leave", "Stay")
        self._studio.open(question, lambda leave: leave and self.call_later(self.finish, None))


def _typed(field: Typed, text: str) -> str | None:
    typed = values.line(text)
    return None if field.is_optional and not typed else typed


def _combat_keys(entry: Definition) -> Table:
    looks = ("name", "text", "glyph", "colour", "verb", "weight")
    return {key: value for key, value in table_of(entry).items() if key not in looks}
