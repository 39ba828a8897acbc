"""`undercroft` with no command, and the options that may come before one."""

from typing import Annotated

import typer

from app.cli.options import ContentOption, VaultsOption, folders_from
from app.cli.screen import open_app
from generation.errors import UsageError


def root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    vaults: VaultsOption = None,
    content: ContentOption = None,
) -> None:
    """A dungeon studio in the terminal. With no command, it opens the app."""
    if version:
        from importlib import metadata

        print(f"undercroft {metadata.version('undercroft')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_app(folders=folders_from(vaults, content))
    if (vaults or content) and context.invoked_subcommand != "vault":  # It reads them from here.
        raise UsageError(f"put --vaults and --content after {context.invoked_subcommand}")
