"""`undercroft map regenerate`"""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import ContentOption, VaultsOption, map_from, sources_from
from app.cli.output import warn
from app.storage.vault_file import VaultFile
from generation.authored.maps.convert import grid_of_map
from generation.authored.maps.details_table import read_box
from generation.authored.model import MAP_FILE_LIMIT
from generation.authored.values import BadValue
from generation.content.recipe_file import load_recipe
from generation.errors import ContentError, GenerationError, UsageError
from generation.model.geometry import Box
from generation.model.tiles import Grid, TileSet
from generation.pipeline.seed import parse_seed


def regenerate(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A map file.")],
    seed: Annotated[str, typer.Option(metavar="S", help="Each gives another result.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the new map.")],
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="X,Y,W,H", help="Keep this box, besides what the map marks as kept."),
    ] = None,
    within: Annotated[
        list[str] | None, typer.Option(metavar="X,Y,W,H", help="Make only this box anew.")
    ] = None,
    only: Annotated[
        str | None,
        typer.Option(metavar="STAGE", help="Move no wall: such as monsters, loot or terrain."),
    ] = None,
    recipe: Annotated[
        str | None, typer.Option(metavar="FILE|ID", help="Left out, the one that made the map.")
    ] = None,
    vaults: VaultsOption = None,
    content: ContentOption = None,
) -> None:
    """Keep part of a map, and make the rest anew."""
    from generation.regenerate.maps import recipe_shortfalls, regenerate_map

    if out.suffix.lower() != ".toml":
        raise UsageError(f'{out}: a map is a .toml file; "map export" writes the other formats')
    accepted, sources = parse_seed(seed), sources_from(vaults, content)
    kept, selected = _boxes("--keep", keep), _boxes("--within", within)
    old = map_from(file, sources.content, needs_way_in=False)
    grid, chosen = grid_of_map(old), load_recipe(recipe, sources.content) if recipe else None
    try:
        new = regenerate_map(
            old,
            sources,
            accepted,
            keep=_tiles(grid, kept),
            selection=_tiles(grid, selected) if selected else None,
            only=None if only is None else only.strip().casefold(),
            recipe=chosen,
        )
    except (GenerationError, ContentError) as failure:
        raise GenerationError(f"{file}: {failure}") from None
    source = VaultFile(file, limit=MAP_FILE_LIMIT)
    source.reload()
    source.save(new, out)
    if only is None and (lacks := recipe_shortfalls(new, sources)):
        warn(f"{out}: warning: {'; '.join(lacks)}. Keep less, to get all that the recipe asks for")


def _boxes(option: str, typed: list[str] | None) -> list[Box]:
    boxes = []
    for text in typed or ():
        try:
            boxes.append(read_box(text))
        except BadValue as fault:
            raise UsageError(f"{option} {text}: {fault}; write X,Y,W,H, such as 3,4,10,6") from None
    return boxes


def _tiles(grid: Grid, boxes: list[Box]) -> TileSet:
    for box in boxes:
        if not grid.holds((box.x, box.y)):
            raise UsageError(
                f"the box at {box.x},{box.y} is off the map, which is {grid.width}x{grid.height}"
            )
    return grid.union(map(grid.box, boxes))
