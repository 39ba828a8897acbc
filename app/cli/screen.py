"""Opens the app. Textual is loaded only here, so a command that prints never waits for it."""

from typing import TYPE_CHECKING, NoReturn

import typer

from app.jobs.garbage_collection import hold_off_collecting
from app.storage.folders import Folders

if TYPE_CHECKING:
    from app.ui.links import Link


def open_app(link: "Link | None" = None, folders: Folders | None = None) -> NoReturn:
    hold_off_collecting()
    from app.ui.shell.launch import launch

    raise typer.Exit(launch(link, folders))
