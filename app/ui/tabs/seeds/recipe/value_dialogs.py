"""Asks for the value of one key: from a list where its values are known, or else as text."""

from collections.abc import Callable
from typing import Any

from app.storage.recipe_file import value_at
from app.ui.dialogs import Choice, Menu, Prompt
from app.ui.dialogs.tick_list import TickList
from app.ui.host import Host
from app.ui.tabs.seeds.recipe.draft import RecipeDraft
from app.ui.tabs.seeds.recipe.help_texts import VALUE_TEXTS
from app.ui.tabs.seeds.recipe.table_keys import TableKey
from app.ui.text import Text, line
from generation.generator import Sources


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
