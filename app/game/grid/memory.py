"""What the hero remembers of a floor: each tile as it was when they last saw it."""

from collections.abc import Iterable
from functools import cached_property

from app.game.grid.layout import Layout, appearance_of, lay_out
from app.game.grid.state import Fixture, WorldState, pack, tile_at_key, tile_key, unpack
from app.game.grid.terrain import TerrainLayers
from generation.model.geometry import Pos
from generation.model.terrain import TerrainMap
from generation.model.things import Thing
from generation.model.tiles import TileSet


class HeroMemory:
    """All of it is kept in `state`, and so is saved. The `World` tells it of each change."""

    def __init__(self, state: WorldState, made: TerrainMap, actual: TerrainLayers) -> None:
        """`made` is the terrain as the floor began, and `actual` as it is now."""
        self._state, self._actual, grid = state, actual, made.grid
        self.seen = unpack(grid, state.packed_seen)
        remembered = state.terrain | state.remembered_terrain
        self.terrain = TerrainLayers(made, actual.definitions, remembered)
        """Only its `seen` tiles may be shown."""
        self._stale_terrain = grid.tiles(map(tile_at_key, state.remembered_terrain))
        self._stale_fixtures = grid.tiles(f.thing.at for f in state.fixtures.values())
        """Where the floor may have changed since the hero last looked."""

    def things(self) -> list[tuple[Thing, bool]]:
        """Each thing as the hero last saw it, and whether it is spent."""
        known = [(f.known, f.spent) for f in self._state.fixtures.values() if f.known]
        return known + [(prop, False) for prop in self._state.remembered_props.values()]

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.seen.grid, self.things())

    @cached_property
    def fixtures(self) -> dict[type, list[Fixture]]:
        """By the kind of thing that the hero takes each for."""
        kinds: dict[type, list[Fixture]] = {}
        for fixture in self._state.fixtures.values():
            if fixture.known:
                kinds.setdefault(type(fixture.known), []).append(fixture)
        return kinds

    def terrain_changed(self, tiles: Iterable[Pos]) -> None:
        for at in tiles:
            self._stale_terrain = self._stale_terrain.adding(at)
            if at in self.seen:
                self._state.remembered_terrain[tile_key(at)] = self.terrain.at(at).id

    def fixture_changed(self, at: Pos) -> None:
        self._stale_fixtures = self._stale_fixtures.adding(at)
        self._drop_caches()

    def remember(self, tiles: TileSet) -> None:
        """The hero sees these tiles as they now are."""
        state = self._state
        if (seen := self.seen | tiles) != self.seen:
            self.seen, state.packed_seen = seen, pack(seen)
        if changed := tiles & self._stale_terrain:
            self.terrain.change({at: self._actual.at(at).id for at in changed})
            for at in changed:
                state.remembered_terrain.pop(tile_key(at), None)
            self._stale_terrain -= changed
        for key in [key for key, prop in state.remembered_props.items() if prop.at in tiles]:
            del state.remembered_props[key]
            self._drop_caches()
        if changed := tiles & self._stale_fixtures:
            for fixture in filter(None, map(state.fixtures.get, map(tile_key, changed))):
                known, fixture.known = fixture.known, appearance_of(fixture)
                if fixture.known != known:
                    self._drop_caches()
            self._stale_fixtures -= changed
        for pile in state.piles.values():
            pile.seen = pile.seen or pile.at in tiles

    def _drop_caches(self) -> None:
        self.__dict__.pop("layout", None)
        self.__dict__.pop("fixtures", None)
