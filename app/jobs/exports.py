"""Writes floors to files, and decides what the files are called."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from app.jobs.file_names import seed_label
from app.storage.atomic import write_atomic
from generation.errors import UsageError
from generation.export.formats import (
    FORMATS,
    Format,
    files_of,
    format_for,
    formats_for,
    render,
    require_players_version,
)
from generation.export.handout.options import DEFAULT_OPTIONS, HandoutOptions
from generation.export.request import ExportRequest
from generation.generator import Generator

__all__ = ["export_floors", "file_name", "formats_for", "write_floors"]

_GAMES = {"instance": "realm"}


def export_floors(
    generator: Generator[Any],
    floors: Iterable[Any],
    path: Path,
    format_name: str | None = None,
    player: bool = False,
    options: HandoutOptions = DEFAULT_OPTIONS,
) -> list[Path]:
    """The files that were written. With no format named, the path's extension implies one."""
    chosen = FORMATS[format_name] if format_name else format_for(path)
    return list(write_floors(generator, floors, path, chosen, player, path.is_dir(), options))


def write_floors(
    generator: Generator[Any],
    floors: Iterable[Any],
    path: Path,
    chosen: Format,
    player: bool,
    folder: bool,
    options: HandoutOptions = DEFAULT_OPTIONS,
) -> Iterator[Path]:
    """Yields each file written. A `folder`, or a format that holds one floor, gets one a floor."""
    if player:
        require_players_version(chosen)
    if chosen.streams and not folder:
        write_atomic(path, "".join(render(chosen, generator, floors)).encode())
        yield path
        return
    waiting = iter(floors)
    first = list(islice(waiting, 2))
    is_stream = path.exists() and not (path.is_file() or path.is_dir())
    if is_stream and len(first) > 1:
        raise UsageError(
            f"{path}: {chosen.name} holds one floor, and this is a pipe or a device;"
            " name one seed and one --floor"
        )
    for floor in chain(first, waiting):
        if folder:
            target = path / file_name(floor, chosen.name, player)
        elif len(first) > 1:
            target = path.with_name(f"{path.stem}-{_label(floor)}{path.suffix}")
        else:
            target = path
        if chosen.streams:
            yield from write_floors(generator, [floor], target, chosen, player, folder=False)
            continue
        request = ExportRequest(generator.sources, target.name, player, options)
        files = files_of(chosen, floor, request)
        if is_stream and len(files) > 1:
            raise UsageError(
                f"{path}: {chosen.name} is several files, and this is a pipe or a device;"
                " name a file or a folder"
            )
        for name, data in files.items():
            write_atomic(target.with_name(name), data)
            yield target.with_name(name)


def file_name(floor: Any, format_name: str, player: bool = False) -> str:
    game, extension = _GAMES.get(floor.kind, floor.kind), FORMATS[format_name].extensions[0]
    return f"{game}-{_label(floor)}{'-player' * player}{extension}"


def _label(floor: Any) -> str:
    return f"{seed_label(floor.seed)}-{floor.depth:02}"
