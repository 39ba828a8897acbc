"""The folders of vaults and content that a command was asked to use."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from app.storage.home import find_home
from app.storage.tables import shipped_content
from generation.authored.library import SHIPPED
from generation.content.loader import load_content
from generation.content.model import Content
from generation.content.recipe_file import load_recipe
from generation.generator import Sources, sources_with


@dataclass(frozen=True)
class Folders:
    """The values of `--vaults`, `--content`, `--force-vault` and the recipe options."""

    vaults: tuple[Path, ...] = ()
    content: tuple[Path, ...] = ()
    force_vault: str | None = None
    recipe: str | None = None
    """A recipe's file, or a shipped recipe's id."""
    recipe_overrides: tuple[tuple[str, str | int], ...] = ()
    """Flags such as `--layout` and `--size`, which beat the recipe's own keys."""

    def vault_folders(self) -> list[Path]:
        """The user's own folder, if there is one yet, and then those that were named."""
        own = find_home().vaults
        return [*([own] if os.path.isdir(own) else []), *self.vaults]  # noqa: PTH112

    def watched(self) -> tuple[Path, ...]:
        """Every folder or file that can change what `load` gives, whether or not it exists yet."""
        recipe = [Path(self.recipe)] if self.recipe and Path(self.recipe).suffix else []
        return SHIPPED, find_home().vaults, *self.vaults, *self.content, *recipe

    def tables(self) -> Content:
        return load_content(self.content) if self.content else shipped_content()

    def load(self) -> Sources:
        """Read them all afresh."""
        sources = sources_with(self.tables(), self.vault_folders(), self.force_vault)
        if self.recipe is None and not self.recipe_overrides:
            return sources
        recipe = load_recipe(self.recipe, sources.content, **dict(self.recipe_overrides))
        return replace(sources, recipe=recipe)
