"""Caches the content tables and the shipped vaults as JSON, which reads far faster than TOML."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import msgspec

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.home import find_home
from generation import authored
from generation.authored.library import VaultFiles, read_vaults, shipped_files
from generation.content.loader import SHIPPED, load_content
from generation.content.model import Content

T = TypeVar("T")
_Stamps = tuple[tuple[str, int], ...]
"""The path and the checksum of each file that a value was made from, and of the code that did."""


class _CacheFile(msgspec.Struct):
    stamps: _Stamps
    content: msgspec.Raw


@cache
def shipped_content() -> Content:
    return cached_content(find_home().cache / "content.json")


def cached_content(
    cache_path: Path, extra: Sequence[Path] = (), load: Callable[[], Content] | None = None
) -> Content:
    """Uses the cache unless a table, an `extra` file, or the code that reads them has changed."""
    files = [*sorted([*SHIPPED.rglob("*.toml"), *SHIPPED.parent.glob("*.py")]), *extra]
    return _cached(cache_path, _stamps(files), Content, load or load_content)


def shipped_vaults() -> VaultFiles:
    """As they are on disk now, since they can be edited while the app runs."""
    return cached_vaults(find_home().cache / "shipped_vaults.json", shipped_files())


def cached_vaults(cache_path: Path, files: Sequence[Path]) -> VaultFiles:
    """Uses the cache unless one of the files, or the code that reads them, has changed."""
    try:
        stamps = _stamps([*files, *sorted(Path(authored.__file__).parent.glob("*.py"))])
    except OSError:
        return read_vaults(files)  # Which says what is wrong with the file.
    return _cached(cache_path, stamps, VaultFiles, lambda: read_vaults(files))


def _stamps(files: Iterable[Path]) -> _Stamps:
    return tuple((ascii(str(file)), crc32(file.read_bytes())) for file in files)


def _cached(cache_path: Path, stamps: _Stamps, kind: type[T], load: Callable[[], T]) -> T:
    """JSON has no paths, so the hooks keep them as text."""
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        cached = msgspec.json.decode(cache_path.read_bytes(), type=_CacheFile)
        if cached.stamps == stamps:
            return msgspec.json.decode(cached.content, type=kind, dec_hook=lambda _, p: Path(p))
    value = load()
    with suppress(WriteFailed, UnicodeError):
        encoded = msgspec.json.encode(value, enc_hook=str)
        write_atomic(cache_path, msgspec.json.encode(_CacheFile(stamps, msgspec.Raw(encoded))))
    return value
