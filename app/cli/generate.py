"""`undercroft generate`"""

import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from app.cli.options import (
    ContentOption,
    FloorsOption,
    ForceVaultOption,
    GameArgument,
    GenerationOption,
    LevelOption,
    SeedsOption,
    VaultsOption,
    game_named,
    one_of,
    sources_from,
)
from app.cli.output import warn
from app.cli.recipe_options import (
    LayoutOption,
    RecipeFlags,
    RecipeOption,
    RoomsOption,
    SizeOption,
    ThemeOption,
    TierOption,
)
from app.jobs.exports import write_floors
from generation.errors import UsageError
from generation.export.formats import (
    FORMATS,
    Format,
    files_of,
    format_for,
    render,
    require_players_version,
)
from generation.export.request import ExportRequest
from generation.generator import Generator, open_generator
from generation.pipeline.seed import parse_seeds


def command(
    seed: SeedsOption,
    game: GameArgument = "crawl",
    floor: FloorsOption = None,
    format_: Annotated[
        str | None,
        typer.Option("--format", metavar="F", help=f"One of {', '.join(FORMATS)}. [default: text]"),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option(
            metavar="PATH",
            help="Write to a file, whose extension implies the format, or to a folder. Where a"
            " file holds one floor, several floors are numbered: map-42-01.png, map-42-02.png."
            " - means standard output.",
        ),
    ] = None,
    player: Annotated[
        bool, typer.Option("--player", help="png, svg and uvtt: leave out what is hidden.")
    ] = False,
    vaults: VaultsOption = None,
    content: ContentOption = None,
    force_vault: ForceVaultOption = None,
    recipe: RecipeOption = None,
    layout: LayoutOption = None,
    size: SizeOption = None,
    rooms: RoomsOption = None,
    theme: ThemeOption = None,
    tier: TierOption = None,
    level: LevelOption = 1,
    generation: GenerationOption = 0,
) -> None:
    """Print the floors that a seed makes, or export them."""
    seeds = parse_seeds(seed)
    path = Path(out) if out and out != "-" else None
    folder = bool(out and path and (out.endswith(("/", os.sep)) or path.is_dir()))
    if format_ is None:
        chosen = format_for(None if folder else path)
    else:
        chosen = FORMATS[one_of(format_, list(FORMATS), "format")]
    if player:
        require_players_version(chosen)
    flags = RecipeFlags(recipe, layout, size, rooms, theme, tier)
    flags.check_against(game_named(game), force_vault)
    sources = sources_from(vaults, content, force_vault, flags)
    generator = open_generator(game, replace(sources, level=level, generation=generation))
    floors = (
        generator.generate(each, depth) for each in seeds for depth in generator.select(each, floor)
    )
    if path is None:
        _print(chosen, generator, floors, player)
        return
    for written in write_floors(generator, floors, path, chosen, player, folder):
        if written != path:
            warn(f"wrote {written}")


def _print(chosen: Format, generator: Generator[Any], floors: Iterable[Any], player: bool) -> None:
    if chosen.streams:
        sys.stdout.writelines(render(chosen, generator, floors))
        return
    first, *others = islice(floors, 2)
    files = files_of(chosen, first, ExportRequest(generator.sources, "floor", player))
    example = f"--out map{chosen.extensions[0]}"
    if len(files) > 1 or (chosen.name == "png" and sys.stdout.isatty()):
        raise UsageError(f"{chosen.name} cannot be printed; add {example}")
    if others:
        raise UsageError(
            f"{chosen.name} holds one floor to a file; name one seed and one --floor,"
            f" or add {example} to have the files numbered"
        )
    sys.stdout.flush()
    sys.stdout.buffer.write(files["floor"])
