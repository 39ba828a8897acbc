"""Imports whole floors, and asks what a Tiled map's tiles are where the file does not say."""

from pathlib import Path

from app.ui.documents.importer import Importer
from app.ui.tabs.maps.legend_dialog import LegendDialog, tile_places
from generation.authored.importers import Converted
from generation.authored.maps.importers.formats import read_floors
from generation.authored.maps.importers.tile_words import Legend
from generation.authored.maps.importers.tiled import UnknownTiles
from generation.authored.model import Vault
from generation.errors import UndercroftError


class MapImporter(Importer):
    FORMATS = (
        "One Page Dungeon .json, Tiled .tmx or .tmj, our own JSON or text, or any vault's source."
    )

    _legend: Legend | None = None

    def convert(self, path: Path) -> list[Converted]:
        return read_floors(path, self.studio.content, self._legend)

    def failed(self, path: Path, error: UndercroftError) -> None:
        def answered(legend: Legend) -> None:
            self._legend = legend
            self.read(path)

        def ask(unknown: list[int]) -> None:
            self.studio.open(LegendDialog(path.name, unknown, tile_places(path)), answered)

        if isinstance(error, UnknownTiles):
            self.studio.soon(ask, list(error.tiles))
        else:
            super().failed(path, error)

    def next_steps(self, vault: Vault, lost: str) -> str:
        return f"{lost} {self.studio.keymap.label('vaults.save')} keeps it."
