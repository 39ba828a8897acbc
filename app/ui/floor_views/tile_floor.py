"""The view of a floor of tiles: the Crawl's, a recipe's, or a dungeon of the Realm."""

from collections.abc import Mapping, Sequence
from typing import Any

from app.ui.board.legend import map_key
from app.ui.floor_views.base import FloorView, Overlay
from app.ui.floor_views.overlays import TileOverlays
from app.ui.floor_views.surroundings import describe_surroundings
from app.ui.floor_views.walking import safe_start_near
from app.ui.links import Play
from app.ui.map.cell import Cells
from app.ui.map.colour import RGB, legible, mix, rgb
from app.ui.map.floor_drawing import draw_floor, palette_of, terrain_def
from app.ui.map.highlight import GOLD
from app.ui.map.pixels import Pixels
from app.ui.map.sprites import ART, STANCE_WORDS, art_name
from app.ui.map.tileset import is_wall_like
from app.ui.text import Text
from generation.checks.survey import Survey
from generation.content.item_names import ONE_OF_A_CHOICE, item_names
from generation.model import things
from generation.model.floor import Floor, Room
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID, WALL_ID
from generation.words import capitalised, counted, listed

_STAIRS_COLOURS: dict[str, RGB] = {STAIRS_UP_ID: (110, 200, 255), STAIRS_DOWN_ID: (120, 240, 130)}
_LARGE_SIDE = 36


def name_in(table: Mapping[str, Any], id: str) -> str:
    """A pinned floor may hold an id that the content no longer has."""
    return str(table[id].name) if id in table else id


def _room_at(floor: Floor, at: Pos) -> int | None:
    """The index of the room that a tile is in, or else of one whose wall it is in."""

    def holds(room: Room, reach: int) -> bool:
        if room.tiles and not room.vault:
            return any(max(abs(x - at[0]), abs(y - at[1])) <= reach for x, y in room.tiles)
        return (room.box.grown() if reach else room.box).holds(at)

    rooms = list(enumerate(floor.rooms))
    return next((index for reach in (0, 1) for index, room in rooms if holds(room, reach)), None)


