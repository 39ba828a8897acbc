"""Writes a file whole or not at all."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from generation.errors import UndercroftError

_RETRY_PAUSES = (0.01, 0.04, 0.15, 0.3)
_DESCRIPTOR_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


class WriteFailed(UndercroftError):
    """A write that did not happen. Whatever was there before is still there."""

    @classmethod
    def because(cls, path: Path, error: OSError) -> "WriteFailed":
        files = (above for above in path.parents if os.path.isfile(above))  # noqa: PTH113
        cause = next((f"{file} is a file, not a folder" for file in files), error.strerror or error)
        return cls(f"{path}: it cannot be written: {cause}")


def write_atomic(path: Path, data: bytes, *, keep: Path | None = None) -> None:
    """Replace `path` with `data`. If `keep` is given, the old contents move there.

    A pipe or a device cannot be replaced, so it is written into.
    """
    try:
        if _is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _write_file(Path(os.path.realpath(path)), data, keep)  # A link stays a link.
    except BrokenPipeError:
        raise  # The reader has had enough, and the command line ends quietly.
    except OSError as error:
        raise WriteFailed.because(path, error) from None


def _is_stream(path: Path) -> bool:
    """`/dev/stdout` and `/dev/fd/3` count even when the shell has opened a file for them."""
    return path.exists() and (path.parent in _DESCRIPTOR_FOLDERS or not path.is_file())


def _write_file(target: Path, data: bytes, keep: Path | None) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with _temporary_path(target) as temporary:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            with suppress(OSError):  # Some file systems have no modes.
                shutil.copymode(target, temporary)
            if keep:
                _duplicate(target, keep)
        _replace(temporary, target)


def _duplicate(source: Path, copy: Path) -> None:
    """Not a rename, since `source` must exist at every moment."""
    with _temporary_path(copy) as temporary:
        try:
            os.link(source, temporary)
        except OSError:
            shutil.copyfile(source, temporary)
        _replace(temporary, copy)


def _replace(source: Path, target: Path) -> None:
    """Retries, since Windows refuses while anyone, such as a scanner, has either file open."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


@contextmanager
def _temporary_path(beside: Path) -> Iterator[Path]:
    temporary = beside.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()
