"""Reads and edits `settings.toml`. A fault in it is reported, and never stops the app."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from app.storage.toml_edit import editing
from generation.content.versions import Newer, without_format
from generation.errors import UndercroftError, suggest
from generation.textfile import Inaccessible, Unreadable, decode_toml, read_bytes_if_present

FORMAT = 1
FILE_LIMIT = 256 << 10
_SWITCHES = ("ascii", "animation", "show_rolls")
_TABLES = ("realm",)
_BOOLEAN_WORDS = {"true": True, "yes": True, "on": True, "1": True} | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_MOST_ID_PARTS = 4


class BadSettings(UndercroftError):
    """The file is damaged or newer. It is left as it is."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    theme: str = "dark"
    ascii: bool = False
    animation: bool = True
    show_rolls: bool = False
    keys: dict[str, str] = field(default_factory=dict)
    """From a binding's id to its keys, with commas between them."""
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The `[realm]` table, unchecked: the Realm validates it."""
    problems: tuple[str, ...] = ()
    """One line for each thing that was ignored."""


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
        elif key == "theme" and isinstance(value, str):
            values["theme"] = value.strip().lower()
        elif key in _SWITCHES and (word := str(value).strip().lower()) in _BOOLEAN_WORDS:
            values[key] = _BOOLEAN_WORDS[word]
        elif key in _SWITCHES:
            problems.append(f"{key}: expected true or false")
        elif key == "theme":
            problems.append('theme: expected a name such as "dark" or "light"')
        elif key in _TABLES and isinstance(value, dict):
            values["tables"][key] = {_normalise_key(name): each for name, each in value.items()}
        elif key in ("keys", *_TABLES):
            problems.append(f"{key}: expected a table, headed [{key}]")
        else:
            near = suggest(key, ("theme", "keys", *_SWITCHES, *_TABLES))
            problems.append(f"{typed!r}: unknown key{near}")
    return Settings(**values, problems=tuple(f"{path}: {problem}" for problem in problems))


def _normalise_key(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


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
        document[next((typed for typed in document if _normalise_key(typed) == key), key)] = value
