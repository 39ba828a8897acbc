"""Caches the content tables as JSON, which reads many times faster than their TOML."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

import msgspec

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.home import find_home
from generation.content.loader import SHIPPED, load_content
from generation.content.model import Content


class _CacheFile(msgspec.Struct):
    stamps: list[tuple[str, int]]
    content: msgspec.Raw


@cache
def shipped_content() -> Content:
    return read_through(find_home().cache / "content.json")


def read_through(
    cache_path: Path, extra: Sequence[Path] = (), load: Callable[[], Content] | None = None
) -> Content:
    """Uses the cache unless a table, an `extra` file, or the code that reads them has changed."""
    files = [*sorted([*SHIPPED.rglob("*.toml"), *SHIPPED.parent.glob("*.py")]), *extra]
    stamps = [(file.name, crc32(file.read_bytes())) for file in files]
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        cached = msgspec.json.decode(cache_path.read_bytes(), type=_CacheFile)
        if cached.stamps == stamps:
            return msgspec.json.decode(cached.content, type=Content)
    content = (load or load_content)()
    with suppress(WriteFailed):
        fresh = _CacheFile(stamps, msgspec.Raw(msgspec.json.encode(content)))
        write_atomic(cache_path, msgspec.json.encode(fresh))
    return content
