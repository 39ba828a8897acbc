"""Draws a floor as its hero knows it: lit where in sight, and dim where remembered."""

from collections.abc import Iterator

from app.game.grid.state import Creature, Pile
from app.game.grid.view import HeroView, Known
from app.ui.look import Look
from app.ui.map.cell import Cell, Sprite
from app.ui.map.plan import lava_glow, palette_of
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
from generation.model.floor import FLOOR, LAVA
from generation.model.geometry import Pos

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
    nature = view.content.monsters[monster.kind]
    sign = "~" if monster.has("helpless") else SIGNS.get(view.intent(monster), "!")
    sprite = monster_sprite(nature.glyph, nature.colour, sign)
    return sprite._replace(backing=_BOSS_BACKING) if nature.boss else sprite


class Scene:
    """One floor in one look. It keeps the remembered terrain from one `draw` to the next."""

    def __init__(self, view: HeroView, look: Look, tiles: Tileset | None = None) -> None:
        self.view, self.look = view, look
        self.tiles = tiles or tileset(palette_of(view.theme, view.content), look)
        self._memory = [[self.tiles.void] * view.grid.width for _ in range(view.grid.height)]
        self._terrain: dict[Pos, str] = {}
        self._seen = 0
        self._glow: dict[Pos, int] = {}

    def draw(self) -> list[list[Cell]]:
        view, tiles = self.view, self.tiles
        self._remember()
        cells = [row.copy() for row in self._memory]
        source, reach, terrain, glow = view.hero.at, view.sight_range, self._terrain, self._glow
        light = {at: light_at(source, at, reach) for at in view.grid.tiles(view.visible)}
        for at, level in light.items():
            cells[at[1]][at[0]] = tiles.ground(terrain[at], at, level, glow.get(at, 0))
        for at, sprite in self._sprites():
            level, under = light.get(at, MEMORY), terrain.get(at, FLOOR)
            ground = tiles.ground(under if under == LAVA else FLOOR, at, level, glow.get(at, 0))
            cells[at[1]][at[0]] = tiles.put(ground, sprite, remembered=level == MEMORY)
        for (x, y), turns in view.marked().items():
            cells[y][x] = tiles.mark(cells[y][x], DANGER, "×" if turns <= 1 else str(min(turns, 9)))
        return cells

    def _remember(self) -> None:
        view, lava = self.view, False
        for at in view.grid.tiles(view.seen & ~self._seen):
            glyph = self._terrain[at] = view.terrain(at) or FLOOR
            self._memory[at[1]][at[0]] = self.tiles.ground(glyph, at, MEMORY)
            lava = lava or glyph == LAVA
        self._seen = view.seen
        if lava:
            self._glow = lava_glow(view.rows())

    def _sprites(self) -> Iterator[tuple[Pos, Sprite]]:
        """From the bottom layer up."""
        view, content, look = self.view, self.view.content, self.look
        for at in view.draughts:
            if self._terrain.get(at) == FLOOR:
                yield at, art("draught", look)
        for known in view.things():
            yield known.thing.at, known_sprite(known, content, look)
        for pile in view.piles():
            yield pile.at, pile_sprite(view, pile)
        for cloud in view.clouds():
            if self._terrain.get(cloud.at) == FLOOR:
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
