"""`undercroft map import`: saves whole floors from other programs as maps."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.import_report import import_files
from app.cli.options import ContentOption, FormatOption
from generation.content.loader import load_content


def import_maps(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Undercroft's JSON or text, Tiled, One Page Dungeon, or what vault import reads.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the new maps.")],
    legend: Annotated[
        list[str] | None,
        typer.Option(metavar="TILES=WORD", help='What Tiled\'s tiles are, as "1-8=wall,*=floor".'),
    ] = None,
    format_: FormatOption = "text",
    content: ContentOption = None,
) -> None:
    """Turn whole floors into maps. No existing file is overwritten."""
    from generation.authored.maps.importers.formats import read_floors
    from generation.authored.maps.importers.tile_words import parse_legend

    tables = load_content(content or ())
    words = parse_legend(legend or (), tables)
    import_files(files, out, lambda file: read_floors(file, tables, words), "map", format_)
