"""Reads and edits `settings.toml`. A fault in it is reported, and never stops the app."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from pathlib import Path
from typing import Any
from unicodedata import normalize

from app.storage.toml_edit import editing
from generation.content.versions import Newer, without_format
from generation.errors import UndercroftError, suggest
from generation.frozen import Frozen
from generation.textfile import Inaccessible, Unreadable, decode_toml, read_bytes_if_present

FORMAT = 1
FILE_LIMIT = 256 << 10
SWITCHES = {
    "ascii": ("Plain ASCII", "Only ASCII on the screen, for a font that lacks the other signs."),
    "animation": ("Animation", "Hits flash, and water and flames move. Off, exploring is instant."),
    "show_rolls": ("Every dice roll", "Log every d20, not only those for searches and locks."),
    "tips": ("Tips", "One line in the log, the first time that something matters."),
}
"""The name and description of each setting that is on or off."""
_TABLES = ("realm",)
_BOOLEAN_WORDS = {"true": True, "yes": True, "on": True, "1": True} | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_MOST_ID_PARTS = 4


class BadSettings(UndercroftError):
    """The file is damaged or newer. It is left as it is."""


class Settings(Frozen):
    theme: str = "dark"
    ascii: bool = False
    animation: bool = True
    show_rolls: bool = False
    tips: bool = True
    mods: dict[str, bool] = field(default_factory=dict)
    """From the name of a folder in `mods/` to whether it is on. Ask `mod_is_on`."""
    keys: dict[str, str] = field(default_factory=dict)
    """From a binding's id to its keys, with commas between them."""
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The `[realm]` table, unchecked: the Realm validates it."""
    problems: tuple[str, ...] = ()
    """One line for each thing that was ignored."""

    def mod_is_on(self, folder: str) -> bool:
        """A folder that the file does not name is on. Letter case counts only to tell two apart."""
        alike = (on for name, on in self.mods.items() if _same_name(name, folder))
        return self.mods.get(folder, next(alike, True))


def load_settings(path: Path) -> Settings:
    try:
        return read_settings(path)
    except BadSettings as error:
        return Settings(problems=(f"{error}. The default settings are in use.",))


def read_settings(path: Path) -> Settings:
    """Raises `BadSettings`, for a caller that must not go on with the defaults."""
    try:
        if (stored := read_bytes_if_present(path, FILE_LIMIT)) is None:
            return Settings()
        data = without_format(decode_toml(stored), FORMAT)
    except Unreadable as error:
        cure = "" if isinstance(error, Newer | Inaccessible) else "; mend it or move it away"
        raise BadSettings(f"{path}: {error}{cure}") from None
    values: dict[str, Any] = {"tables": {}}
    problems: list[str] = []
    for typed, value in data.items():
        key = _normalise_key(typed)
        if key == "keys" and isinstance(value, dict):
            values["keys"] = dict(_bindings(value, (), problems))
        elif key == "mods" and isinstance(value, dict):
            values["mods"] = dict(_mods(value, problems))
        elif key == "theme" and isinstance(value, str):
            values["theme"] = value.strip().lower()
        elif key in SWITCHES and (on := _boolean(value)) is not None:
            values[key] = on
        elif key in SWITCHES:
            problems.append(f"{key}: expected true or false")
        elif key == "theme":
            problems.append('theme: expected a name such as "dark" or "light"')
        elif key in _TABLES and isinstance(value, dict):
            values["tables"][key] = {_normalise_key(name): each for name, each in value.items()}
        elif key in ("keys", "mods", *_TABLES):
            problems.append(f"{key}: expected a table, headed [{key}]")
        else:
            near = suggest(key, ("theme", "keys", "mods", *SWITCHES, *_TABLES))
            problems.append(f"{typed!r}: unknown key{near}")
    return Settings(**values, problems=tuple(f"{path}: {problem}" for problem in problems))


def _normalise_key(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _boolean(value: object) -> bool | None:
    return _BOOLEAN_WORDS.get(str(value).strip().lower())


def _same_name(one: str, other: str) -> bool:
    return normalize("NFC", one).casefold() == normalize("NFC", other).casefold()


def _mods(table: dict[str, Any], problems: list[str]) -> Iterator[tuple[str, bool]]:
    for name, value in table.items():
        if (on := _boolean(value)) is not None:
            yield name, on
        else:
            cure = ", and quotes round a name with a dot" * isinstance(value, dict)
            problems.append(f"mods: {name!r}: expected true or false{cure}")


def _bindings(
    table: dict[str, Any], above: tuple[str, ...], problems: list[str]
) -> Iterator[tuple[str, str]]:
    """An id has dots, so TOML reads an unquoted one as nested tables."""
    for key, value in table.items():
        parts = (*above, _normalise_key(key))
        keys = value if isinstance(value, list) else [value]
        if isinstance(value, dict) and len(parts) < _MOST_ID_PARTS:
            yield from _bindings(value, parts, problems)
        elif keys and all(type(each) in (str, int) and each != "" for each in keys):
            yield ".".join(parts), ",".join("comma" if k == "," else str(k) for k in keys)
        else:
            problems.append(f'keys: {".".join(parts)!r} needs a key such as "s" or "ctrl+s"')


def store_setting(path: Path, key: str, value: str | bool) -> None:
    """Change one top-level key, and keep the rest of the file as its owner wrote it."""
    with editing(path, FORMAT, FILE_LIMIT) as document:
        document[_as_typed(document, key)] = value


def store_table_value(path: Path, table: str, key: str, value: object) -> None:
    """Change one key of a table such as `[realm]`. `None` removes it."""
    with editing(path, FORMAT, FILE_LIMIT) as document:
        values = _table(document, table)
        if value is None:
            values.pop(_as_typed(values, key), None)
        else:
            values[_as_typed(values, key)] = value


def store_mod(path: Path, folder: str, on: bool) -> None:
    with editing(path, FORMAT, FILE_LIMIT) as document:
        _table(document, "mods")[folder] = on


def store_keys(path: Path, changes: Mapping[str, Sequence[str]]) -> None:
    """Give each binding its keys, all in one write. With none, its line is removed."""
    with editing(path, FORMAT, FILE_LIMIT) as document:
        table = _table(document, "keys")
        for id, keys in changes.items():
            places = list(_places_of(id, table))
            if keys:
                holder, name = places.pop() if places else (table, id)
                holder[name] = keys[0] if len(keys) == 1 else list(keys)
            for holder, name in places:
                del holder[name]


def _as_typed(table: dict[str, Any], key: str) -> str:
    return next((typed for typed in table if _normalise_key(typed) == key), key)


def _table(document: dict[str, Any], name: str) -> dict[str, Any]:
    typed = _as_typed(document, name)
    if typed not in document:
        document[typed] = {}
    table = document[typed]
    if not isinstance(table, dict):
        raise Unreadable(f"{name}: expected a table, headed [{name}]")
    return table


def _places_of(id: str, table: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """Each table and key that sets a binding, whether its id was quoted, dotted or nested."""
    for typed in table:
        name = _normalise_key(typed)
        if name == id:
            yield table, typed
        elif id.startswith(f"{name}.") and isinstance(table[typed], dict):
            yield from _places_of(id.removeprefix(f"{name}."), table[typed])
