"""Unsaved edits, kept on disk so that a crash loses none."""

import os
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.saves.migrations import DRAFT_FORMAT
from app.storage.vault_file import VaultFile
from generation.authored.model import FILE_LIMIT, MAP_FILE_LIMIT, MAP_KIND, Vault
from generation.authored.reader import parse_vault
from generation.authored.writer import write_vault
from generation.content.versions import Newer
from generation.errors import UndercroftError
from generation.textfile import Unreadable, read_bytes

if TYPE_CHECKING:
    from filelock import BaseFileLock


class DraftFile(msgspec.Struct):
    """A draft as it is stored."""

    format: int
    id: str
    toml: str
    path: str | None = None
    original: bytes | None = None
    """The file that the edits were made on, by which a change to it since is noticed."""


class Draft(NamedTuple):
    """Unsaved edits to `file`, read from the draft file `source`."""

    vault: Vault
    file: VaultFile
    source: Path


class Drafts:
    """Each running app has one draft, and holds its lock so that no other offers it back."""

    def __init__(self, saves: Path, maps: bool = False) -> None:
        """The drafts of `maps` are kept apart from those of vaults."""
        self._folder = saves / "drafts" / "maps" if maps else saves / "drafts"
        self._path = self._folder / f"{os.urandom(6).hex()}.json"
        self._lock: BaseFileLock | None = None
        self._writing = threading.Lock()
        self._wanted: tuple[Vault, str | None, bytes | None] | None = None
        self._written: object = None

    def hold(self, vault: Vault, file: VaultFile) -> None:
        """Say what the next `flush` is to write."""
        if vault.rows:
            self._wanted = vault, str(file.path) if file.path else None, file.data

    def drop(self) -> None:
        """Have the next `flush` remove the draft."""
        self._wanted = None

    def flush(self) -> None:
        """Any thread may call it. Raises `WriteFailed`."""
        with self._writing:
            wanted = self._wanted
            if wanted is self._written:
                return
            if wanted:
                vault, path, original = wanted
                text = write_vault(replace(vault, extra={}))
                stored = DraftFile(DRAFT_FORMAT.newest, vault.id, text, path, original)
                self._claim()
                write_atomic(self._path, msgspec.json.encode(stored))
            else:
                self.close()
                discard(self._path)
            self._written = wanted

    def _claim(self) -> None:
        if self._lock is None:
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                (lock := _lock_of(self._path)).acquire()
            except OSError as error:
                raise WriteFailed.because(self._path, error) from None
            self._lock = lock

    def close(self) -> None:
        """Let the next app offer the draft back."""
        if self._lock:
            self._lock.release()
            self._lock = None

    def left_behind(self) -> Iterator[Draft | UndercroftError]:
        """The drafts of apps that are no longer running. A damaged one is named, and left."""
        try:
            paths = sorted(path for path in self._folder.iterdir() if path.suffix == ".json")
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            yield UndercroftError(f"{self._folder}: it cannot be read: {error.strerror}")
            return
        for path in paths:
            with suppress(OSError), _lock_of(path):
                yield _read(path)


def discard(draft: Path) -> None:
    for path in (draft, draft.with_suffix(".lock")):
        with suppress(OSError):
            path.unlink()


def _lock_of(draft: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(draft.with_suffix(".lock"), timeout=0, thread_local=False)


def _read(path: Path) -> Draft | UndercroftError:
    try:
        stored = DRAFT_FORMAT.parse(read_bytes(path, 4 * MAP_FILE_LIMIT), DraftFile)
        if (vault := parse_vault(stored.toml, stored.id).vault) is None:
            raise Unreadable("it is damaged")
    except Unreadable as error:
        cure = "" if isinstance(error, Newer) else "; mend it or delete it"
        return UndercroftError(f"{path}: these unsaved edits cannot be read: {error}{cure}")
    limit = MAP_FILE_LIMIT if vault.kind == MAP_KIND else FILE_LIMIT
    file = VaultFile(Path(stored.path) if stored.path else None, stored.original, limit)
    return Draft(vault, file, path)
