"""One run's file on disk: its lock, its fallback, and the thread that writes it."""

import os
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.json import encode

from app.game.core.run import Rulebook
from app.storage.atomic import WriteFailed, write_atomic
from app.storage.locks import claim
from app.storage.saves.run import HalfPlayed, Run, load_run, require_known_rules
from app.storage.saves.savefile import Document, parse_commands, parse_document
from app.storage.versioned import parse
from generation.errors import UndercroftError
from generation.textfile import Unreadable

if TYPE_CHECKING:
    from filelock import BaseFileLock

FALLBACK_SUFFIX = ".bak"


class SaveInUse(UndercroftError):
    """A save that another copy of the app is playing."""


def fallback_path(path: Path) -> Path:
    return path.parent / f"{path.name}{FALLBACK_SUFFIX}"


class Slot:
    """Keeps `run` saved in `folder`. Nothing touches the disk before the first `save`."""

    def __init__(self, folder: Path, run: Run[Any]) -> None:
        self.run = run
        self.path = _fresh_path(folder, run.book.name)
        self.problem: str | None = None
        """Why the last write failed, if it did."""
        self.on_problem: Callable[[str], object] = lambda problem: None
        """Called on the writer's thread, when writes begin to fail."""
        self._lock: BaseFileLock | None = None
        self._stamp: tuple[int, int] | None = None
        self._inherited_fallback: Path | None = None
        """The fallback of this run's former path, which moves here after the next write."""
        self._setup_checked = False
        self._waiting: deque[Document] = deque(maxlen=1)
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="save")
        self._writing: Future[None] | None = None

    @classmethod
    def resume(cls, path: Path) -> "Slot":
        """Lock a save and load it. A fallback gets a new name, so the damaged save is kept."""
        lock = None
        with suppress(OSError):  # On a read-only disk there is no lock, and no write either.
            lock = _claim(path.with_suffix("") if path.suffix == FALLBACK_SUFFIX else path)
        try:
            run = load_run(path)
            require_known_rules(path, run.rules, run.book)
        except UndercroftError:
            _release(lock)
            raise
        slot = cls(path.parent, run)
        slot._lock = lock
        if path.suffix == FALLBACK_SUFFIX:
            slot._inherited_fallback = path
        else:
            slot.path, slot._stamp = path, _stamp(path)
        return slot

    def save(self) -> None:
        """Return at once. If the disk is slow, only the newest waiting save is written."""
        try:
            self._waiting.append(self.run.document())
        except HalfPlayed as error:
            self.flush()
            self.problem = f"{self.path}: {error}"
            return
        self._writing = self._writer.submit(self._write_waiting)

    def save_if_never_saved(self) -> None:
        if self._writing is None:
            self.save()

    def flush(self) -> bool:
        """Wait for the writer, and say whether the last save reached the disk."""
        if self._writing:
            self._writing.result()
        return self.problem is None

    def close(self) -> bool:
        """Save, wait, and let other copies of the app have the file."""
        self.save()
        saved = self.flush()
        _release(self._lock)
        self._lock = None
        return saved

    def write_morgue(self, text: str) -> Path:
        path = self.path.parent / "morgue" / f"{self.path.stem}.txt"
        write_atomic(path, text.encode())
        return path

    def _write_waiting(self) -> None:
        if not self._waiting:
            return
        try:
            self._write(self._waiting.pop())
        except WriteFailed as error:
            first, self.problem = self.problem is None, str(error)
            if first:
                self.on_problem(self.problem)
        else:
            self.problem = None

    def _write(self, document: Document) -> None:
        data = checked_bytes(self.path, document, self.run.book, setup=not self._setup_checked)
        self._setup_checked = True
        try:
            self._lock_own_path()
            fallback = fallback_path(self.path)
            write_atomic(self.path, data, keep=None if document.ended else fallback)
            self._stamp = _stamp(self.path)
            if self._inherited_fallback:
                inherited, self._inherited_fallback = self._inherited_fallback, None
                inherited.replace(fallback)
            if document.ended:
                fallback.unlink(missing_ok=True)
        except OSError as error:
            raise WriteFailed.because(self.path, error) from None

    def _lock_own_path(self) -> None:
        """If another program has changed or locked the file, leave it and take a new name."""
        if self._stamp and _stamp(self.path) in (self._stamp, None):
            with suppress(SaveInUse):
                self._lock = self._lock or _claim(self.path)
                return
        if self._stamp:
            if fallback_path(self.path).exists():
                self._inherited_fallback = fallback_path(self.path)
            self.path, self._stamp = _fresh_path(self.path.parent, self.run.book.name), None
        if self._lock is None or Path(self._lock.lock_file).stem != self.path.stem:
            old, self._lock = self._lock, _claim(self.path)
            _release(old)


def checked_bytes(path: Path, document: Document, book: Rulebook[Any], *, setup: bool) -> bytes:
    """Encode a save with its checksums, and refuse it now if it would be refused when read."""
    try:
        data = encode(document.with_checksums())
        again = parse_document(data)
        parse(again.state, book.state)
        parse_commands(again, book.command)
        if setup:
            parse(again.setup, book.setup)
    except Unreadable as error:
        raise WriteFailed(f"{path}: not written, since {error}") from None
    return data


def record(run: Run[Any], path: Path) -> None:
    """Write a run once, on this thread, as `simulate --record` does."""
    write_atomic(path, checked_bytes(path, run.document(), run.book, setup=True))


def _fresh_path(folder: Path, game: str) -> Path:
    return folder / f"{game}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.json"


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_size


def _claim(path: Path) -> "BaseFileLock":
    try:
        return claim(path)
    except TimeoutError:
        raise SaveInUse(f"{path}: another copy of Undercroft is playing this run") from None


def _release(lock: "BaseFileLock | None") -> None:
    if lock:
        lock.release()