class TileFloorView(FloorView[Floor]):
    starts_anywhere = True

    def title(self, floor: Floor) -> str:
        name = floor.name or palette_of(floor.theme, self.content).name
        return f"{name}, {name_in(self.content.moods, floor.mood)}" if floor.mood else name

    def draw(self, frame: Floor, floor: Floor) -> Cells:
        return draw_floor(frame, self.content, self.look)

    def key(self) -> Text:
        return map_key(self.look, self.content)

    def overlays(self, floor: Floor) -> Sequence[Overlay]:
        return TileOverlays(floor, self.content, self.paper).all()

    def start(self, floor: Floor) -> Pos:
        return floor.entry

    def thumbnail(self, floor: Floor) -> Pixels:
        """The ground alone, which still reads when it is shrunk. Vaults are gold."""
        ground = legible(rgb(palette_of(floor.theme, self.content).wall), self.look.dark)
        terrain, bare = floor.terrain, mix(ground, self.paper, 0.15)
        colours = {g: self._pixel(entry.id, bare) for g, entry in terrain.legend.items()}
        pixels = [[colours[glyph] for glyph in row] for row in terrain.rows]
        gold = mix(legible(GOLD, self.look.dark), ground, 0.2)
        for x, y in (at for room in floor.rooms if room.vault for at in room.box.tiles()):
            if terrain.id_at((x, y)) == FLOOR_ID:
                pixels[y][x] = gold
        return pixels

    def is_large(self, floor: Floor) -> bool:
        return floor.kind == "dungeon" and max(len(floor.rows), len(floor.rows[0])) > _LARGE_SIDE

    def _pixel(self, terrain_id: str, bare: RGB) -> RGB | None:
        terrain = terrain_def(terrain_id, self.content)
        if is_wall_like(terrain):
            return None
        own = terrain.background or terrain.colour
        return rgb(own) if own else _STAIRS_COLOURS.get(terrain_id, bare)

    def differences(self, one: Floor, other: Floor) -> set[Pos]:
        """By what is there, so two chests that look alike differ if what they hold does."""
        both = {at for floor in (one, other) for at in floor.terrain.grid.everything}
        moved = {thing.at for thing in set(one.things) ^ set(other.things)}
        return moved | {at for at in both if one.terrain.id_at(at) != other.terrain.id_at(at)}

    def vault_at(self, floor: Floor, at: Pos) -> str | None:
        return next((r.vault for r in floor.rooms if r.vault and r.box.grown().holds(at)), None)

    def play(self, floor: Floor, at: Pos) -> Play:
        start = None if at == floor.entry else safe_start_near(Survey(floor), at)
        return Play(
            game=self.generator.game,
            seed=floor.seed,
            depth=floor.depth,
            start=start,
            scouted=True,
            sources=self.generator.sources,
        )

    def describe(self, floor: Floor, at: Pos) -> list[str]:
        here = [self._thing(thing) for thing in reversed(floor.things) if thing.at == at]
        here += (
            f"Wire {part.wire or 'none'}: "
            + ", ".join(filter(None, (part.kind, part.id, part.text)))
            for part in floor.wiring
            if part.at == at
        )
        lines = [*map(capitalised, here), *self._place(floor, at)]
        return [*lines, *describe_surroundings(floor, at, self.content)]

    def _place(self, floor: Floor, at: Pos) -> list[str]:
        """Print numbers rooms from 1 in walking order, and the steps go by index: so give both."""
        terrain = terrain_def(floor.terrain.id_at(at), self.content)
        if (index := _room_at(floor, at)) is not None:
            place = f"{terrain.name}, in {self._room_name(floor, index)}"
            number = floor.rooms[index].number
            return [place, f"No. {number} in print; room {index} in the steps."][: 1 + bool(number)]
        for one, other in (corridor.rooms for corridor in floor.corridors if at in corridor.path):
            names = (self._room_name(floor, index) for index in (one, other))
            where = f"corridor between {listed(names)}"
            place = f"The {where}" if terrain.id == FLOOR_ID else f"{terrain.name}, in the {where}"
            if not all(numbers := [floor.rooms[index].number for index in (one, other)]):
                return [place]
            printed = listed(map(str, numbers))
            return [place, f"Nos. {printed} in print; rooms {one} and {other} in the steps."]
        return ["Rock" if terrain.id == WALL_ID else terrain.name]

    def _room_name(self, floor: Floor, index: int) -> str:
        room = floor.rooms[index]
        if room.name and room.number:
            return room.name
        vault = self.generator.sources.library.vaults.get(room.vault or "")
        name = vault.name if vault else room.name or room.role
        return f"room {index}" + (f" ({name})" if name else "")

    def _thing(self, thing: things.Thing) -> str:
        content = self.content
        match thing:
            case things.Monster(id=id, stance=stance, boss=boss, group=group):
                kind = content.monsters.get(id)
                facts = ["a boss"] * boss + ["a unique"] * bool(kind and kind.unique)
                facts += [f"level {kind.level}"] if kind else []
                facts += [STANCE_WORDS[stance]]
                facts += [f"of the group {name_in(content.groups, group)}"] if group else []
                return ", ".join([name_in(content.monsters, id), *facts])
            case things.Loot(id=id):
                return item_names(content, [id], thing.runes)[0] + ONE_OF_A_CHOICE * bool(
                    thing.prize
                )
            case things.Decor(id=id, text=text):
                return name_in(content.decor, id) + (f': "{text}"' if text else "")
            case things.Prop(id=id):
                return name_in(content.props, id)
            case things.Gas(id=id, volume=volume):
                return f"{name_in(content.clouds, id)}, filling {counted(volume, 'tile')}"
            case things.Trap(id=id, hidden=hidden):
                return f"{'hidden ' * hidden}trap: {name_in(content.traps, id)}"
            case things.Pit(hidden=hidden):
                return f"{'hidden ' * hidden}pit"
        name, detail = ART[art_name(thing)].name, self._detail(thing)
        return f"{name}: {detail}" if detail else name

    def _detail(self, thing: things.Thing) -> str | None:
        match thing:
            case things.Chest(items=items) | things.Trader(items=items):
                return listed(item_names(self.content, items, thing.runes))
            case things.Plate(trap=str(trap)):
                return name_in(self.content.traps, trap)
            case things.Secret(dc=dc):
                return f"found on a roll of {dc}"
        return getattr(thing, "lock", None) or getattr(thing, "wire", None)
