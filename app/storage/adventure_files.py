"""Writes adventures: a new one, a change to one's manifest, and the zip to send."""

import os
from pathlib import Path

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.toml_edit import editing, key_as_typed
from generation.adventure.files import MANIFEST
from generation.adventure.loader import load_adventure, open_files
from generation.adventure.manifest import ADVENTURE_FORMAT, FILE_LIMIT, Manifest, manifest_table
from generation.errors import UsageError
from generation.textfile import Unreadable

STARTER = Path(__file__).parent / "starter_adventure"


def require_unused(folder: Path) -> None:
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise WriteFailed(f"{folder}: it already exists; name a new or an empty folder")


def write_starter(folder: Path, name: str) -> None:
    """A small adventure that works, with one of each kind of file."""
    copy_adventure(STARTER, folder)
    with editing(folder / MANIFEST, ADVENTURE_FORMAT, FILE_LIMIT) as document:
        document["name"] = name


def save_manifest(folder: Path, old: Manifest | None, new: Manifest) -> None:
    """Only the keys that differ from `old` are written. The rest stay as their owner wrote them."""
    import tomlkit

    before, after = manifest_table(old) if old else {}, manifest_table(new)
    with editing(_manifest_in(folder), ADVENTURE_FORMAT, FILE_LIMIT) as document:
        for key in (key for key in before | after if before.get(key) != after.get(key)):
            spelt = key_as_typed(document, key)
            if key == "floors" and not before.get(key) and document.get(spelt):
                raise Unreadable("its floors cannot be read; mend them by hand")
            if not after.get(key):
                document.pop(spelt, None)
            elif key == "floors":
                written = document.get(spelt)
                document[spelt] = _floor_tables(spelt, written, before.get(key, []), after[key])
            elif key == "goal":
                (goal := tomlkit.inline_table()).update(after[key])
                document[spelt] = goal
            else:
                document[spelt] = after[key]


def _floor_tables(key: str, written: object, before: list[object], after: list[object]) -> object:
    """A floor that has only moved keeps its own table, comments and all."""
    import tomlkit
    from tomlkit.items import AoT

    kept = list(zip(before, written, strict=False)) if isinstance(written, AoT) else []
    texts = []  # Each is spelt out alone, or the blank lines between them would pile up.
    for floor in after:
        tables = tomlkit.aot()
        same = next((n for n, (old, _) in enumerate(kept) if old == floor), None)
        table = tomlkit.item(floor) if same is None else kept.pop(same)[1]
        tables.append(table)
        texts.append(tomlkit.dumps({key: tables}).strip())
    return tomlkit.parse("\n\n".join(texts) + "\n")[key]


def _manifest_in(folder: Path) -> Path:
    names = (file for file in folder.glob("*") if file.name.casefold() == MANIFEST)
    return next(names, folder / MANIFEST)


def copy_adventure(source: Path, folder: Path) -> None:
    """From a zip or a folder, so that it can be changed."""
    require_unused(folder)
    for file, data in open_files(source).data.items():
        write_atomic(folder / file, data)


def pack(source: Path, out: Path) -> None:
    """An adventure with an error in its files is refused."""
    if out.suffix.lower() != ".zip":
        raise UsageError(f"{out}: an adventure is packed as a zip; end the name with .zip")
    load_adventure(source)
    write_atomic(out, open_files(source).zipped())
