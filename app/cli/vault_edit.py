"""`undercroft vault edit`"""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import ContentOption, VaultsOption, folders_from
from app.cli.screen import open_app
from generation.authored.library import shipped_files, vault_files
from generation.errors import UsageError, VaultError, suggest

FileArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE]", help="A .toml file, old or new; a vault's id; or a map to import."
    ),
]


def edit_vault(
    file: FileArgument = None, vaults: VaultsOption = None, content: ContentOption = None
) -> None:
    """Open the app on the Vaults tab."""
    from app.ui.links import EditVault

    folders = folders_from(vaults, content)
    known = [path for folder in folders.vault_folders() for path in vault_files(folder)]
    path = file_to_edit(file, [*shipped_files(), *known], "vault") if file else None
    open_app(EditVault(path=path), folders)


def file_to_edit(file: Path, known: list[Path], noun: str) -> Path:
    """It may be the id of one that is `known`. Of two with one id, the later counts."""
    by_id = {path.stem: path for path in known}
    try:
        is_file, is_folder = file.is_file(), file.is_dir()
    except OSError as error:
        raise VaultError(f"{file}: it cannot be read: {error.strerror}") from None
    if not is_file and str(file) in by_id:
        return by_id[str(file)]
    if is_folder:
        other_way = ", or add the folder with --vaults" * (noun == "vault")
        raise UsageError(f"{file} is a folder; name a file{other_way}")
    if not is_file and file.suffix.lower() != ".toml":
        near = suggest(str(file), by_id)
        raise UsageError(f'there is no file or {noun} "{file}"{near}; a new file ends in .toml')
    return file
