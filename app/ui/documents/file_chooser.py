"""Asks for a file to import."""

import os
from collections.abc import Sequence
from pathlib import Path

from app.ui.dialogs import Choice
from app.ui.dialogs.picker import Picker
from app.ui.text import plain


class FileChooser(Picker[Path]):
    """What is typed is a path: its folder is listed, and its last part narrows the list."""

    PROMPT = "Type or paste a path"

    def __init__(self, formats: str) -> None:
        """`formats` says what can be read."""
        super().__init__("Import", [])
        self._formats = formats

    def matching(self, typed: str) -> Sequence[Choice[Path]]:
        folder, start = os.path.split(os.path.expanduser(typed.strip().strip("'\"")))  # noqa: PTH111
        try:
            with os.scandir(folder or ".") as listing:
                found = sorted((not os.path.isdir(e), e.name) for e in listing)  # noqa: PTH112
        except (OSError, ValueError):
            return []
        found = [*(f for f in found if start or not f[1].startswith(".")), (False, "..")]
        wanted = start.casefold()
        found.sort(key=lambda each: (each[1] != start, not each[1].casefold().startswith(wanted)))
        return [
            Choice(
                Path(folder, name),
                name if is_file else plain(f"{name}/", "$secondary"),
                self._formats,
            )
            for is_file, name in found
            if wanted in name.casefold()
        ]

    def take(self, value: Path) -> None:
        if value.is_dir():
            self.retype(f"{os.path.normpath(value).rstrip(os.sep)}{os.sep}")
        else:
            self.finish(value)
