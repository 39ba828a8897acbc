"""Loads the shipped content tables, with a user's folders laid over them key by key."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from generation.content.model import Content
from generation.content.plan_file import plan_table
from generation.content.schema import BadKey, KeyPath, build
from generation.content.tuning import take_moved_keys
from generation.content.versions import without_format
from generation.errors import ContentError
from generation.folder_walk import walk_toml
from generation.textfile import Unreadable, read_toml

SHIPPED = Path(__file__).parent / "tables"
CONTENT_FORMAT = 1
FILE_LIMIT = 1 << 20
_DEEPEST = 12


def load_content(folders: Iterable[Path | str] = ()) -> Content:
    """Read every `.toml` file in `folders`. A later file wins where two set the same key."""
    extra = [Path(folder) for folder in folders]
    return _load([SHIPPED, *extra]) if extra else _shipped()


@cache
def _shipped() -> Content:
    return _load([SHIPPED])


def _load(folders: list[Path]) -> Content:
    merged: dict[str, Any] = {}
    set_by: dict[KeyPath, Path] = {}
    for file in (file for folder in folders for file in _files(folder)):
        try:
            tables = without_format(read_toml(file, FILE_LIMIT), CONTENT_FORMAT)
            for part in (take_moved_keys(tables), tables):
                _merge(merged, part, (), file, set_by)
        except Unreadable as error:
            raise ContentError(f"{file}: {error}") from None
    try:
        _respell_plans(merged.get("recipes"), set_by)
        content: Content = build(Content, merged)
    except BadKey as fault:
        prefixes = (fault.path[:length] for length in range(len(fault.path), 0, -1))
        source = next((set_by[path] for path in prefixes if path in set_by), folders[-1])
        raise ContentError(f"{source}: {fault}") from None
    return content


def _respell_plans(recipes: object, set_by: dict[KeyPath, Path]) -> None:
    """A plan in a content folder may be written in all the ways that a recipe's file allows."""
    for name, recipe in recipes.items() if isinstance(recipes, dict) else ():
        if isinstance(recipe, dict) and "plan" in recipe:
            recipe["plan"] = plan_table(recipe["plan"], set_by["recipes", name, "plan"].parent)


def _files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ContentError(f"{folder}: no such folder; name a folder of .toml content files")
    return walk_toml(folder).files


def _merge(
    base: dict[str, Any],
    new: dict[str, Any],
    path: KeyPath,
    file: Path,
    set_by: dict[KeyPath, Path],
) -> None:
    if len(path) > _DEEPEST:
        raise Unreadable("it is nested too deeply")
    for key, value in new.items():
        set_by[(*path, key)] = file
        if isinstance(value, dict):
            if not isinstance(base.get(key), dict):
                base[key] = {}
            _merge(base[key], value, (*path, key), file, set_by)
        else:
            base[key] = value
