"""Changes a person's TOML file, and keeps its comments, encoding and line ends."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from app.storage.atomic import WriteFailed, write_atomic
from generation.content.versions import without_format
from generation.textfile import Unreadable, decode, parse_toml, read_bytes


@contextmanager
def editing(path: Path, newest: int, limit: int) -> Iterator[dict[str, Any]]:
    """Yields the document, then writes it. If the block raises `Unreadable`, nothing changes."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    try:
        old = decode(read_bytes(path, limit) if path.exists() else b"format = %d\n" % newest)
        without_format(parse_toml(old.text), newest)
        ending = next((end for end in ("\r\n", "\r") if end in old.text), "\n")
        document = tomlkit.parse(old.text.replace(ending, "\n"))
        yield document
        text = document.as_string().replace("\n", ending)
        parse_toml(text)  # Never write what could not be read again.
        data = old.mark + text.encode(old.encoding)
    except (Unreadable, TOMLKitError, ValueError, OSError, RecursionError) as error:
        raise WriteFailed(f"{path}: {error}. It was left as it is.") from None
    write_atomic(path, data)


def key_as_typed(table: Mapping[str, Any], key: str) -> str:
    """The table's own spelling of a lower-case key, or the key itself if the table lacks it."""
    alike = (typed for typed in table if typed.strip().casefold() == key)
    return key if key in table else next(alike, key)
