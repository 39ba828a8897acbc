"""Writes the monsters and items that a designer makes in the app."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from app.storage.tables import shipped_content
from app.storage.toml_edit import editing, key_as_typed
from generation.authored.writer import id_for, toml_pair
from generation.content.loader import CONTENT_FORMAT, FILE_LIMIT
from generation.content.writer import table_of
from generation.folder_walk import walk_toml
from generation.textfile import Unreadable, read_toml
from generation.words import numbered


def own_entries(folder: Path, table: str) -> dict[str, Path]:
    """The file of each entry that the folder adds to a table. A change to a shipped one is none."""
    found: dict[str, Path] = {}
    for path in walk_toml(folder).files if folder.is_dir() else ():
        with suppress(Unreadable):
            if isinstance(entries := read_toml(path, FILE_LIMIT).get(table), dict):
                found |= dict.fromkeys(entries.keys() - getattr(shipped_content(), table), path)
    return found


def unused_id(name: str, taken: Mapping[str, Any]) -> str:
    stem = id_for(name) if any(map(str.isalnum, name)) else "unnamed"
    return next(id for id in numbered(stem) if id not in taken)


def save_entry(folder: Path, table: str, new: Any, old: Any = None) -> Path:
    """Given the `old` definition, only the keys that differ are touched. Raises `WriteFailed`."""
    import tomlkit

    path = own_entries(folder, table).get(new.id, folder / f"{table}.toml")
    before, after = table_of(old) if old else {}, table_of(new)
    with editing(path, CONTENT_FORMAT, FILE_LIMIT) as document:
        entries = document.setdefault(table, tomlkit.table(is_super_table=True))
        if not isinstance(entries, dict):
            raise Unreadable(f"its {table} is not a table; mend it")
        entry = entries.setdefault(new.id, tomlkit.table())
        if entry and old is None:
            raise Unreadable(f'it has a "{new.id}" that is not loaded; choose another name')
        for key in before.keys() - after.keys():
            entry.pop(key_as_typed(entry, key), None)
        for key, value in after.items():
            if value != before.get(key):
                entry[key_as_typed(entry, key)] = tomlkit.parse(toml_pair(key, value)).item(key)
    return path
