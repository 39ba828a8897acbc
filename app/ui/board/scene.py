"""Draws a floor as its hero knows it: lit where in sight, and dim where remembered."""

from collections.abc import Iterator

from app.game.grid.state import Creature, Pile
from app.game.grid.view import HeroView, Known
from app.ui.look import Look
from app.ui.map.cell import Cell, Sprite
from app.ui.map.floor_drawing import palette_of
from app.ui.map.glow import Glow, glow_map
from app.ui.map.sprites import (
    art,
    art_name,
    hero_sprite,
    item_sprite,
    monster_sprite,
    sprite_of,
)
from app.ui.map.tileset import MEMORY, Tileset, light_at, tileset
from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.tiles import TileSet

DANGER = "#ff3b30"
SIGNS = {
    "asleep": "z",
    "hunting": " ",
    "fleeing": "<",
    "wandering": "?",
    "unaware": "?",
    "lurking": "?",
}
"""What follows a monster's letter. Readying an attack is `!`, and helpless is `~`."""

_BOSS_BACKING = 0.36
_SPENT = {
    "lever": "lever.pulled",
    "plate": "plate.pressed",
    "plate.trapped": "trap.spent",
    "trap": "trap.spent",
    "chest": "chest.open",
    "fountain": "fountain.used",
    "shrine": "shrine.used",
    "rest": "rest.used",
}


def known_sprite(known: Known, content: Content, look: Look) -> Sprite:
    name = art_name(known.thing)
    if known.spent and (spent := _SPENT.get(name) or _SPENT.get(known.thing.kind)):
        return art(spent, look)
    return sprite_of(known.thing, content, look)


def pile_sprite(view: HeroView, pile: Pile) -> Sprite:
    """An unknown potion's colour would give it away."""
    item = view.content.items[pile.items[-1].id]
    return item_sprite(item.kind, None if item.id in view.hero.disguises else item.colour)


def creature_sprite(view: HeroView, monster: Creature) -> Sprite:
    monster_def = view.content.monsters[monster.kind]
    sign = "~" if monster.has("helpless") else SIGNS.get(view.intent(monster), "!")
    sprite = monster_sprite(monster_def.glyph, monster_def.colour, sign)
    return sprite._replace(backing=_BOSS_BACKING) if monster_def.boss else sprite


class Scene:
    """One floor in one look. It keeps the remembered terrain from one `draw` to the next."""

    def __init__(self, view: HeroView, look: Look, tiles: Tileset | None = None) -> None:
        self.view, self.look = view, look
        self.tiles = tiles or tileset(palette_of(view.theme, view.content), look)
        self._memory = [[self.tiles.void] * view.grid.width for _ in range(view.grid.height)]
        self._terrain: dict[Pos, TerrainDef] = {}
        self._drawn: dict[str, TileSet] = {}
        """The tiles of each terrain id, as they are in `_memory`."""
        self._glowing: list[tuple[TerrainDef, TileSet]] = []
        self._glow: dict[Pos, Glow] = {}

    def draw(self) -> list[list[Cell]]:
        view, tiles = self.view, self.tiles
        self._remember()
        cells = [row.copy() for row in self._memory]
        source, reach, terrain, glow = view.hero.at, view.sight_range, self._terrain, self._glow
        light = {at: light_at(source, at, reach) for at in view.visible}
        for at, level in light.items():
            cells[at[1]][at[0]] = tiles.terrain(terrain[at], at, level, glow.get(at))
        floor = view.content.terrain[FLOOR_ID]
        for at, sprite in self._sprites():
            level = light.get(at, MEMORY)
            ground = tiles.under_thing(terrain.get(at, floor), at, level, glow.get(at))
            cells[at[1]][at[0]] = tiles.put(ground, sprite, remembered=level == MEMORY)
        for (x, y), turns in view.marked().items():
            cells[y][x] = tiles.mark(cells[y][x], DANGER, "×" if turns <= 1 else str(min(turns, 9)))
        return cells

    def _remember(self) -> None:
        """Draw only the tiles that are newly seen, or are seen to have changed."""
        layers, empty = self.view.terrain_layers(), self.view.grid.empty
        for terrain, tiles in layers:
            for at in tiles - self._drawn.get(terrain.id, empty):
                self._terrain[at] = terrain
                self._memory[at[1]][at[0]] = self.tiles.terrain(terrain, at, MEMORY)
        self._drawn = {terrain.id: tiles for terrain, tiles in layers}
        glowing = [(terrain, tiles) for terrain, tiles in layers if terrain.light]
        if glowing != self._glowing:
            self._glowing, self._glow = glowing, glow_map(glowing)

    def _may_cover(self, at: Pos) -> bool:
        """A cloud or a draught must not hide stairs, or ground that is unsafe."""
        terrain = self._terrain.get(at)
        if terrain is None or terrain.id in (STAIRS_UP_ID, STAIRS_DOWN_ID):
            return False
        return terrain.walkable and not terrain.harmful

    def _sprites(self) -> Iterator[tuple[Pos, Sprite]]:
        """From the bottom layer up."""
        view, content, look = self.view, self.view.content, self.look
        for at in view.draughts:
            if self._may_cover(at):
                yield at, art("draught", look)
        for known in view.things():
            yield known.thing.at, known_sprite(known, content, look)
        for pile in view.piles():
            yield pile.at, pile_sprite(view, pile)
        for cloud in view.clouds():
            if self._may_cover(cloud.at):
                kind = content.clouds[cloud.id]
                text = (self._under(cloud.at) or kind.glyph) + kind.glyph
                yield cloud.at, Sprite(text, kind.colour, bold=False, backing=0.3)
        for monster in view.monsters():
            yield monster.at, creature_sprite(view, monster)
        yield view.hero.at, hero_sprite(view.hero.facing, look)

    def _under(self, at: Pos) -> str:
        """The glyph that shows through a cloud. Decor does not, or it would look like clear air."""
        view = self.view
        if pile := view.pile(at):
            return pile_sprite(view, pile).text[0]
        if (known := view.thing(at)) and known.thing.kind != "decor":
            return known_sprite(known, view.content, self.look).text[0]
        return ""
