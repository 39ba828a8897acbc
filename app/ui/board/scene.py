"""Draws a floor as its hero knows it: lit where in sight, and dim where remembered."""

from collections.abc import Iterator, Sequence

from app.game.core.traits import traits_of
from app.game.grid.state import Cloud, Creature, Pile
from app.game.grid.view import HeroView, Known
from app.ui.look import Look
from app.ui.map.air import in_the_dark, under_cloud
from app.ui.map.cell import Cell, Cells, Sprite
from app.ui.map.colour import RGB, legible, rgb
from app.ui.map.floor_drawing import palette_of
from app.ui.map.glow import Glow, Light, glow_from, terrain_light
from app.ui.map.pixels import Pixels
from app.ui.map.sprites import (
    art,
    art_name,
    hero_sprite,
    item_sprite,
    ranked_sprite,
    sprite_of,
)
from app.ui.map.textures import phase_at
from app.ui.map.tileset import MEMORY, Tileset, is_liquid, light_at, tileset
from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.things import Decor, Prop
from generation.model.tiles import TileSet

DANGER = "#ff3b30"
SIGNS = {
    "asleep": "z",
    "hunting": " ",
    "fleeing": "<",
    "wandering": "?",
    "unaware": "?",
    "lurking": "?",
    "waiting": "?",
    "shielding": "|",
    "on your side": "+",
}
"""What follows a monster's letter. Readying an attack is `!`, and helpless is `~`."""

Layers = Sequence[tuple[TerrainDef, TileSet]]

_BLAZE = 0.3
_FLICKER = (1, 0.86, 1.08, 0.94, 1.04, 0.9, 0.98)
"""How strongly flames shine, frame by frame."""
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


def countdown(turns: int) -> str:
    """The sign of a tile that harm will reach after this many turns."""
    return "×" if turns <= 1 else str(min(turns, 9))


def known_sprite(known: Known, content: Content, look: Look) -> Sprite:
    name = art_name(known.thing)
    if known.spent and (spent := _SPENT.get(name) or _SPENT.get(known.thing.kind)):
        return art(spent, look)
    return sprite_of(known.thing, content, look)


def pile_sprite(view: HeroView, pile: Pile) -> Sprite:
    """An unknown potion's colour would give it away. A prize is starred."""
    item = view.content.items[pile.items[-1].id]
    sprite = item_sprite(item.kind, None if item.id in view.hero.disguises else item.colour)
    return sprite._replace(text=f"{sprite.text[0]}*", backing=0.2) if pile.prize else sprite


def creature_sprite(view: HeroView, monster: Creature, look: Look) -> Sprite:
    monster_def = view.content.monsters[monster.kind]
    sign = "~" if monster.has("helpless") else SIGNS.get(view.intent(monster), "!")
    sprite = ranked_sprite(monster_def, look, sign)
    if monster.traits and not monster_def.boss and traits_of(view.content, monster, "elite"):
        return sprite._replace(
            text=sprite.text[0] + "*" if sign in " !" else sprite.text, backing=0.4
        )
    return sprite


