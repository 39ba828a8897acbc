"""Writes a file whole or not at all."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from generation.errors import UndercroftError

_PAUSES = (0.01, 0.04, 0.15, 0.3)


class WriteFailed(UndercroftError):
    """A write that did not happen. Whatever was there before is still there."""

    @classmethod
    def because(cls, path: Path, error: OSError) -> "WriteFailed":
        files = (above for above in path.parents if os.path.isfile(above))  # noqa: PTH113
        cause = next((f"{file} is a file, not a folder" for file in files), error.strerror or error)
        return cls(f"{path}: it cannot be written: {cause}")


def write_atomic(path: Path, data: bytes, *, keep: Path | None = None) -> None:
    """Replace `path` with `data`. If `keep` is given, the old contents move there."""
    try:
        target = Path(os.path.realpath(path))  # Write through a link, rather than replace it.
        target.parent.mkdir(parents=True, exist_ok=True)
        with _scratch(target) as scratch:
            with scratch.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                with suppress(OSError):  # Some file systems have no modes.
                    shutil.copymode(target, scratch)
                if keep:
                    _duplicate(target, keep)
            _replace(scratch, target)
    except OSError as error:
        raise WriteFailed.because(path, error) from None


def _duplicate(source: Path, copy: Path) -> None:
    """A rename would do, but for the moment in which `source` would not exist."""
    with _scratch(copy) as scratch:
        try:
            os.link(source, scratch)
        except OSError:
            shutil.copyfile(source, scratch)
        _replace(scratch, copy)


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while anyone, such as a virus scanner, has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


@contextmanager
def _scratch(beside: Path) -> Iterator[Path]:
    scratch = beside.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()
