"""`undercroft vault import`: saves other games' maps as vaults, and reports on each."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.import_report import import_files
from app.cli.options import ContentOption, FormatOption
from generation.authored.model import TIER_NAMES
from generation.content.loader import load_content


def import_vaults(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Stone Soup, Angband, Sil, REXPaint or a text grid."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the new vaults.")],
    tier: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=len(TIER_NAMES),
            help="Their tier. Left out, it follows each map's depth in its own game, or is 1.",
        ),
    ] = None,
    format_: FormatOption = "text",
    content: ContentOption = None,
) -> None:
    """Turn other games' maps into vaults. No existing file is overwritten."""
    from generation.authored.importers import read_maps

    tables = load_content(content or ())
    import_files(files, out, lambda file: read_maps(file, tables, tier), "vault", format_)
