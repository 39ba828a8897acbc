"""Finds the TOML files below a folder of vaults or content."""

import os
from pathlib import Path
from typing import NamedTuple


class FolderListing(NamedTuple):
    folders: list[Path]
    """The folder itself, and each one below it."""
    files: list[Path]
    """Sorted. Whatever cannot be listed is among them: a lone file, or an unreadable folder."""


def walk_toml(top: Path) -> FolderListing:
    """Hidden names are left out. Links are followed, and each real folder is visited once."""
    listing, visited = FolderListing([], []), set[str]()
    waiting, linked = [top], list[Path]()
    while waiting or linked:
        folder = waiting.pop() if waiting else linked.pop(0)  # A real name wins over a link.
        if (real := os.path.realpath(folder)) in visited:
            continue
        visited.add(real)
        try:
            with os.scandir(folder) as found:
                entries = sorted(found, key=lambda entry: entry.name)
        except FileNotFoundError:
            continue
        except OSError:
            listing.files.append(folder)
            continue
        listing.folders.append(folder)
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if _is_folder(entry):
                (linked if entry.is_symlink() else waiting).append(folder / entry.name)
            elif entry.name.lower().endswith(".toml"):
                listing.files.append(folder / entry.name)
    listing.files.sort(key=Path.as_posix)
    return listing


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link that leads to itself, or into a folder that cannot be read.
        return False
