"""Reads a path that was typed or pasted into a dialog."""

import os
from pathlib import Path

from generation.errors import UsageError


def path_from(typed: str) -> Path:
    if not typed.strip() or "\0" in typed:
        raise UsageError("give the file a name")
    try:
        return Path(typed.strip()).expanduser()
    except RuntimeError:
        raise UsageError(f"{typed.strip()}: there is no such home folder") from None


def path_to_open(typed: str) -> Path:
    """A file that is dropped on a terminal arrives in quotes, or with its spaces escaped."""
    text = typed.strip()
    if not (unquoted := text.strip("\"'")):
        raise UsageError("Type or paste a path.")
    spellings = (text, unquoted, text.replace("\\ ", " "))
    paths = (os.path.expanduser(each) for each in spellings)  # noqa: PTH111  Path's can raise.
    found = next(filter(os.path.exists, paths), None)
    return Path(found) if found else path_from(unquoted)
