"""Reads and edits `settings.toml`. A fault in it is reported, and never stops the app."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from app.storage.atomic import WriteFailed, write_atomic
from generation.errors import suggest
from generation.textfile import Decoded, Unreadable, decode, parse_toml, read_bytes, read_toml

FILE_LIMIT = 256 << 10
_SWITCHES = ("ascii", "animation", "show_rolls")
_TRUTH = {"true": True, "yes": True, "on": True, "1": True} | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_DEEPEST = 4


@dataclass(frozen=True, kw_only=True)
class Settings:
    theme: str = "dark"
    ascii: bool = False
    animation: bool = True
    show_rolls: bool = False
    keys: dict[str, str] = field(default_factory=dict)
    """From a binding's id to its keys, with commas between them."""
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Every other table, such as `[realm]`, for its owner to check."""
    problems: tuple[str, ...] = ()
    """One line for each thing that was ignored."""


def load_settings(path: Path) -> Settings:
    try:
        data = read_toml(path, FILE_LIMIT) if path.exists() else {}
    except (Unreadable, OSError) as error:
        return Settings(problems=(f"{path}: {error}. The default settings are in use.",))
    values: dict[str, Any] = {"tables": {}}
    problems: list[str] = []
    for typed, value in data.items():
        key = _plain(typed)
        if key == "keys" and isinstance(value, dict):
            values["keys"] = dict(_bindings(value, (), problems))
        elif key == "theme" and isinstance(value, str):
            values["theme"] = value.strip().lower()
        elif key in _SWITCHES and (word := str(value).strip().lower()) in _TRUTH:
            values[key] = _TRUTH[word]
        elif key in _SWITCHES:
            problems.append(f"{key}: expected true or false")
        elif key == "theme":
            problems.append('theme: expected a name such as "dark" or "light"')
        elif key == "keys":
            problems.append("keys: expected a table, headed [keys]")
        elif isinstance(value, dict):
            values["tables"][key] = value
        else:
            problems.append(f"{typed!r}: unknown key{suggest(key, ('theme', *_SWITCHES))}")
    return Settings(**values, problems=tuple(f"{path}: {problem}" for problem in problems))


def _plain(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _bindings(
    table: dict[str, Any], above: tuple[str, ...], problems: list[str]
) -> Iterator[tuple[str, str]]:
    """An id has dots, so TOML reads an unquoted one as nested tables."""
    for key, value in table.items():
        parts = (*above, _plain(key))
        keys = value if isinstance(value, list) else [value]
        if isinstance(value, dict) and len(parts) < _DEEPEST:
            yield from _bindings(value, parts, problems)
        elif keys and all(type(each) in (str, int) and each != "" for each in keys):
            yield ".".join(parts), ",".join("comma" if k == "," else str(k) for k in keys)
        else:
            problems.append(f'keys: {".".join(parts)!r} needs a key such as "s" or "ctrl+s"')


def store_setting(path: Path, key: str, value: str | bool) -> None:
    """Change one top-level key, and keep the rest of the file as its owner wrote it."""
    import tomlkit

    try:
        old = decode(read_bytes(path, FILE_LIMIT)) if path.exists() else Decoded("", "utf-8", b"")
        parse_toml(old.text)
        document = tomlkit.parse(old.text.replace("\r\n", "\n"))
    except (Unreadable, ValueError, OSError) as error:
        raise WriteFailed(f"{path}: {error}. It was left as it is.") from None
    document[next((typed for typed in document if _plain(typed) == key), key)] = value
    text = document.as_string().replace("\n", "\r\n" if "\r\n" in old.text else "\n")
    write_atomic(path, old.mark + text.encode(old.encoding))
