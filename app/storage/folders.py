"""The folders of vaults and content that a command was asked to use."""

from dataclasses import dataclass
from pathlib import Path

from app.storage.home import find_home
from app.storage.tables import shipped_content
from generation.content.loader import load_content
from generation.content.model import Content
from generation.generator import Sources, sources_with


@dataclass(frozen=True)
class Folders:
    """What `--vaults`, `--content` and `--force-vault` said."""

    vaults: tuple[Path, ...] = ()
    content: tuple[Path, ...] = ()
    force_vault: str | None = None

    def vault_folders(self) -> list[Path]:
        """The user's own folder, if there is one yet, and then those that were named."""
        own = find_home().vaults
        return [*([own] if own.is_dir() else []), *self.vaults]

    def tables(self) -> Content:
        return load_content(self.content) if self.content else shipped_content()

    def load(self) -> Sources:
        """Read them all afresh."""
        return sources_with(self.tables(), self.vault_folders(), self.force_vault)
