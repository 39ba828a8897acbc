"""The key to the Realm's map, for its help."""

from collections.abc import Mapping

from textual.content import Content

from app.ui.board.legend import legend
from app.ui.look import Look
from app.ui.map.cell import Sprite
from app.ui.map.sprites import ART, art
from generation.content.scenery import Terrain
from generation.realm.model import Tile

_LAND = (Tile.TOWN, Tile.FOREST, Tile.HILLS, Tile.MOUNTAIN, Tile.MARSH, Tile.BRIDGE)
_FIXTURES = ("door.sealed", "lever", "plate", "trap", "collapsing", "pit", "rest", "chest")


def realm_key(look: Look, land: Mapping[Tile, Terrain]) -> Content:
    def pick(fine: str, simple: str) -> str:
        return simple if look.ascii else fine

    portal, camp = land[Tile.DUNGEON_ENTRANCE].ink, land[Tile.CAMP]
    tent = pick(camp.grains[0], camp.plain)[0]
    textured = look.colour and not look.ascii
    entries = [
        (Sprite(pick("◐2", "O2"), portal), "ready, tier 2"),
        (Sprite(pick("●@", "*@"), portal), "occupied"),
        (Sprite(pick("x▄", "x-"), portal), "cooling down"),
        (Sprite(pick("◐!", "O!"), portal), "the last dungeon"),
        (Sprite("g*", camp.ink), "an elite"),
        (Sprite(f"{tent}*", camp.ink), "camp"),
        (Sprite(f"{tent}.", camp.ink), "empty camp"),
        *(
            (
                Sprite(terrain.grains[0] if textured else terrain.plain, terrain.ink),
                terrain.name.lower(),
            )
            for terrain in map(land.__getitem__, _LAND)
        ),
        *((art(name, look), ART[name].name) for name in _FIXTURES),
    ]
    return legend(entries, look)
