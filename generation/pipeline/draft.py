"""The floor of tiles that a layout and its stages work on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec

from generation.authored.model import Piece, Vault
from generation.content.crawl import THEMES, RoomStyle, TierLook
from generation.content.spans import Size, Span
from generation.content.terrain import TerrainDef
from generation.model.chokepoints import with_a_way_round
from generation.model.floor import Corridor, Floor, Room
from generation.model.geometry import Box, Pos
from generation.model.locks import Gate, explore, gates_among, laid_gates, usable_from
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID, TerrainMap
from generation.model.things import Secret, Thing
from generation.model.tiles import Distances, TileSet, grid_of
from generation.model.wiring import WirePart, tiles_laid
from generation.pipeline.request import FloorRequest
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Draft

T = TypeVar("T", bound=Thing)

USUAL_ROOMS = 9
"""Default counts suit a floor of this many rooms, and are scaled for others."""
_USUAL_AREA = 1500
"""Where rooms are few and far between, they are scaled by area, and suit this much."""


@dataclass(eq=False, slots=True)
class DraftRoom:
    index: int
    box: Box
    leaf: Box
    ground: TileSet
    openings: TileSet
    """The wall tiles at which a corridor or a secret way may leave it."""
    vault: str | None = None
    role: str | None = None
    dark: bool = False
    neighbours: list[int] = field(default_factory=list)
    """The room at the other end of each of its corridors."""
    ways_in: list[Pos] = field(default_factory=list)
    """The near ends of its corridors. In a maze, several may share one."""
    id: str | None = None
    name: str | None = None
    text: str | None = None
    monsters: tuple[str | None, ...] | None = None
    """If given, exactly what the `monsters` stage puts here. An entry of None is rolled."""
    items: tuple[str | None, ...] = ()
    """What the `loot` stage must drop here. An entry of None is rolled."""


class VaultSlot(NamedTuple):
    """A tile of a vault whose trap, monster or item a later stage is to roll."""

    at: Pos
    piece: Piece
    vault: Vault


class FloorDraft(Draft[Floor]):
    def __init__(self, request: FloorRequest) -> None:
        self.request, self.recipe, self.content = request, request.recipe, request.content
        self.grid = grid_of(*self.recipe.size)
        self.theme = self.recipe.theme or THEMES[self.recipe.tier - 1]
        self.mood: str | None = None
        nothing = self.grid.empty

        self.room_count = 0
        self.vaults: list[Vault] = []
        """These two are what the layout is to aim for."""
        self.leaves: list[Box] = []
        self.vault_leaves: list[Box] = []
        """The cells of a partition, and the one that is kept for each of the `vaults`."""
        self.territories: dict[int, TileSet] = {}
        """By room, the rock that a cave's chamber was hollowed from."""
        self.mirror_axis: int | None = None
        """The column about which the rooms are mirrored, if they are."""
        self.rooms: list[DraftRoom] = []
        self.plain_rooms: list[DraftRoom] = []
        """Those that are not vaults."""
        self.corridors: list[Corridor] = []
        self.things: list[Thing] = []
        self.wiring: list[WirePart] = []
        self.entry: Pos | None = None
        self.exit: Pos | None = None
        self.entry_room: DraftRoom | None = None
        self.last_room: DraftRoom | None = None
        """The furthest from the entry."""

        self.ground = nothing
        """All that can be walked on."""
        self.terrain: dict[str, TileSet] = {}
        """By id, the tiles that are neither plain floor nor wall."""
        self.fragile = nothing
        """Ground that can burn or melt, so that no way may depend on it."""
        self.plain_ground = nothing
        """The ground of the rooms that are not vaults."""
        self.footprints = nothing
        """The rooms, and the walls round them."""
        self.vault_tiles = nothing
        """The footprints of the vaults."""
        self.corridor_tiles = nothing
        self.passages = nothing
        """Corridors, shortcuts and secret walls."""
        self.taken = nothing
        """Tiles that hold something, or are kept for something."""
        self.blocked = nothing
        """Tiles of things that stand in the way."""
        self.secrets = nothing

        self.vault_slots: dict[str, list[VaultSlot]] = defaultdict(list)
        """By the stage that is to fill them."""
        self.locked_rooms: list[DraftRoom] = []
        self.closets: list[TileSet] = []
        self.dead_ends: list[TileSet] = []
        """The ends of a maze's blind passages."""
        self._names: set[str] = set()
        self._bypassable = nothing, nothing
        """Some `ground`, and its tiles that no way depends on. It is asked for again and again."""
        self._drawn: tuple[object, TerrainMap, tuple[str, ...]] | None = None
        """The last map that `freeze` drew, which most steps of a trace can share."""

    def resize(self, size: Size) -> None:
        """Begin again from solid rock of this size, keeping what was dealt."""
        blank = FloorDraft(replace(self.request, recipe=replace(self.recipe, size=size)))
        blank.room_count, blank.vaults = self.room_count, self.vaults
        vars(self).update(vars(blank))

    @property
    def fewest_rooms(self) -> int:
        """What a layout may settle for, if it has no space for `room_count`."""
        return max(self.recipe.rooms.low if self.recipe.rooms else 0, len(self.vaults) + 2)

    @property
    def start(self) -> TileSet:
        """The entry, once there is one."""
        return self.grid.tile(self.entry) if self.entry else self.grid.empty

    @property
    def reward_areas(self) -> list[TileSet]:
        """Places that take some getting into, and so must hold something good."""
        return [room.ground for room in self.locked_rooms] + self.closets + self.dead_ends

    @property
    def theme_look(self) -> TierLook:
        """The room shapes and decor of the theme, or else of the tier."""
        looks: Mapping[str, TierLook] = dict(self.content.crawl.tiers.items())
        return looks.get(self.theme) or looks.get(THEMES[self.recipe.tier - 1]) or TierLook()

    @property
    def room_style(self) -> RoomStyle:
        """The sizes and shapes of plain rooms: the recipe's, or else the theme's."""
        return self.recipe.style or self.theme_look.rooms

    @property
    def terrain_tiles(self) -> TileSet:
        """Every tile that is neither plain floor nor wall."""
        return self.grid.union(self.terrain.values())

    @property
    def scale(self) -> float:
        """How many times the usual number of rooms, or else the usual area, it has."""
        return max(len(self.rooms) / USUAL_ROOMS, self.recipe.size.area / _USUAL_AREA)

    def roll_count(self, rng: DeterministicRNG, asked: Span | None, usual: float) -> int:
        """What the recipe asked for, or else `usual` scaled to this floor's rooms."""
        return rng.between(*asked) if asked else rng.about(usual * self.scale)

    def with_role(self, *roles: str | None) -> list[DraftRoom]:
        return [room for room in self.plain_rooms if room.role in roles]

    def ground_with_role(self, *roles: str | None) -> TileSet:
        return self.grid.union(room.ground for room in self.with_role(*roles))

    def away_from_entry(self) -> TileSet:
        """The ground of the plain rooms but the first."""
        return self.plain_ground - self.entry_room.ground if self.entry_room else self.plain_ground

    def distances_from(self, start: Pos) -> Distances:
        """With doors open and secrets shut."""
        return Distances(self.grid.tile(start), self.footing)

    def is_all_within_reach(self, avoiding: TileSet | None = None) -> bool:
        """Whether every tile that no secret hides can be walked to, or used from beside it."""
        ground = self.start.flood(self.footing) - (avoiding or self.grid.empty) - self.fragile
        reached = explore(self.start, ground, self.blocked, self.gates()).reached
        return ground <= usable_from(reached, self.blocked)

    @property
    def footing(self) -> TileSet:
        """What can be walked once every wire has fired, with secrets shut."""
        laid = tiles_laid(self.grid, self.wiring, walkable=True)
        return (self.ground | laid) - self.secrets

    def gates(self) -> list[Gate]:
        doors = gates_among(self.grid, self.things, self.wiring)
        return doors + laid_gates(self.ground, self.things, self.wiring)

    def wire_in(self, parts: Iterable[WirePart]) -> None:
        """Nothing else is then put on their tiles."""
        for part in parts:
            self.wiring.append(part)
            self.reserve(part.at)

    def reserve(self, at: Pos) -> None:
        """Keep later stages from putting anything on this tile."""
        self.taken = self.taken.adding(at)

    def add_room(self, room: DraftRoom, footprint: TileSet) -> None:
        self.rooms.append(room)
        if room.vault is None:
            self.plain_rooms.append(room)
            self.plain_ground |= room.ground
        else:
            self.vault_tiles |= footprint
        self.ground |= room.ground
        self.footprints |= footprint

    def dig_room(self, ground: TileSet) -> DraftRoom:
        """Add a plain room of any shape, in one piece."""
        box = ground.bounds()
        return self.dig_room_in(box, box.grown(), ground, ground)

    def dig_room_in(self, box: Box, leaf: Box, ground: TileSet, body: TileSet) -> DraftRoom:
        """Add a plain room whose `body` is its `ground` and the pillars or pools within it."""
        openings = (ground.neighbours() - body) & self.grid.interior
        room = DraftRoom(len(self.rooms), box, leaf, ground, openings)
        self.add_room(room, body.grown())
        return room

    def add_corridor(self, a: DraftRoom, b: DraftRoom, path: tuple[Pos, ...]) -> None:
        """`path` runs from an opening of `a` to an opening of `b`."""
        a.neighbours.append(b.index)
        b.neighbours.append(a.index)
        for room, end in ((a, path[0]), (b, path[-1])):
            if end not in room.ways_in:
                room.ways_in.append(end)
        tiles = self.grid.tiles(path)
        self.dig_passage(tiles)
        self.corridor_tiles |= tiles
        self.corridors.append(Corridor((a.index, b.index), path))

    def dig_passage(self, tiles: TileSet) -> None:
        self.ground |= tiles
        self.passages |= tiles

    def preview(self, text: str, tiles: TileSet) -> None:
        """A step of the timeline that shows `tiles` as dug, though they are not yet."""
        dug, self.ground = self.ground, self.ground | tiles
        self.note(text, tiles)
        self.ground = dug

    def lay_terrain(self, terrain: TerrainDef, tiles: TileSet) -> None:
        """It replaces whatever was there. The caller sees to it that no way is cut."""
        self.terrain = {name: others - tiles for name, others in self.terrain.items()}
        self.terrain[terrain.id] = self.terrain.get(terrain.id, tiles) | tiles
        self.fragile -= tiles
        if terrain.fragile:
            self.fragile |= tiles
            self.taken |= tiles
        if terrain.walkable:
            self.ground |= tiles
        elif tiles.overlaps(self.ground):
            self.ground -= tiles
            self.plain_ground -= tiles
            for room in self.rooms:
                if room.ground.overlaps(tiles):
                    room.ground -= tiles
                    room.openings &= room.ground.neighbours()

    def place(self, thing: Thing, why: str) -> None:
        self.put(thing)
        self.note(why, (thing.at,))

    def put(self, thing: Thing) -> None:
        """Like `place`, but the caller writes the note."""
        tile = self.grid.tile(thing.at)
        self.things.append(thing)
        self.taken |= tile
        if thing.blocks:
            self.blocked |= tile
        elif type(thing) is Secret:
            self.secrets |= tile

    def add(self, kind: str, at: Pos, why: str, **fields: Any) -> None:
        """Place a thing that is described as in the floor JSON."""
        self.place(msgspec.convert({"kind": kind, "at": at, **fields}, Thing), why)

    def all(self, kind: type[T]) -> list[T]:
        return [thing for thing in self.things if type(thing) is kind]

    def free_tile(self, rng: DeterministicRNG, *choices: TileSet) -> Pos | None:
        """A random tile that holds nothing, from the first of `choices` that has one."""
        for tiles in choices:
            if free := tiles - self.taken:
                return rng.choice(free)
        return None

    def unique_name(self, name: str) -> str:
        """A name for a lock or a wire that no other on the floor has."""
        found, count = name, 1
        while found in self._names:
            count += 1
            found = f"{name}-{count}"
        self._names.add(found)
        return found

    def unused_names(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if name not in self._names]

    def safe_to_block(self) -> TileSet:
        """Free tiles where something could stand without cutting off any other tile."""
        if self._bypassable[0] != self.ground:
            room_floor = self.ground - self.passages
            self._bypassable = (
                self.ground,
                with_a_way_round(room_floor) - self.passages.neighbours(),
            )
        return self._bypassable[1] - (self.blocked | self.fragile).grown() - self.taken

    def corners(self) -> TileSet:
        """Tiles that have no way straight through."""
        return self.ground - self.ground.flanked()

    def freeze(self) -> Floor:
        terrain, rows = self._draw()
        return self.request.new_floor(
            seed=str(self.request.seed),
            depth=self.request.depth,
            tier=self.recipe.tier,
            theme=self.theme,
            mood=self.mood,
            rows=rows,
            terrain=terrain,
            entry=self.entry or (0, 0),
            rooms=tuple(map(self._freeze_room, self.rooms)),
            corridors=tuple(self.corridors),
            things=tuple(self.things),
            wiring=tuple(self.wiring),
        )

    def _freeze_room(self, room: DraftRoom) -> Room:
        box = self.grid.box(room.box)
        # The ring of a box that it does not fill could take in a corridor that only passes by.
        is_loose = self.recipe.corridors.straight and room.vault is None and box != room.ground
        tiles = _listed(room.ground) if is_loose or box & self.ground != room.ground else ()
        return Room(
            room.box,
            room.leaf,
            room.vault,
            room.role,
            id=room.id,
            name=room.name,
            text=room.text,
            tiles=tiles,
            dark=room.dark,
        )

    def _draw(self) -> tuple[TerrainMap, tuple[str, ...]]:
        layers = [(FLOOR_ID, self.ground), *self.terrain.items()]
        for name, at in ((STAIRS_UP_ID, self.entry), (STAIRS_DOWN_ID, self.exit)):
            if at:
                layers.append((name, self.grid.tile(at)))
        if self._drawn is None or self._drawn[0] != layers:
            known = self.content.terrain
            drawn = TerrainMap.from_layers(self.grid, [(known[n], tiles) for n, tiles in layers])
            self._drawn = layers, drawn, drawn.plain_rows(known)
        return self._drawn[1:]


@lru_cache(maxsize=128)
def _listed(tiles: TileSet) -> tuple[Pos, ...]:
    """The steps of a trace share these."""
    return tuple(tiles)
