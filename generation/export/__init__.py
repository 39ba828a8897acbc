"""Floors as files. Each format is a module of the same name that defines `render`."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generation.errors import UsageError

if TYPE_CHECKING:
    from generation.generator import Generator

FORMATS = {
    "text": (".txt", ".text", ""),
    "json": (".json", ".jsonl", ".ndjson"),
}
"""Each format, and the extensions that imply it."""


def format_for(path: Path | None) -> str:
    extension = path.suffix.lower() if path else ""
    for name, extensions in FORMATS.items():
        if extension in extensions:
            return name
    raise UsageError(
        f"{path}: no format goes by {extension}; add --format with one of {', '.join(FORMATS)}"
    )


def render(name: str, generator: "Generator[Any]", floors: Iterable[Any]) -> Iterator[str]:
    """The file, in pieces, so that a long range of seeds streams out."""
    pieces: Iterator[str] = import_module(f"generation.export.{name}").render(generator, floors)
    return pieces
