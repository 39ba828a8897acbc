"""The adventures that this user can open: the shipped ones, their own, and any by its path."""

from pathlib import Path

from app.storage.folders import Folders
from app.storage.home import find_home
from app.storage.tables import shipped_content
from generation.adventure.catalogue import Listing, find_adventure, list_adventures
from generation.adventure.loader import load_adventure
from generation.adventure.model import Adventure, the_crawl
from generation.adventure.story import CRAWL_ID


def listed_adventures() -> list[Listing]:
    return list_adventures(find_home().adventures)


def adventure_path(name: str | Path) -> Path:
    return find_adventure(name, find_home().adventures)


def is_the_crawl(name: str | Path) -> bool:
    return str(name).strip().casefold() == CRAWL_ID and not Path(name).exists()


def open_adventure(name: str | Path) -> Adventure:
    """By its path or its id. Raises an `UndercroftError` that names the first fault.

    Any but the Crawl is made of the shipped content and its own, so it plays alike in any home.
    """
    if is_the_crawl(name):
        return the_crawl(Folders().load())
    return load_adventure(adventure_path(name), shipped_content())
