"""Finds a generator's `FloorView`. Each is imported when first needed."""

from pkgutil import resolve_name
from typing import Any

from app.ui.floor_views.base import FloorView
from app.ui.look import Look
from generation.generator import Generator

_VIEWS = {
    "crawl": "app.ui.floor_views.tile_floor:TileFloorView",
    "dungeon": "app.ui.floor_views.tile_floor:TileFloorView",
    "realm": "app.ui.floor_views.realm:RealmView",
    "spire": "app.ui.floor_views.spire:SpireView",
}


def floor_view_for(generator: Generator[Any], look: Look) -> FloorView[Any]:
    view: FloorView[Any] = resolve_name(_VIEWS[generator.game])(generator, look)
    return view
