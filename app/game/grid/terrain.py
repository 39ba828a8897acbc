"""The terrain of a floor in play, which can change."""

from collections.abc import Callable, Mapping

from app.game.core.damage import resistance
from app.game.grid.state import Creature, tile_at_key
from generation.content.fields import Stimulus
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos
from generation.model.terrain import TerrainMap
from generation.model.tiles import TileSet


class TerrainLayers:
    """What each tile is, and the sets of tiles that share a property.

    A `World` has one for the terrain as it is, and its `HeroMemory` another.
    """

    def __init__(
        self, made: TerrainMap, definitions: Mapping[str, TerrainDef], changes: Mapping[int, str]
    ) -> None:
        """`changes` holds the id of each tile that is no longer as `made`, by its `tile_key`."""
        self.definitions, self._made, self._grid = definitions, made, made.grid
        self._layers = made.layers()
        self._changes: dict[Pos, str] = {}
        for key, terrain_id in changes.items():
            self._move_to_layer(tile_at_key(key), terrain_id)
        self._derive_sets()

    def at(self, at: Pos) -> TerrainDef:
        """Beyond the edge, all is wall."""
        return self.definitions[self._changes.get(at) or self._made.id_at(at)]

    def tiles_of(self, terrain_id: str) -> TileSet:
        return self._layers.get(terrain_id, self._grid.empty)

    def layers(self) -> list[tuple[TerrainDef, TileSet]]:
        return [(self.definitions[name], tiles) for name, tiles in self._layers.items()]

    def where(self, test: Callable[[TerrainDef], bool]) -> TileSet:
        return self._grid.union(tiles for terrain, tiles in self.layers() if test(terrain))

    def harmful_to(self, creature: Creature) -> TileSet:
        return self.harmful and self.where(lambda terrain: harms(terrain, creature))

    def costs_for(self, creature: Creature) -> Mapping[int, TileSet]:
        return {} if creature.has("flying") else self.costly

    def as_dict(self) -> dict[str, TileSet]:
        return dict(self._layers)

    def reacting_to(self, stimulus: Stimulus) -> TileSet:
        return self.where(lambda terrain: stimulus in terrain.reacts)

    def change(self, changes: Mapping[Pos, str]) -> None:
        """Rules call `World.change_terrain`, which also updates the save and the hero's memory."""
        for at, terrain_id in changes.items():
            self._move_to_layer(at, terrain_id)
        self._derive_sets()

    def _move_to_layer(self, at: Pos, terrain_id: str) -> None:
        old, new = self.at(at).id, self.definitions[terrain_id].id
        self._layers[old] = self.tiles_of(old).without(at)
        self._layers[new] = self.tiles_of(new).adding(at)
        self._changes[at] = new

    def _derive_sets(self) -> None:
        self.walkable = self.where(lambda terrain: terrain.walkable)
        self.passable = self.where(lambda terrain: terrain.passable)
        self.airy = self.where(lambda terrain: terrain.airy)
        self.hiding = self.where(lambda terrain: terrain.hides)
        self.deep = self.where(lambda terrain: terrain.swimmable)
        self.gaps = self.where(lambda terrain: terrain.falls)
        self.opaque = self.where(lambda terrain: terrain.blocks_sight)
        self.harmful = self.where(lambda terrain: terrain.harmful)
        self.safe = self.walkable - self.harmful
        self.costly: dict[int, TileSet] = {}
        """The tiles that take more than one turn to step onto, by the number of turns."""
        for terrain, tiles in self.layers():
            if terrain.cost > 1 and tiles:
                self.costly[terrain.cost] = tiles | self.costly.get(terrain.cost, tiles)


def touches(terrain: TerrainDef, creature: Creature) -> bool:
    """A flier is above it, and some creatures are at home in it."""
    return not (creature.has("flying") or (terrain.ignored_by and creature.has(terrain.ignored_by)))


def harms(terrain: TerrainDef, creature: Creature) -> bool:
    """Whether it would suffer for going there."""
    if not terrain.harmful or not touches(terrain, creature):
        return False
    only_damage = terrain.damage and not terrain.effects
    return not only_damage or resistance(creature, terrain.element) < 100


def step_cost(terrain: TerrainDef, creature: Creature) -> int:
    """The turns that a step onto it takes."""
    return terrain.cost if touches(terrain, creature) else 1


def is_floundering(terrain: TerrainDef, creature: Creature) -> bool:
    """Whether it is out of its depth, and so cannot attack."""
    return terrain.swimmable and touches(terrain, creature)
