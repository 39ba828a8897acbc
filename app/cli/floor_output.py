"""Prints floors or writes them to files, as `--format`, `--out` and `--player` ask."""

import os
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from app.cli.options import one_of
from app.cli.output import warn
from app.jobs.exports import write_floors
from generation.errors import UsageError
from generation.export.formats import (
    FORMATS,
    Format,
    files_of,
    format_for,
    render,
    require_options_apply,
    require_players_version,
)
from generation.export.handout.options import DEFAULT_OPTIONS, HandoutOptions
from generation.export.request import ExportRequest
from generation.generator import Generator

ExportFormatOption = Annotated[
    str | None,
    typer.Option("--format", metavar="F", help=f"One of {', '.join(FORMATS)}. [default: text]"),
]
OutOption = Annotated[
    str | None,
    typer.Option(
        "--out",
        metavar="PATH",
        help="Write to a file, whose extension implies the format, or to a folder. Where a"
        " file holds one floor, several floors are numbered: map-42-01.png, map-42-02.png."
        " - means standard output.",
    ),
]
PlayerOption = Annotated[
    bool, typer.Option("--player", help="png, svg, pdf, image and uvtt: leave out what is hidden.")
]
PaperOption = Annotated[str, typer.Option("--paper", metavar="P", help="pdf: a4 or letter.")]
BattleMapOption = Annotated[
    bool, typer.Option("--battle-map", help="pdf: add the map at an inch a square.")
]
GridOption = Annotated[bool, typer.Option("--grid/--no-grid", help="image: draw the grid.")]
PixelsOption = Annotated[
    int | None, typer.Option("--pixels", metavar="N", help="image: pixels to a square.")
]


class FloorOutput:
    """Making one refuses options that do not go together, before any floor is made."""

    def __init__(
        self,
        format_name: str | None,
        out: str | None,
        player: bool,
        options: HandoutOptions = DEFAULT_OPTIONS,
    ) -> None:
        self.path = path = Path(out) if out and out != "-" else None
        self._folder = bool(out and path and (out.endswith(("/", os.sep)) or path.is_dir()))
        self._player, self._options = player, options
        if format_name is None:
            self.format = format_for(None if self._folder else path)
        else:
            self.format = FORMATS[one_of(format_name, list(FORMATS), "format")]
        require_options_apply(self.format, options)
        if player:
            require_players_version(self.format)

    def write(self, generator: Generator[Any], floors: Iterable[Any]) -> None:
        path, chosen, player = self.path, self.format, self._player
        if path is None:
            _print(chosen, generator, floors, player, self._options)
            return
        for written in write_floors(
            generator, floors, path, chosen, player, self._folder, self._options
        ):
            if written != path:
                warn(f"wrote {written}")


def _print(
    chosen: Format,
    generator: Generator[Any],
    floors: Iterable[Any],
    player: bool,
    options: HandoutOptions,
) -> None:
    if chosen.streams:
        sys.stdout.writelines(render(chosen, generator, floors))
        return
    first, *others = islice(floors, 2)
    files = files_of(chosen, first, ExportRequest(generator.sources, "floor", player, options))
    example = f"--out map{chosen.extensions[0]}"
    if len(files) > 1 or (chosen.name in ("png", "pdf", "image") and sys.stdout.isatty()):
        raise UsageError(f"{chosen.name} cannot be printed; add {example}")
    if others:
        raise UsageError(
            f"{chosen.name} holds one floor to a file; name one seed and one --floor,"
            f" or add {example} to have the files numbered"
        )
    sys.stdout.flush()
    sys.stdout.buffer.write(files["floor"])
