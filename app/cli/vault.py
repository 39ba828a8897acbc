"""`undercroft vault`"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from app.cli.file_checks import check_files
from app.cli.options import (
    ContentOption,
    FormatOption,
    VaultsOption,
    folders_from,
    sources_from,
    wants_json,
)
from app.cli.output import print_json, say
from app.cli.vault_edit import edit_vault
from app.cli.vault_import import import_vaults
from generation.authored.validate import check_file
from generation.words import printable

command = typer.Typer(help="List, check, paint and import vaults.", rich_markup_mode=None)


@command.callback()
def pass_on_folders(
    context: typer.Context, vaults: VaultsOption = None, content: ContentOption = None
) -> None:
    # `--vaults` and `--content` may come before `vault`, or between it and its command.
    outer = context.parent.params if context.parent else {}
    folders = {"vaults": vaults or outer.get("vaults"), "content": content or outer.get("content")}
    given = {name: list(paths) for name, paths in folders.items() if paths}
    context.default_map = {context.invoked_subcommand or "": given}


@command.command("list")
def list_vaults(
    format_: FormatOption = "text", vaults: VaultsOption = None, content: ContentOption = None
) -> None:
    """List the vaults that floors are dealt from."""
    as_json = wants_json(format_)
    usable = sources_from(vaults, content).library.usable()
    id_width = max(len(vault.id) for vault in usable)
    if not as_json:
        say(f"{'id':{id_width}}  tier  kind       size   name")
    for vault in usable:
        if as_json:
            fields = ("id", "name", "tier", "kind", "width", "height")
            row = {field: getattr(vault, field) for field in fields}
            print_json({**row, "path": printable(vault.path)})
        else:
            size = f"{vault.width}x{vault.height}"
            say(f"{vault.id:{id_width}}  {vault.tier:<4}  {vault.kind:9}  {size:5}  {vault.name}")


@command.command("check")
def check_vaults(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")],
    format_: FormatOption = "text",
    content: ContentOption = None,
) -> None:
    """Say what is wrong with vault files, and how to mend it."""
    check_files(
        paths, partial(check_file, content=folders_from(None, content).tables()), "vault", format_
    )


command.command("edit")(edit_vault)
command.command("import")(import_vaults)
