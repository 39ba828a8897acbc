"""The Realm's page of help."""

from collections.abc import Mapping

from textual.content import Content

from app.ui.board.legend import legend
from app.ui.look import Look
from app.ui.map.cell import Sprite
from app.ui.map.sprites import ART, art
from generation.content.scenery import Terrain
from generation.realm.model import Tile

HELP = """
The Realm plays itself. Its hero raids camps for materials, has gear made in town, and goes \
through a portal once they have its level and gear, and full health. A beaten dungeon comes back \
changed.

Every goal is scored from 0 to 100 on every turn, and the best is acted on. The line under the map \
says what the hero is doing, and the panel says why. Click a creature, a portal or a camp to \
inspect it, or use {play.look}. {watch.pause} pauses, {watch.step} steps, {watch.faster} and \
{watch.slower} set the speed, and {watch.skip} skips to the next dungeon.

{realm.take_over} takes over at any moment, and hands back. You then play as in the Crawl. \
{play.confirm} goes through a portal or opens the town, and {play.up} leaves a dungeon: from its \
entry, or from anywhere once the boss is dead or you are badly hurt.
"""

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
