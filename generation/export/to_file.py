"""Writes one floor to a file, for the library."""

from pathlib import Path
from typing import Any

from generation.errors import UsageError, suggest
from generation.export.formats import FORMATS, files_of, format_for, render, require_players_version
from generation.export.request import ExportRequest
from generation.generator import Generator


def export_floor(
    generator: Generator[Any],
    floor: Any,
    path: Path | str,
    format: str | None = None,
    *,
    player: bool = False,
) -> list[Path]:
    """Return the files written. With no `format`, the extension decides."""
    path = Path(path)
    if format is not None and format not in FORMATS:
        cure = suggest(format, FORMATS) or f"; use one of {', '.join(FORMATS)}"
        raise UsageError(f'there is no format "{format}"{cure}')
    chosen = FORMATS[format] if format else format_for(path)
    if player:
        require_players_version(chosen)
    if chosen.streams:
        files = {path.name: "".join(render(chosen, generator, [floor])).encode()}
    else:
        files = files_of(chosen, floor, ExportRequest(generator.sources, path.name, player))
    for name, data in files.items():
        path.with_name(name).write_bytes(data)
    return [path.with_name(name) for name in files]
