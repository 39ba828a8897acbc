"""The lens for floors of tiles, which the Crawl and the Realm's dungeons share."""

from collections.abc import Sequence

from app.ui.board.legend import map_key
from app.ui.floor_views.base import Lens, Overlay
from app.ui.floor_views.overlays import TileOverlays
from app.ui.floor_views.paint import GOLD, Cells, Pixels
from app.ui.map.colour import RGB, legible, mix, rgb
from app.ui.map.plan import draw_floor, palette_of
from app.ui.map.sprites import ART, art_name
from app.ui.text import Text
from generation.model import things
from generation.model.floor import FLOOR, LAVA, STAIRS_DOWN, STAIRS_UP, WALL, Floor
from generation.model.geometry import Pos
from generation.words import listed

_TERRAIN = {WALL: "Wall", LAVA: "Lava", STAIRS_UP: "The way up", STAIRS_DOWN: "The way down"}
_LANDMARKS: dict[str, RGB] = {
    LAVA: (255, 96, 16),
    STAIRS_UP: (110, 200, 255),
    STAIRS_DOWN: (120, 240, 130),
}
_STANCES = {"asleep": "asleep", "guard": "on guard", "wander": "on the prowl"}


class TileLens(Lens[Floor]):
    def title(self, floor: Floor) -> str:
        return palette_of(floor.theme, self.content).name

    def draw(self, frame: Floor, floor: Floor) -> Cells:
        return draw_floor(frame, self.content, self.look)

    def key(self) -> Text:
        return map_key(self.look)

    def overlays(self, floor: Floor) -> Sequence[Overlay]:
        return TileOverlays(floor, self.content, self.paper).all()

    def start(self, floor: Floor) -> Pos:
        return floor.entry

    def thumbnail(self, floor: Floor) -> Pixels:
        """The ground alone, which still reads when it is shrunk. Vaults are gold."""
        ground = legible(rgb(palette_of(floor.theme, self.content).wall), self.look.dark)
        colours = {FLOOR: mix(ground, self.paper, 0.15), **_LANDMARKS}
        pixels = [[colours.get(glyph) for glyph in row] for row in floor.rows]
        gold = mix(legible(GOLD, self.look.dark), ground, 0.2)
        for x, y in (at for room in floor.rooms if room.vault for at in room.box.tiles()):
            if floor.rows[y][x] == FLOOR:
                pixels[y][x] = gold
        return pixels

    def differences(self, one: Floor, other: Floor) -> set[Pos]:
        """By what is there, so two chests that look alike differ if what they hold does."""
        both = {at for floor in (one, other) for at in floor.grid.tiles(floor.grid.everything)}
        moved = {thing.at for thing in set(one.things) ^ set(other.things)}
        return moved | {at for at in both if one.glyph_at(at) != other.glyph_at(at)}

    def vault_at(self, floor: Floor, at: Pos) -> str | None:
        return next((r.vault for r in floor.rooms if r.vault and r.box.grown().holds(at)), None)

    def describe(self, floor: Floor, at: Pos) -> list[str]:
        here = [self._thing(thing) for thing in reversed(floor.things) if thing.at == at]
        return [*(text[0].upper() + text[1:] for text in here), self._place(floor, at)]

    def _place(self, floor: Floor, at: Pos) -> str:
        terrain = _TERRAIN.get(floor.glyph_at(at), "Floor")
        for index, room in enumerate(floor.rooms):
            if room.box.grown().holds(at):
                vault = self.generator.sources.library.vaults.get(room.vault or "")
                name = vault.name if vault else room.role
                return f"{terrain}, in room {index}" + (f" ({name})" if name else "")
        for corridor in floor.corridors:
            if at in corridor.path:
                return "The corridor between rooms {} and {}".format(*corridor.rooms)
        return "Rock" if floor.glyph_at(at) == WALL else terrain

    def _thing(self, thing: things.Thing) -> str:
        content = self.content
        match thing:
            case things.Monster(id=id, stance=stance):
                monster = content.monsters[id]
                return f"{monster.name}, level {monster.level}, {_STANCES[stance]}"
            case things.Loot(id=id):
                return content.items[id].name
            case things.Decor(id=id, text=text):
                return content.decor[id].name + (f': "{text}"' if text else "")
            case things.Trap(id=id, hidden=hidden):
                return f"{'hidden ' * hidden}trap: {content.traps[id].name}"
            case things.Pit(hidden=hidden):
                return f"{'hidden ' * hidden}pit"
        name, detail = ART[art_name(thing)].name, self._detail(thing)
        return f"{name}: {detail}" if detail else name

    def _detail(self, thing: things.Thing) -> str | None:
        match thing:
            case things.Chest(items=items) | things.Trader(items=items):
                return listed(self.content.items[item].name for item in items)
            case things.Plate(trap=str(trap)):
                return self.content.traps[trap].name
            case things.Secret(dc=dc):
                return f"found on a roll of {dc}"
        return getattr(thing, "lock", None) or getattr(thing, "wire", None)
