"""The folders in the home's `mods/`. Each may hold vaults, recipes and content."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from app.storage.file_stamps import toml_stamps
from app.storage.home import Home
from app.storage.tables import cached_content, shipped_content
from generation.authored.library import Rejected
from generation.authored.model import MAP_FILE_LIMIT, MAP_KIND, error
from generation.content.loader import content_file, content_with
from generation.content.model import Content
from generation.content.recipe_file import load_recipe
from generation.errors import UndercroftError
from generation.folder_walk import walk_toml
from generation.textfile import Unreadable, read_toml

OWN_MOD = "mine"
"""Where the app's forms put new monsters and items."""

_CURES = {
    ".toml": f"move this file into one, such as mods/{OWN_MOD}",
    ".zip": "unpack this file into one",
}


class Mods(NamedTuple):
    """All that are switched on, loaded together."""

    content: Content
    vault_files: tuple[Path, ...] = ()
    rejected: tuple[Rejected, ...] = ()
    """The mods that are left out whole, since their content or recipes are broken, and any
    files that are in no mod's folder."""


class _Mod(NamedTuple):
    folder: Path
    tables: list[Path]
    recipes: list[Path]
    vaults: list[Path]


def load_mods(home: Home) -> Mods:
    """In order of name, so the later of two wins. Unchanged files are not read again."""
    folders = tuple(switched_on(home))
    stamps = tuple(toml_stamps(*folders).items())
    mods = _load(folders, home.cache, stamps) if folders else Mods(shipped_content())
    return mods._replace(rejected=(*mods.rejected, *_loose_files(home)))


def _loose_files(home: Home) -> list[Rejected]:
    """What lies in `mods/` itself and was surely meant to be loaded."""
    files = []
    with suppress(OSError):
        files = [f for f in home.mods.iterdir() if f.is_file() and not f.name.startswith(".")]
    return [
        Rejected(file, error(f"a mod is a folder; {cure}"))
        for file in sorted(files)
        if (cure := _CURES.get(file.suffix.casefold()))
    ]


def content_of_mods(home: Home, extra: list[Path]) -> Content:
    """The mods' content with these files laid over it. A fault in one of those is raised."""
    left_out = {rejected.path for rejected in load_mods(home).rejected}
    folders = (folder for folder in switched_on(home) if folder not in left_out)
    return _content([_classify_files(folder) for folder in folders], extra)


def switched_on(home: Home) -> list[Path]:
    folders = []
    with suppress(OSError):
        folders = [f for f in home.mods.iterdir() if f.is_dir() and not f.name.startswith(".")]
    if not folders:
        return []
    from app.storage.settings import load_settings

    settings = load_settings(home.settings)
    chosen = (folder for folder in folders if settings.mod_is_on(folder.name))
    return sorted(chosen, key=lambda folder: (folder.name.casefold(), folder.name))


@lru_cache(maxsize=1)
def _load(folders: tuple[Path, ...], cache: Path, stamps: Hashable) -> Mods:
    """`stamps` is only a key for `lru_cache`."""
    mods, rejected = list(map(_classify_files, folders)), list[Rejected]()
    files = [file for mod in mods for file in (*mod.tables, *mod.recipes)]
    content = shipped_content()
    try:
        if files:
            content = cached_content(cache / "mods.json", files, lambda: _content(mods, []))
    except (UndercroftError, OSError):
        everything, mods = mods, []
        for mod in everything:
            try:
                content = _content([*mods, mod], [])
                mods.append(mod)
            except UndercroftError as fault:
                rejected.append(Rejected(mod.folder, error(_within(mod.folder, fault))))
    return Mods(content, tuple(file for mod in mods for file in mod.vaults), tuple(rejected))


def _within(folder: Path, fault: UndercroftError) -> str:
    return str(fault).removeprefix(str(folder)).lstrip("/\\")


def _classify_files(folder: Path) -> _Mod:
    """A file is known by its keys or, if it cannot be read, by the folder that it is in."""
    mod = _Mod(folder, [], [], [])
    for path in walk_toml(folder).files:
        place = {part.casefold() for part in path.relative_to(folder).parent.parts}
        table = {}
        with suppress(Unreadable):
            table = {key.casefold(): v for key, v in read_toml(path, MAP_FILE_LIMIT).items()}
        if str(table.get("kind")).casefold() == MAP_KIND:
            continue  # A map is opened by its path.
        if "map" in table or "vaults" in place:
            mod.vaults.append(path)
        elif "layout" in table or ("recipes" in place and "recipes" not in table):
            mod.recipes.append(path)
        else:
            mod.tables.append(path)
    return mod


def _content(mods: list[_Mod], extra: list[Path]) -> Content:
    content = content_with(map(content_file, [*(f for mod in mods for f in mod.tables), *extra]))
    paths = (file for mod in mods for file in mod.recipes)
    recipes = [replace(load_recipe(path, content), id=path.stem.casefold()) for path in paths]
    return replace(content, recipes=content.recipes | {recipe.id: recipe for recipe in recipes})
