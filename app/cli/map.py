"""`undercroft map`"""

from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from app.cli.file_checks import check_files
from app.cli.floor_output import (
    BattleMapOption,
    ExportFormatOption,
    FloorOutput,
    GridOption,
    OutOption,
    PaperOption,
    PixelsOption,
    PlayerOption,
)
from app.cli.map_edit import edit_map
from app.cli.map_import import import_maps
from app.cli.map_regenerate import regenerate
from app.cli.options import (
    ContentOption,
    FormatOption,
    VaultsOption,
    folders_from,
    map_from,
    sources_from,
)
from app.storage.folders import Folders
from generation.authored.maps.check import check_map_file
from generation.authored.maps.generator import MapGenerator
from generation.errors import UsageError
from generation.export.handout.options import HandoutOptions

command = typer.Typer(help="Edit, check, import, export and reroll maps.", rich_markup_mode=None)


@command.command("check")
def check_maps(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")],
    format_: FormatOption = "text",
    content: ContentOption = None,
) -> None:
    """Say what is wrong with map files, and how to mend it."""
    usual = folders_from(None, content)
    tables = cache(Folders.tables)
    check_files(
        paths, lambda path: check_map_file(path, tables(usual.for_map(path))), "map", format_
    )


@command.command("export")
def export_map(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A map file.")],
    format_: ExportFormatOption = None,
    out: OutOption = None,
    player: PlayerOption = False,
    paper: PaperOption = "a4",
    battle_map: BattleMapOption = False,
    grid: GridOption = True,
    pixels: PixelsOption = None,
    vaults: VaultsOption = None,
    content: ContentOption = None,
) -> None:
    """Print a map, or export it in any format that `generate` has."""
    options = HandoutOptions(
        paper=paper.casefold(), battle_map=battle_map, grid=grid, pixels=pixels
    )
    output = FloorOutput(format_, out, player, options)
    if output.path and output.path.exists() and file.exists() and output.path.samefile(file):
        raise UsageError(f"--out {out} is the map itself; name another file")
    sources = sources_from(vaults, content, map_file=file)
    generator = MapGenerator(sources, map_from(file, sources.content))
    output.write(generator, [generator.floor()])


command.command("import")(import_maps)
command.command("edit")(edit_map)
command.command("regenerate")(regenerate)
