"""Hands an exported file to the user: on disk in a terminal, and as a download in a browser."""

import re
from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from textual.app import App

from generation.words import listed

_UNSAFE_IN_HEADER = re.compile(r"[^\w.+-]")
"""textual-serve does not quote a download's name, and browsers refuse one with a comma."""


def deliver_export(app: App[Any], path: Path, write: Callable[[Path], Iterable[Path]]) -> str:
    """Have `write` export to a path and return the files it wrote. Returns what to tell the user.

    In a browser only the name of `path` counts, and no file is left behind or replaced.
    Any thread may call this.
    """
    if not app.is_web:
        return f"Wrote {listed(str(file.absolute()) for file in write(path))}"
    with TemporaryDirectory(prefix="undercroft-") as folder:
        files = list(write(Path(folder, _UNSAFE_IN_HEADER.sub("_", path.name))))
        for file in files:
            app.call_later(app.deliver_binary, BytesIO(file.read_bytes()), save_filename=file.name)
    return f"Downloading {listed(file.name for file in files)}"
