"""A row of the settings screen, and the rows of every page but the keys."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Any

from app.game.realm.config import SimulationConfig, configured
from app.storage.settings import SWITCHES, store_mod, store_table_value
from app.ui.dialogs import Prompt
from app.ui.host import Host
from app.ui.text import Text, line, plain
from generation.errors import UndercroftError, UsageError

_REALM_TEXTS = {
    "entry_level": "The level that the hero needs for a dungeon of each tier.",
    "entry_gear": "The gear score that the hero needs for a dungeon of each tier.",
    "emergency_health": "Below this percentage of health, the hero takes the emergency exit.",
    "cooldown": "Ticks until a beaten dungeon comes back.",
    "camp_cooldown": "Ticks until an emptied camp comes back.",
}
_LABEL = 22


@dataclass(frozen=True)
class Row:
    """One without `change` is a heading or a note, which the cursor passes over."""

    label: Text
    detail: Text = ""
    change: Callable[[], object] | None = None
    reset: Callable[[], object] | None = None
    add: Callable[[], object] | None = None


def _labelled(name: str, value: str, style: str = "$secondary") -> Text:
    return line(" ", f"{name:<{_LABEL}} ", (value, style))


def _switch(name: str, on: bool) -> Text:
    return _labelled(name, "● on" if on else "○ off", "$success" if on else "$muted")


def general_rows(studio: Host) -> Iterator[Row]:
    theme, other = ("dark", "light") if studio.look.dark else ("light", "dark")
    yield Row(_labelled("Theme", theme), "Dark or light.", partial(studio.change, "theme", other))
    for key, (name, text) in SWITCHES.items():
        on = getattr(studio.settings, key)
        yield Row(_switch(name, on), text, partial(studio.change, key, not on))
    if told := len(studio.journal.entries.tips):
        label = _labelled("Show the tips again", f"{told} shown so far", "$muted")
        yield Row(label, "Each will be shown once more.", partial(_show_tips_again, studio))


def _show_tips_again(studio: Host) -> None:
    studio.journal.forget_tips()
    studio.change("tips", True)


def mod_rows(studio: Host) -> Iterator[Row]:
    folder = studio.home.mods
    try:
        names = sorted(p.name for p in folder.glob("[!.]*") if p.is_dir())
    except OSError as error:
        yield Row(plain(f" {folder}: {error.strerror}", "$error"))
        return
    text = "A change reaches new runs. One that has begun keeps what it began with."
    for name in names:
        on = studio.settings.mod_is_on(name)
        yield Row(_switch(name, on), text, partial(_switch_mod, studio, name, not on))
    if not names:
        yield Row(" No mods yet. A mod is a folder of vaults, recipes and content in")
        yield Row(plain(f" {folder}", "$secondary"))


def _switch_mod(studio: Host, name: str, on: bool) -> None:
    store = partial(store_mod, folder=name, on=on)
    studio.change("mods", studio.settings.mods | {name: on}, store)


def realm_rows(studio: Host) -> Iterator[Row]:
    table = studio.settings.tables.get("realm", {})
    for field in fields(SimulationConfig):
        key, name = field.name, field.name.replace("_", " ").capitalize()
        value, text = _written(table.get(key, field.default)), _REALM_TEXTS.get(key, "")
        yield Row(
            _labelled(name, value, "bold $accent" if key in table else "$secondary"),
            f"{text} The default is {_written(field.default)}. A change reaches new Realms.",
            partial(_ask_realm, studio, key, name, text, value),
            partial(_set_realm, studio, key, None),
        )


def _written(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _ask_realm(studio: Host, key: str, name: str, text: str, value: str) -> None:
    def check(typed: str) -> str:
        try:
            configured({key: _numbers(key, typed)}, "")
        except UndercroftError as error:
            cause = str(error).removeprefix(": [realm] ").removeprefix(f"{key}: ")
            raise UsageError(cause) from None
        return typed

    prompt = Prompt(name, text, value=value, check=check)
    studio.open(prompt, lambda typed: _set_realm(studio, key, _numbers(key, typed)))


def _numbers(key: str, typed: str) -> Any:
    words = typed.replace(",", " ").split()
    if not words or not all(word.isdecimal() and len(word) < 10 for word in words):
        raise UsageError("Type whole numbers only.")
    numbers = [int(word) for word in words]
    is_list = isinstance(getattr(SimulationConfig(), key), tuple)
    return numbers if is_list or len(numbers) > 1 else numbers[0]


def _set_realm(studio: Host, key: str, value: object) -> None:
    def store(path: Path) -> None:
        store_table_value(path, "realm", key, value)

    tables = studio.settings.tables
    realm = {name: each for name, each in tables.get("realm", {}).items() if name != key}
    realm |= {} if value is None else {key: value}
    studio.change("tables", tables | {"realm": realm}, store)
