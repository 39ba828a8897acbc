"""Tells when a vault, content or recipe file may have changed, without scanning the folders."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from app.storage.folders import Folders
from generation.folder_walk import walk_toml

_SETTLE_MILLISECONDS = 10


class FileChanges:
    """One reader's view of the watcher that everyone with the same `folders` shares."""

    def __init__(self, folders: Folders) -> None:
        roots = folders.watched()
        self._watcher = _WATCHERS.setdefault(roots, _Watcher(roots))
        self._seen: int | None = None

    def poll(self) -> bool:
        """Whether to look at the files again. The first call says yes.

        It sleeps for a few milliseconds, so call it from a thread.
        """
        seen, self._seen = self._seen, self._watcher.count_changes()
        return seen != self._seen


class _Watcher:
    """It starts when it is first asked, and stops when its last reader is dropped."""

    def __init__(self, roots: tuple[Path, ...]) -> None:
        self._roots = roots
        self._lock = Lock()
        self._changes = 0
        self._existing_roots: list[str] = []
        self._events: Iterator[object] | None = None

    def count_changes(self) -> int:
        with self._lock:
            existing = [os.path.realpath(root) for root in self._roots if os.path.exists(root)]  # noqa: PTH110
            if existing != self._existing_roots or self._has_events():
                self._existing_roots = existing
                self._changes += 1
                self._restart()
            return self._changes

    def _has_events(self) -> bool:
        try:
            return self._events is None or bool(next(self._events, True))
        except (OSError, RuntimeError):
            return True

    def _restart(self) -> None:
        """A change may have added, replaced or linked a folder, so the watch is set up afresh.

        If the system refuses a watch, every poll counts as a change, and readers scan instead.
        """
        from watchfiles import watch

        folders = _real_folders(self._roots)
        self._events = watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_SETTLE_MILLISECONDS,
            debounce=10 * _SETTLE_MILLISECONDS,
            rust_timeout=1,
            yield_on_timeout=True,
        )
        if self._has_events() or folders != _real_folders(self._roots):
            self._events = None


def _real_folders(roots: Iterable[Path]) -> set[str]:
    """The folders below `roots`, and those that hold a linked file or a root that is a file."""
    folders = set[str]()
    for listing in map(walk_toml, roots):
        folders.update(map(os.path.realpath, listing.folders))
        elsewhere = filter(os.path.islink, listing.files) if listing.folders else listing.files
        targets = map(os.path.realpath, elsewhere)
        folders.update(filter(os.path.isdir, map(os.path.dirname, targets)))
    return folders


_WATCHERS: WeakValueDictionary[tuple[Path, ...], _Watcher] = WeakValueDictionary()