class Scene:
    """One floor in one look. It keeps the remembered terrain from one `draw` to the next."""

    def __init__(self, view: HeroView, look: Look, tiles: Tileset | None = None) -> None:
        self.view, self.look = view, look
        self.tiles = tiles or tileset(palette_of(view.theme, view.content), look)
        self.frame = 0
        """Counts up while the player thinks, and moves water, flames and gas."""
        self.is_moving = False
        """Whether the next frame would differ from the one that was last drawn."""
        self._memory = [[self.tiles.void] * view.grid.width for _ in range(view.grid.height)]
        self._pixels: list[list[RGB | None]] = [[None] * len(row) for row in self._memory]
        self._terrain: dict[Pos, TerrainDef] = {}
        self._drawn: dict[str, TileSet] = {}
        """The tiles of each terrain id, as they are in `_memory`."""
        self._remembered_things: dict[Pos, tuple[Known, Cell]] = {}
        """Those out of sight, as last drawn. A large floor has hundreds."""
        self._light: dict[Pos, int] = {}
        self._glow: dict[Pos, Glow] = {}

    def draw(self) -> Cells:
        view, tiles = self.view, self.tiles
        layers, things, clouds = view.terrain_layers(), view.things(), view.clouds()
        self._remember(layers)
        self._light_up(layers, things, clouds)
        cells = [row.copy() for row in self._memory]
        terrain, glow, frame = self._terrain, self._glow, self.frame
        for at, level in self._light.items():
            cells[at[1]][at[0]] = tiles.terrain(terrain[at], at, level, glow.get(at), frame)
        for x, y in view.dark:
            cells[y][x] = in_the_dark(cells[y][x], self.look, bare=terrain[x, y].id == FLOOR_ID)
        self._draw_things(cells, things)
        self._draw_clouds(cells, clouds, things)
        clouded = {cloud.at for cloud in clouds}
        for (x, y), sprite in self._creatures():
            in_cloud = (x, y) in clouded
            cells[y][x] = tiles.put(cells[y][x], sprite) if in_cloud else self._put((x, y), sprite)
        for (x, y), turns in view.marked().items():
            cells[y][x] = tiles.mark(cells[y][x], DANGER, countdown(turns))
        return cells

    def outline(self) -> Pixels:
        """The terrain as last drawn, for a minimap. Walls are left out, so that rooms show."""
        return self._pixels

    def _remember(self, layers: Layers) -> None:
        """Draw only the tiles that are newly seen, or are seen to have changed."""
        empty = self.view.grid.empty
        for terrain, tiles in layers:
            if not (fresh := tiles - self._drawn.get(terrain.id, empty)):
                continue
            pixel = legible(rgb(terrain.background or self.tiles.palette.wall), self.look.dark)
            for x, y in fresh:
                self._terrain[x, y] = terrain
                self._memory[y][x] = self.tiles.terrain(terrain, (x, y), MEMORY)
                self._pixels[y][x] = pixel if terrain.airy else None
        self._drawn = {terrain.id: tiles for terrain, tiles in layers}

    def _light_up(self, layers: Layers, things: Sequence[Known], clouds: Sequence[Cloud]) -> None:
        view, content, grid = self.view, self.view.content, self.view.grid
        source, reach, visible = view.hero.at, view.sight_range, view.visible
        self._light = {at: light_at(source, at, reach) for at in visible}
        flames = [
            Light(grid.tiles(c.at for c in clouds if c.id == id), kind.colour, kind.light, _BLAZE)
            for id in sorted({cloud.id for cloud in clouds})
            if (kind := content.clouds[id]).light
        ]
        flames += (
            Light(grid.tile(thing.at), prop.colour, prop.light)
            for thing, _ in things
            if isinstance(thing, Prop) and thing.at in self._light
            if (prop := content.props[thing.id]).light
        )
        flicker = _FLICKER[self.frame % len(_FLICKER)]
        lights = [flame._replace(strength=flame.strength * flicker) for flame in flames]
        lights += (terrain_light(terrain, tiles) for terrain, tiles in layers if terrain.light)
        self._glow = glow_from(lights, visible)
        liquid = any(is_liquid(terrain) and tiles.overlaps(visible) for terrain, tiles in layers)
        self.is_moving = bool(liquid or flames or any(cloud.volume for cloud in clouds))

    def _put(self, at: Pos, sprite: Sprite) -> Cell:
        level = self._light.get(at, MEMORY)
        terrain = self._terrain.get(at) or self.view.content.terrain[FLOOR_ID]
        ground = self.tiles.under_thing(terrain, at, level, self._glow.get(at))
        return self.tiles.put(ground, sprite, remembered=level == MEMORY)

    def _draw_clouds(self, cells: Cells, clouds: Sequence[Cloud], things: Sequence[Known]) -> None:
        """Things show through a cloud. Decor does not, or it would look like clear air."""
        if not clouds:
            return
        view = self.view
        held = {thing.at for thing, _ in things if not isinstance(thing, Decor)}
        held.update(pile.at for pile in view.piles())
        for cloud in clouds:
            x, y = at = cloud.at
            kind, phase = view.content.clouds[cloud.id], phase_at(at, self.frame)
            bare = self._terrain[at].id == FLOOR_ID and at not in held
            cells[y][x] = under_cloud(cells[y][x], kind, cloud.volume, phase, self.look, bare=bare)

    def _is_safe_to_cover(self, at: Pos) -> bool:
        """A draught must not hide stairs, or ground that is unsafe."""
        terrain = self._terrain.get(at)
        if terrain is None or terrain.id in (STAIRS_UP_ID, STAIRS_DOWN_ID):
            return False
        return terrain.walkable and not terrain.harmful

    def _draw_things(self, cells: Cells, things: Sequence[Known]) -> None:
        """From the bottom layer up."""
        view, content, look = self.view, self.view.content, self.look
        for x, y in filter(self._is_safe_to_cover, view.draughts):
            cells[y][x] = self._put((x, y), art("draught", look))
        for known in things:
            x, y = at = known.thing.at
            drawn, cell = self._remembered_things.pop(at, (None, None))
            if cell is None or drawn != known or at in self._light:
                cell = self._put(at, known_sprite(known, content, look))
            if at not in self._light:
                self._remembered_things[at] = known, cell
            cells[y][x] = cell
        for pile in view.piles():
            cells[pile.at[1]][pile.at[0]] = self._put(pile.at, pile_sprite(view, pile))

    def _creatures(self) -> Iterator[tuple[Pos, Sprite]]:
        view = self.view
        for monster in view.monsters():
            yield monster.at, creature_sprite(view, monster, self.look)
        yield view.hero.at, hero_sprite(view.hero.facing, self.look)
