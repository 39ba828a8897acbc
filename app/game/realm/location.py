"""Which world the hero is in, and moving them to another."""

from app.game.grid.effects import free_tiles_near
from app.game.grid.view import HeroView
from app.game.realm.state import State
from app.game.realm.views import DungeonView, OutdoorView
from app.game.realm.worlds import DungeonWorld, OutdoorWorld, RealmWorld
from generation.model.geometry import Pos


class HeroLocation:
    world: RealmWorld
    view: HeroView
    """The world that the hero is in, and what they know of it."""

    def __init__(self, outdoor_world: OutdoorWorld, state: State) -> None:
        self._state, self.outdoor_world = state, outdoor_world
        self.outdoor_view = OutdoorView(outdoor_world)
        self._open(state.inside)
        self.world.look()

    @property
    def dungeon_world(self) -> DungeonWorld | None:
        return self.world if isinstance(self.world, DungeonWorld) else None

    def move_to(self, inside: int | None, at: Pos) -> None:
        """`inside` is the id of an entrance, or None for the overworld."""
        hero = self._state.hero
        hero.at, hero.energy = at, 0
        self._open(inside)
        if any(monster.at == at for monster in self.world.state.monsters):
            hero.at = next(iter(free_tiles_near(self.world, at, 1)), at)
        self.world.look()

    def _open(self, inside: int | None) -> None:
        state, outdoors = self._state, self.outdoor_world
        state.inside = inside
        if inside is None:
            self.world, self.view = outdoors, self.outdoor_view
            return
        dungeon = state.dungeons[inside - 1]
        if dungeon.floor is None:
            raise ValueError("the hero is in a dungeon that does not exist")
        self.world = DungeonWorld(
            outdoors.content, outdoors.rng, dungeon.floor, state.hero, dungeon.world
        )
        self.world.prizes = state.prizes
        self.view, dungeon.world = DungeonView(self.world), self.world.state
