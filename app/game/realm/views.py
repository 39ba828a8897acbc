"""What the hero knows of the overworld, and of a dungeon."""

from collections.abc import Container

from app.game.grid.routes import route_to
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from app.game.realm.worlds import CAMP_SIGHT, DungeonWorld
from generation.model.geometry import Pos, manhattan, within
from generation.model.tiles import TileSet

_HARM_COST = 6
"""In steps."""


class OutdoorView(HeroView):
    def foes(self) -> list[Creature]:
        """In open country, a camp on the horizon or across a river is not yet a foe."""
        return [foe for foe in super().foes() if foe.aware or self._is_close(foe.at)]

    def _is_close(self, at: Pos) -> bool:
        """Near, and by a direct way: a detour would leave its range, and the hero would dither."""
        here = self.hero.at
        near = within(at, here, CAMP_SIGHT)
        return near and len(self.route(self.grid.tile(at))) == manhattan(at, here)


class ReachableFoesView(HeroView):
    """A view for choosing blows, without the `ignored` and any foe that there is no way to."""

    def __init__(self, view: HeroView, ignored: Container[Creature]) -> None:
        super().__init__(view._world)
        self._view, self._ignored = view, ignored

    def foes(self) -> list[Creature]:
        foes = [foe for foe in self._view.foes() if foe not in self._ignored]
        if all(manhattan(foe.at, self.hero.at) == 1 for foe in foes):
            return foes
        reach = self.reachable_from(self.hero.at).neighbours()
        return [foe for foe in foes if foe.at in reach]

    def route(
        self, goals: TileSet, *, first_only: bool = False, avoiding: TileSet | None = None
    ) -> list[Pos]:
        return self._view.route(goals, first_only=first_only, avoiding=avoiding)


class DungeonView(HeroView):
    _world: DungeonWorld

    @property
    def boss_slain(self) -> bool:
        return self._world.boss is None

    @property
    def is_last(self) -> bool:
        return self._world.template.last

    @property
    def prize_waits(self) -> bool:
        return self._world.prize_waits

    @property
    def emptied(self) -> bool:
        """The hero always knows when a dungeon's last enemy has died."""
        return not self._world.state.monsters

    def way_through_harm(self, goals: TileSet) -> list[Pos]:
        """To unseen ground or a goal, over terrain that can be walked but harms, such as webs."""
        ground = self._unblocked(self._world.memory.terrain.walkable)
        frontier = ground & self.seen.inverse().neighbours()
        costs = {_HARM_COST: ground - self.walkable}
        return route_to(self.hero.at, frontier | goals, ground, costs, first_only=True)

    def route(
        self, goals: TileSet, *, first_only: bool = False, avoiding: TileSet | None = None
    ) -> list[Pos]:
        """Round every known trap and crack, but for those that fill a passage from wall to wall."""
        if hazards := self.hazards:
            walkable = self.walkable
            avoided = hazards - (self.seen - walkable).flanked() | self.harmful_clouds
            start, safe = self.hero.at, walkable - avoided - (avoiding or self.grid.empty)
            if route := route_to(start, goals, safe, self.costs, first_only=first_only):
                return route
        return super().route(goals, first_only=first_only, avoiding=avoiding)
