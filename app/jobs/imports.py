"""Saves imported vaults, each as a new file."""

from collections import defaultdict
from itertools import count
from pathlib import Path

from app.storage.atomic import WriteFailed
from generation.authored.library import shipped_files, vault_files
from generation.authored.model import MAP_FILE_LIMIT, Vault
from generation.authored.writer import write_vault


class ImportFolder:
    """The folder that imports are saved in. Each gets a new id, so it replaces no other vault."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        there = vault_files(folder) if folder.is_dir() else []
        self._taken = {file.stem.casefold() for file in (*shipped_files(), *there)}
        self._numbers: dict[str, count[int]] = defaultdict(lambda: count(2))
        self._earlier = {
            file.read_bytes(): file
            for file in there
            if file.is_file() and file.stat().st_size <= MAP_FILE_LIMIT
        }

    def earlier_copy(self, vault: Vault) -> Path | None:
        """The file that an earlier import made of the same vault, if it is still unedited."""
        return self._earlier.get(write_vault(vault).encode())

    def save(self, vault: Vault) -> Path:
        stem, data = vault.id, write_vault(vault).encode()
        while stem in self._taken or not _create(self.folder / f"{stem}.toml", data):
            stem = f"{vault.id}_{next(self._numbers[vault.id])}"
        self._taken.add(stem)
        return self.folder / f"{stem}.toml"


def save_import(vault: Vault, folder: Path) -> Path:
    """Save it, and return its file, which is new unless the same vault was imported before."""
    target = ImportFolder(folder)
    return target.earlier_copy(vault) or target.save(vault)


def _create(path: Path, data: bytes) -> bool:
    """False if the name is taken. The system decides that, so two imports at once are safe."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteFailed.because(path.parent, error) from None
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    except OSError as error:
        raise WriteFailed.because(path, error) from None
    try:
        with file:
            file.write(data)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise WriteFailed.because(path, error) from None
    return True
