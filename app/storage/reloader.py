"""Reads vault, content and recipe files again when they change."""

from dataclasses import replace
from pathlib import Path
from threading import Lock

from app.storage.file_stamps import toml_stamps
from app.storage.folders import Folders
from app.storage.home import find_home
from app.storage.mods import switched_on
from app.storage.watcher import FileChanges
from generation.authored.library import Library
from generation.errors import UndercroftError


class Reloader:
    """While a file is broken, its last good version is used, and `problem` says what is wrong."""

    def __init__(self, folders: Folders) -> None:
        self._folders = replace(folders, force_vault=None)
        self._changes = FileChanges(folders)
        self._stamps = toml_stamps(*self._folders.watched())
        self._switches = switched_on(find_home())
        self._edited: set[Path] = set()
        """The files that have changed, and have not been found valid since."""
        self.sources = self._folders.load()
        self.problem = ""
        self._lock = Lock()

    def poll(self) -> bool:
        """Whether anything changed. It may read the disk, so call it from a thread."""
        with self._lock:
            old, self._switches = self._switches, switched_on(find_home())
            is_switched = old != self._switches
            return (self._changes.poll() or is_switched) and self._reload(is_switched)

    def _reload(self, is_switched: bool) -> bool:
        old, self._stamps = self._stamps, toml_stamps(*self._folders.watched())
        if old == self._stamps and not is_switched:
            return False
        self._edited |= {path for path, stamp in self._stamps.items() if old.get(path) != stamp}
        try:
            fresh = self._folders.load()
        except (UndercroftError, OSError) as error:
            self.problem = str(error)
        else:
            self.sources = replace(fresh, library=self._with_last_good_vaults(fresh.library))
            self.problem = next(map(str, self._folders.broken_mods()), self.problem)
        return True

    def _with_last_good_vaults(self, library: Library) -> Library:
        edited = (vault for vault in library.vaults.values() if vault.path in self._edited)
        faults = [*library.rejected, *filter(None, (library.fault(vault.id) for vault in edited))]
        broken = {Path(f.path): f for f in faults if Path(f.path) in self._edited}
        self._edited = set(broken)
        self.problem = next((f.problem.describe(path.name) for path, f in broken.items()), "")
        for vault in self.sources.library.vaults.values():
            if vault.path in broken:
                library = library.with_vault(vault)
        return library
