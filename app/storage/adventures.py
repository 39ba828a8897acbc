"""The adventures that this user can open: the shipped ones, their own, and any by its path."""

from pathlib import Path

from app.storage.home import find_home
from app.storage.tables import shipped_content
from generation.adventure.catalogue import Listing, find_adventure, list_adventures
from generation.adventure.loader import load_adventure
from generation.adventure.model import Adventure


def listed_adventures() -> list[Listing]:
    return list_adventures(find_home().adventures)


def adventure_path(name: str | Path) -> Path:
    return find_adventure(name, find_home().adventures)


def open_adventure(name: str | Path) -> Adventure:
    """By its path or its id. Raises an `UndercroftError` that names the first fault.

    It is made of the shipped content and its own, so it plays the same in any home.
    """
    return load_adventure(adventure_path(name), shipped_content())
