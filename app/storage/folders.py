"""The folders of vaults and content that a command was asked to use."""

import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from app.storage.home import find_home
from app.storage.mods import OWN_MOD, content_of_mods, load_mods
from app.storage.tables import shipped_content, shipped_vaults
from generation.authored.library import SHIPPED, Rejected
from generation.content.loader import table_files
from generation.content.model import Content
from generation.content.recipe_file import load_recipe
from generation.frozen import Frozen
from generation.generator import Sources, sources_with


class Folders(Frozen, kw_only=False):
    """The values of `--vaults`, `--content`, `--force-vault` and the recipe options."""

    vaults: tuple[Path, ...] = ()
    content: tuple[Path, ...] = ()
    force_vault: str | None = None
    recipe: str | None = None
    """A recipe's file, or a shipped recipe's id."""
    recipe_overrides: tuple[tuple[str, str | int], ...] = ()
    """Flags such as `--layout` and `--size`, which beat the recipe's own keys."""
    adventure: Path | None = None
    """The folder of an adventure that is being made. It replaces the user's mods and vaults."""

    @property
    def own_content(self) -> Path:
        """Where new monsters and items go. It need not exist yet."""
        return (self.adventure or find_home().mods / OWN_MOD) / "content"

    def for_map(self, file: Path | None) -> "Folders":
        """A map in an adventure's folder is read with that adventure's content."""
        if file is None or self.content:
            return self
        from generation.adventure.catalogue import folder_holding

        return Folders(adventure=folder) if (folder := folder_holding(file)) else self

    def vault_folders(self) -> list[Path]:
        """The mods' vault files, the user's own folder if it exists, and those that were named."""
        own = self.adventure / "vaults" if self.adventure else find_home().vaults
        mods = () if self.adventure else load_mods(find_home()).vault_files
        return [*mods, *([own] if os.path.isdir(own) else []), *self.vaults]  # noqa: PTH112

    def watched(self) -> tuple[Path, ...]:
        """Every folder or file that can change what `load` gives, whether or not it exists yet."""
        if self.adventure:
            return (self.adventure,)
        recipe = [Path(self.recipe)] if self.recipe and Path(self.recipe).suffix else []
        home = find_home()
        return SHIPPED, home.vaults, home.mods, *self.vaults, *self.content, *recipe

    def tables(self) -> Content:
        if self.adventure:
            from generation.adventure.loader import own_content

            return own_content(self.adventure, shipped_content())
        if self.content:
            named = [file for folder in self.content for file in table_files(folder)]
            return content_of_mods(find_home(), named)
        return load_mods(find_home()).content

    def broken_mods(self) -> tuple[Rejected, ...]:
        """A loose file in `mods/` is not among them if the command line names it or its folder."""
        rejected = () if self.adventure else load_mods(find_home()).rejected
        named = {os.path.realpath(p) for p in (*self.content, *self.vaults, self.recipe) if p}
        return tuple(
            each
            for each in rejected
            if (path := Path(each.path).resolve()).is_dir()
            or not named & {str(path), str(path.parent)}
        )

    def load(self) -> Sources:
        """Read them all afresh. A broken mod is among the library's `rejected`."""
        sources = sources_with(
            self.tables(), self.vault_folders(), self.force_vault, shipped_vaults()
        )
        if broken := self.broken_mods():
            library = replace(sources.library, rejected=(*broken, *sources.library.rejected))
            sources = replace(sources, library=library)
        if self.recipe is None and not self.recipe_overrides:
            return sources
        recipe = load_recipe(self.recipe, sources.content, **dict(self.recipe_overrides))
        return replace(sources, recipe=recipe)


class ContentScope:
    """Some folders, and their content as it was last read."""

    def __init__(self, folders: Folders) -> None:
        self.folders = folders

    @cached_property
    def content(self) -> Content:
        return self.folders.tables()
