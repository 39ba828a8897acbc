"""Tells whether a file has changed, without reading it."""

from pathlib import Path

from generation.folder_walk import walk_toml

FileStamp = tuple[int, int, int]
"""A file's time of change, size and inode."""


def file_stamp(path: Path) -> FileStamp | None:
    """None if it is gone, or is a broken link."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def toml_stamps(*folders: Path) -> dict[Path, FileStamp]:
    """Of every TOML file below the folders."""
    paths = (path for folder in folders for path in walk_toml(folder).files)
    return {path: stamp for path in paths if (stamp := file_stamp(path))}
