"""File locks, so that two copies of the app never write one file. A crash releases them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from app.storage.atomic import WriteFailed

if TYPE_CHECKING:
    from filelock import BaseFileLock

_WAIT_SECONDS = 5


def claim(path: Path, wait: float = 0) -> "BaseFileLock":
    """Lock `path`, or raise `TimeoutError` if another copy has. Any thread may release it."""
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
        lock = claim(path, _WAIT_SECONDS)
    except TimeoutError:
        raise WriteFailed(f"{path}: another copy of Undercroft is writing it; try again") from None
    except OSError as error:
        raise WriteFailed.because(path, error) from None
    try:
        yield
    finally:
        lock.release()
