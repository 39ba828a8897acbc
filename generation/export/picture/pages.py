"""Chooses the kind of page for a floor: dungeon, overworld or Spire."""

from typing import Any

from generation.export.picture.dungeon import dungeon_page
from generation.export.picture.overworld import overworld_page
from generation.export.picture.primitives import Picture
from generation.export.picture.spire import spire_page
from generation.export.request import ExportRequest


def page_of(floor: Any, request: ExportRequest) -> Picture:
    if floor.kind == "spire":
        return spire_page(floor, request.sources, request.player)
    if floor.kind == "realm":
        return overworld_page(floor, request.sources, request.player)
    return dungeon_page(floor, request.sources, request.player)
