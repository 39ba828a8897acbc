"""`undercroft generate`"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import (
    ContentOption,
    FloorsOption,
    ForceVaultOption,
    GameArgument,
    SeedsOption,
    VaultsOption,
    one_of,
    sources_from,
)
from app.storage.atomic import write_atomic
from generation.export import FORMATS, format_for, render
from generation.generator import open_generator
from generation.seed import parse_seeds


def command(
    seed: SeedsOption,
    game: GameArgument = "crawl",
    floor: FloorsOption = None,
    format_: Annotated[
        str | None,
        typer.Option("--format", metavar="F", help=f"One of {', '.join(FORMATS)}. [default: text]"),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Write to a file. Its extension implies the format."),
    ] = None,
    vaults: VaultsOption = None,
    content: ContentOption = None,
    force_vault: ForceVaultOption = None,
    level: Annotated[
        int, typer.Option(metavar="L", min=1, max=1000, help="Realm: the hero's level.")
    ] = 1,
    generation: Annotated[
        int, typer.Option(metavar="G", min=0, help="Realm: how often dungeons have respawned.")
    ] = 0,
) -> None:
    """Print the floors that a seed makes."""
    seeds = parse_seeds(seed)
    name = format_for(out) if format_ is None else one_of(format_, list(FORMATS), "format")
    sources = sources_from(vaults, content, force_vault)
    generator = open_generator(game, replace(sources, level=level, generation=generation))
    floors = (
        generator.generate(each, depth) for each in seeds for depth in generator.select(each, floor)
    )
    pieces = render(name, generator, floors)
    if out is None:
        sys.stdout.writelines(pieces)
    else:
        write_atomic(out, "".join(pieces).encode())
