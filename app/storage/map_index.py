"""The user's map files."""

from functools import cached_property
from pathlib import Path

from app.storage.vault_index import Entry, VaultIndex
from generation.authored.maps.check import check_map_file
from generation.authored.model import MAP_FILE_LIMIT, Reading
from generation.authored.reader import read_vault
from generation.folder_walk import walk_toml


class MapEntry(Entry):
    @cached_property
    def _reading(self) -> Reading:
        return read_vault(self.path, MAP_FILE_LIMIT)

    @cached_property
    def checked(self) -> Reading:
        return check_map_file(self.path, self.content)


class MapIndex(VaultIndex):
    noun, limit, entry_class = "map", MAP_FILE_LIMIT, MapEntry

    @property
    def folder(self) -> Path:
        return self._home.maps

    def files(self) -> dict[Path, bool]:
        return dict.fromkeys(walk_toml(self.folder).files if self.folder.is_dir() else (), False)
