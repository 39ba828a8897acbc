"""Imports vaults from other games and editors."""

from pathlib import Path

from app.ui.documents.importer import Importer
from generation.authored.importers import Converted, read_maps
from generation.authored.model import LARGEST, Vault


class VaultImporter(Importer):
    FORMATS = "Stone Soup .des, Angband's vault.txt, REXPaint .xp, or a plain grid of text."

    def convert(self, path: Path) -> list[Converted]:
        return read_maps(path, self.studio.content)

    def next_steps(self, vault: Vault, lost: str) -> str:
        key = self.studio.keymap.label
        if max(vault.width, vault.height) <= LARGEST:
            return f"{lost} {key('vaults.save')} keeps it."
        return (
            f"Select a part with {key('vaults.select')}, crop to it with {key('vaults.crop')},"
            f" and give it entrances with {key('vaults.mend')}."
        )
