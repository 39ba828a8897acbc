"""`undercroft map edit`"""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import ContentOption, VaultsOption, folders_from
from app.cli.screen import open_app
from app.cli.vault_edit import file_to_edit
from app.storage.home import find_home
from generation.folder_walk import walk_toml

FileArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE]", help="A .toml file, old or new; one of your maps; or a map to import."
    ),
]


def edit_map(
    file: FileArgument = None, vaults: VaultsOption = None, content: ContentOption = None
) -> None:
    """Open the app on the Maps tab."""
    from app.ui.links import EditMap

    own = find_home().maps
    known = walk_toml(own).files if own.is_dir() else []
    path = file_to_edit(file, known, "map") if file else None
    open_app(EditMap(path=path), folders_from(vaults, content))
