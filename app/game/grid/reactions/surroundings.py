"""The part of a floor that reacts: its terrain, its clouds and its props."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.game.grid.layout import lay_out
from app.game.grid.state import Cloud
from generation.content.effects import CloudDef
from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.model.floor import Floor
from generation.model.gas import gas_cover
from generation.model.geometry import Pos
from generation.model.terrain import WALL_ID, TerrainMap
from generation.model.things import Gas, Monster, Prop
from generation.model.tiles import Grid, TileSet

_POCKET_VOLUME = 100
_VOLUME_PER_TURN = 10


@dataclass(kw_only=True)
class Surroundings:
    """As they are, as the hero knows them, or as a designer has drawn them."""

    content: Content
    definitions: Mapping[str, TerrainDef]
    made: TerrainMap
    """The terrain as the floor began."""
    terrain: dict[str, TileSet]
    clouds: dict[Pos, Cloud]
    props: dict[Pos, str]
    shut: TileSet
    """Doors that are not open, and secret walls."""
    barred: TileSet
    """What a walker cannot count on passing: locks, seals, secrets and things that block."""
    kept: TileSet
    """Tiles that hold something, and so must stay within reach."""
    hero_at: Pos | None = None

    @property
    def grid(self) -> Grid:
        return self.shut.grid

    def copy(self) -> "Surroundings":
        return replace(
            self, terrain=dict(self.terrain), clouds=dict(self.clouds), props=dict(self.props)
        )

    def terrain_at(self, at: Pos) -> TerrainDef:
        found = (name for name, tiles in self.terrain.items() if at in tiles)
        return self.definitions[next(found, WALL_ID)]

    def layers(self) -> list[tuple[TerrainDef, TileSet]]:
        return [(self.definitions[name], self.terrain[name]) for name in sorted(self.terrain)]

    def cloud_layers(self) -> list[tuple[CloudDef, TileSet]]:
        places: dict[str, list[Pos]] = {}
        for cloud in self.clouds.values():
            places.setdefault(cloud.id, []).append(cloud.at)
        return [(self.content.clouds[id], self.grid.tiles(places[id])) for id in sorted(places)]

    def air(self) -> TileSet:
        """Where gas and blasts can go."""
        return self.grid.union(tiles for kind, tiles in self.layers() if kind.airy) - self.shut

    def set_terrain(self, tiles: TileSet, terrain_id: str) -> None:
        self.terrain = {name: layer - tiles for name, layer in self.terrain.items()}
        self.terrain[terrain_id] = tiles | self.terrain.get(terrain_id, tiles)

    def add_cloud(self, tiles: TileSet, cloud_id: str, turns: int, from_hero: bool = False) -> None:
        volume = turns * _VOLUME_PER_TURN if self.content.clouds[cloud_id].thinning else 0
        for at in tiles:
            self.clouds[at] = Cloud(at, cloud_id, turns, from_hero, volume)


def gas_pockets(floor: Floor, content: Content) -> list[Cloud]:
    """The clouds that a floor begins with."""
    turns = _POCKET_VOLUME // _VOLUME_PER_TURN
    return [
        Cloud(
            at, gas.id, turns, False, _POCKET_VOLUME * bool(content.clouds[gas.id].thinning), True
        )
        for gas, tiles in gas_cover(floor).items()
        if gas.id in content.clouds
        for at in tiles
    ]


def surroundings_of_floor(floor: Floor, content: Content) -> Surroundings:
    """A floor that nobody has played on. Whatever `content` does not define is left out."""
    grid, things = floor.terrain.grid, floor.things
    layout = lay_out(grid, ((thing, False) for thing in things))
    return Surroundings(
        content=content,
        definitions=content.terrain,
        made=floor.terrain,
        terrain={
            id: tiles for id, tiles in floor.terrain.layers().items() if id in content.terrain
        },
        clouds={cloud.at: cloud for cloud in gas_pockets(floor, content)},
        props={p.at: p.id for p in things if isinstance(p, Prop) and p.id in content.props},
        shut=layout.opaque,
        barred=layout.solid - layout.doors,
        kept=grid.tiles(t.at for t in things if not isinstance(t, Monster | Gas | Prop)),
    )
