"""Notices when vault or content files change, and reads them again."""

from dataclasses import replace
from pathlib import Path
from threading import Lock

from app.storage.folders import Folders
from generation.authored.library import SHIPPED, Library
from generation.errors import UndercroftError
from generation.generator import Sources

_Stamps = dict[Path, tuple[int, int, int]]


class Reloader:
    """While a file is broken, its last good version stands, and `problem` says what is wrong."""

    def __init__(self, folders: Folders) -> None:
        self._folders = replace(folders, force_vault=None)
        self._stamps = self._look()
        self._suspects: set[Path] = set()
        self.sources = self._folders.load()
        self.problem = ""
        self._lock = Lock()

    def poll(self) -> bool:
        """Whether anything changed. It reads the disk, so it belongs in a thread."""
        with self._lock:
            return self._reload()

    def _reload(self) -> bool:
        old, self._stamps = self._stamps, self._look()
        if old == self._stamps:
            return False
        self._suspects |= {path for path, stamp in self._stamps.items() if old.get(path) != stamp}
        try:
            fresh = self._folders.load()
        except (UndercroftError, OSError) as error:
            self.problem = str(error)
        else:
            self.sources = Sources(fresh.content, self._mended(fresh.library))
        return True

    def _mended(self, library: Library) -> Library:
        edited = (vault for vault in library.vaults.values() if vault.path in self._suspects)
        faults = [*library.rejected, *filter(None, (library.fault(vault.id) for vault in edited))]
        broken = {Path(f.path): f for f in faults if Path(f.path) in self._suspects}
        self._suspects = set(broken)
        self.problem = next((f.problem.describe(path.name) for path, f in broken.items()), "")
        for vault in self.sources.library.vaults.values():
            if vault.path in broken:
                library = library.with_vault(vault)
        return library

    def _look(self) -> _Stamps:
        stamps: _Stamps = {}
        for folder in (SHIPPED, *self._folders.vault_folders(), *self._folders.content):
            try:
                for path in folder.rglob("*.[tT][oO][mM][lL]"):
                    if not path.name.startswith(".") and path.exists():
                        status = path.stat()
                        stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
            except OSError:
                continue  # It is being changed at this moment, and the next look will see how.
        return stamps
