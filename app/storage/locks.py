"""Keeps two copies of the app from writing one file. The system frees a dead copy's locks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from app.storage.atomic import WriteFailed

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PATIENCE_SECONDS = 5


def claim(path: Path, wait: float = 0) -> "BaseFileLock":
    """Any thread may release it. Raises `TimeoutError` if another copy holds it."""
    from filelock import FileLock

    folder = path.parent / ".locks"
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / f"{path.stem}.lock", thread_local=False)
    lock.acquire(timeout=wait)
    return lock


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """For reading a file, changing it and writing it back."""
    try:
        lock = claim(path, _PATIENCE_SECONDS)
    except TimeoutError:
        raise WriteFailed(f"{path}: another copy of Undercroft is writing it; try again") from None
    except OSError as error:
        raise WriteFailed.because(path, error) from None
    try:
        yield
    finally:
        lock.release()
