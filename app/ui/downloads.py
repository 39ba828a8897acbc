"""Hands an exported file to the user: on disk in a terminal, and as a download in a browser."""

from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from textual.app import App

from generation.words import listed


def deliver_export(app: App[Any], path: Path, write: Callable[[Path], Iterable[Path]]) -> str:
    """Have `write` export to a path and return the files it wrote. Returns what to tell the user.

    In a browser only the name of `path` counts, and no file is left behind or replaced.
    Any thread may call this.
    """
    if not app.is_web:
        return f"Wrote {listed(str(file.absolute()) for file in write(path))}"
    with TemporaryDirectory(prefix="undercroft-") as folder:
        files = list(write(Path(folder, path.name)))
        for file in files:
            app.call_later(app.deliver_binary, BytesIO(file.read_bytes()), save_filename=file.name)
    return f"Downloading {listed(file.name for file in files)}"
