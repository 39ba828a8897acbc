"""Chooses the page for a floor, whichever game it is of."""

from typing import Any

from generation.export.formats import Request
from generation.export.picture.dungeon import dungeon_page
from generation.export.picture.marks import Picture
from generation.export.picture.overworld import overworld_page
from generation.export.picture.spire import spire_page


def page_of(floor: Any, request: Request) -> Picture:
    if floor.kind == "spire":
        return spire_page(floor, request.sources, request.player)
    if floor.kind == "realm":
        return overworld_page(floor, request.sources, request.player)
    return dungeon_page(floor, request.sources, request.player)
