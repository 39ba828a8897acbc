"""`undercroft serve`: the app in a browser."""

from importlib.util import find_spec
from typing import Annotated

import typer

from app.cli.options import ContentOption, VaultsOption, folders_from
from generation.errors import UndercroftError


def command(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free port.")
    ] = 8000,
    vaults: VaultsOption = None,
    content: ContentOption = None,
) -> None:
    """Open the app to a browser on this computer, at 127.0.0.1."""
    if find_spec("textual_serve") is None:
        raise UndercroftError('serve needs an extra: pip install "undercroft[serve]"')
    from app.ui.shell.web_server import LocalServer

    folders_from(vaults, content).tables()  # A fault in them is better told here than in a browser.
    arguments = [f"--vaults={folder}" for folder in vaults or ()]
    arguments += [f"--content={folder}" for folder in content or ()]
    LocalServer(port, arguments).serve()
