"""Loads the shipped content tables, with a user's folders laid over them key by key."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from generation.content.model import Content
from generation.content.plan_file import FileReader, plan_table, reader_in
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


class ContentFile(NamedTuple):
    name: str
    tables: dict[str, Any]
    read_beside: FileReader
    """Reads a file that this one names."""


class BadContent(ContentError):
    def __init__(self, file: str, problem: str, key: KeyPath = ()) -> None:
        super().__init__(file, problem, key)
        self.file, self.problem, self.key = file, problem, key

    def __str__(self) -> str:
        return f"{self.file}: {self.problem}"


def load_content(folders: Iterable[Path | str] = ()) -> Content:
    """Read every `.toml` file in `folders`. A later file wins where two set the same key."""
    extra = [file for folder in folders for file in content_files(Path(folder))]
    return content_with(extra) if extra else _shipped()


def content_files(folder: Path) -> Iterator[ContentFile]:
    return map(content_file, table_files(folder))


def content_file(path: Path) -> ContentFile:
    try:
        return ContentFile(str(path), read_toml(path, FILE_LIMIT), reader_in(path.parent))
    except Unreadable as error:
        raise BadContent(str(path), str(error)) from None


@cache
def _shipped() -> Content:
    return content_with([])


@cache
def _shipped_files() -> list[ContentFile]:
    return list(content_files(SHIPPED))


def content_with(extra: Iterable[ContentFile]) -> Content:
    """The shipped tables with these laid over them. The files are left as they are."""
    merged: dict[str, Any] = {}
    set_by: dict[KeyPath, ContentFile] = {}
    files = [*_shipped_files(), *extra]
    for file in files:
        try:
            tables = without_format(file.tables, CONTENT_FORMAT)
            tables = {key: dict(v) if isinstance(v, dict) else v for key, v in tables.items()}
            for part in (take_moved_keys(tables), tables):
                _merge(merged, part, (), file, set_by)
        except Unreadable as error:
            raise BadContent(file.name, str(error)) from None
    try:
        _respell_plans(merged.get("recipes"), set_by)
        content: Content = build(Content, merged)
    except BadKey as fault:
        prefixes = (fault.path[:length] for length in range(len(fault.path), 0, -1))
        source = next((set_by[path] for path in prefixes if path in set_by), files[-1])
        raise BadContent(source.name, str(fault), fault.path) from None
    return content


def _respell_plans(recipes: object, set_by: dict[KeyPath, ContentFile]) -> None:
    """A plan in a content folder may be written in all the ways that a recipe's file allows."""
    for name, recipe in recipes.items() if isinstance(recipes, dict) else ():
        if isinstance(recipe, dict) and "plan" in recipe:
            recipe["plan"] = plan_table(recipe["plan"], set_by["recipes", name, "plan"].read_beside)


def table_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ContentError(f"{folder}: no such folder; name a folder of .toml content files")
    return walk_toml(folder).files


def _merge(
    base: dict[str, Any],
    new: dict[str, Any],
    path: KeyPath,
    file: ContentFile,
    set_by: dict[KeyPath, ContentFile],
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
