"""Asks for the value of one key: from a list where its values are known, or else as text."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.widgets import OptionList

from app.storage.recipe_file import value_at
from app.ui.dialogs import Choice, Menu, Prompt
from app.ui.host import Host
from app.ui.keymap import bind
from app.ui.tabs.seeds.recipe.draft import RecipeDraft
from app.ui.tabs.seeds.recipe.help_texts import VALUE_TEXTS
from app.ui.tabs.seeds.recipe.table_keys import TableKey
from app.ui.text import Text, line
from app.ui.widgets.footer import Hint
from generation.generator import Sources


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
        row = self._row(self._keys[index], self._choice(value))
        self._list.replace_option_prompt_at_index(index, row)

    def action_pick(self, letter: str) -> None:
        if letter in self._keys:
            self._list.highlighted = self._keys.index(letter)
            self.action_tick()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default()
        self.action_tick()

    def action_choose(self) -> None:
        self.finish(self._ticked)


def ask_for_value(
    studio: Host, draft: RecipeDraft, key: TableKey, sources: Sources, then: Callable[[Any], object]
) -> None:
    value, choices = value_at(draft.table, key.path), key.choices(sources)
    now = key.default if value is None else value
    if not choices:
        ask_for_text(studio, draft, key, then)
    elif key.is_list:
        ticked = [each for each in now if each in choices] if isinstance(now, list | tuple) else []
        dialog = TickList(key.name, key.help, choices, ticked)

        def take(chosen: list[Any]) -> None:
            if chosen != ticked:  # Or a number of vaults to deal would be lost.
                then(chosen or ([] if key.default else None))

        studio.open(dialog, take)
    else:
        values = choices if key.default is not None or key.name == "layout" else [None, *choices]
        meanings = VALUE_TEXTS.get(key.name, {})
        rows = [Choice([each], _label(key.shown(each), meanings)) for each in values]
        menu = Menu(key.name, rows, text=key.help, start=values.index(now) if now in values else 0)
        studio.open(menu, lambda chosen: then(chosen[0]))


def _label(value: str, meanings: dict[str, str]) -> Text:
    if value not in meanings:
        return value or "(left out)"
    return line(value.ljust(max(map(len, meanings)) + 2), (meanings[value], "$muted"))


def ask_for_text(
    studio: Host, draft: RecipeDraft, key: TableKey, then: Callable[[Any], object]
) -> None:
    def check(text: str) -> str:
        draft.changed(key.path, key.typed(text))
        return text

    prompt = Prompt(
        key.name,
        key.help,
        value=key.shown(value_at(draft.table, key.path)),
        placeholder=key.shown(key.default) or "left out",
        check=check,
    )
    studio.open(prompt, lambda text: then(key.typed(text)))
