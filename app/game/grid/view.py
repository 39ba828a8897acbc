"""What the hero knows. The screen, the errands and the bots all read this, and nothing else."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from app.game.core.actor import Actor, Item
from app.game.core.describe import dressed_in
from app.game.core.stats import refresh
from app.game.grid.aiming import Reach, area, can_aim, is_affected
from app.game.grid.casting import bow_reach
from app.game.grid.effects import landing_place
from app.game.grid.fixtures import blessings_offered
from app.game.grid.layout import route_to
from app.game.grid.mechanisms import in_order, turn_due
from app.game.grid.minds import is_fleeing
from app.game.grid.state import Cloud, Creature, Pile, tile_key
from app.game.grid.world import World
from generation.grid.bits import Mask
from generation.model.floor import WALL
from generation.model.geometry import Pos, manhattan
from generation.model.things import Secret, Thing

T = TypeVar("T", bound=Thing)


class Known(NamedTuple):
    """A thing as the hero last saw it."""

    thing: Thing
    spent: bool


class Clue(NamedTuple):
    """What trying has shown of a lever that must be pulled in its turn."""

    turns: tuple[int, ...]
    """Those that may yet be its own, from 0."""
    due: int
    levers: int


class HeroView:
    def __init__(self, world: World) -> None:
        self._world = world
        self.content, self.grid, self.hero = world.content, world.grid, world.hero
        self.depth, self.tier, self.theme = world.floor.depth, world.floor.tier, world.floor.theme

    @property
    def visible(self) -> Mask:
        return self._world.visible

    @property
    def seen(self) -> Mask:
        return self._world.state.seen

    @property
    def sight_range(self) -> int:
        return self._world.sight_range(self.hero)

    @property
    def keys(self) -> list[str]:
        return self._world.state.keys

    @property
    def draughts(self) -> list[Pos]:
        return self._world.state.draughts

    def terrain(self, at: Pos) -> str | None:
        """None where the hero has not seen. A secret wall is a wall."""
        if not self.grid.has(self.seen, at):
            return None
        return WALL if isinstance(self._world.thing(at), Secret) else self._world.floor.glyph_at(at)

    def rows(self) -> list[str]:
        """All the terrain at once, with a space where the hero has not seen."""
        grid = self.grid
        return [
            "".join(self.terrain((x, y)) or " " for x in range(grid.width))
            for y in range(grid.height)
        ]

    def find(self, glyph: str) -> Pos | None:
        at = self._world.floor.find(glyph)
        return at if at and self.grid.has(self.seen, at) else None

    def thing(self, at: Pos) -> Known | None:
        fixture = self._world.fixture(at)
        return Known(fixture.known, fixture.spent) if fixture and fixture.known else None

    def things(self) -> list[Known]:
        return [Known(f.known, f.spent) for f in self._world.state.fixtures.values() if f.known]

    def unspent(self, kind: type[T]) -> list[T]:
        """The known things of one kind that have not been used up."""
        fixtures = self._world.state.fixtures.values()
        return [f.known for f in fixtures if type(f.known) is kind and not f.spent]

    def clue(self, at: Pos) -> Clue | None:
        state, lever = self._world.state, self._world.fixture(at)
        if lever is None or lever.turn is None:
            return None
        levers = in_order(state)
        taken = {*lever.not_turns, *(other.turn for other in levers if other.found)}
        left = tuple(turn for turn in range(len(levers)) if turn not in taken)
        return Clue((lever.turn,) if lever.found else left, turn_due(state), len(levers))

    def pile(self, at: Pos) -> Pile | None:
        pile = self._world.state.piles.get(tile_key(at))
        return pile if pile and pile.seen else None

    def piles(self) -> list[Pile]:
        return [pile for pile in self._world.state.piles.values() if pile.seen]

    def clouds(self) -> list[Cloud]:
        return [c for c in self._world.state.clouds.values() if self._world.in_sight(c.at)]

    def monsters(self) -> list[Creature]:
        return self.nearest_first(filter(self._world.perceives, self._world.state.monsters))

    def nearest_first(self, monsters: Iterable[Creature]) -> list[Creature]:
        return sorted(monsters, key=lambda monster: manhattan(self.hero.at, monster.at))

    def foes(self) -> list[Creature]:
        """The monsters that are in plain sight, not merely sensed."""
        world, has, visible = self._world, self.grid.has, self.visible
        return self.nearest_first(
            m for m in world.state.monsters if has(visible, m.at) and world.perceives(m)
        )

    def intent(self, monster: Creature) -> str:
        if monster.windup:
            return self.content.skills[monster.windup.skill].name
        if monster.aware:
            return "fleeing" if is_fleeing(self._world, monster) else "hunting"
        return {"asleep": "asleep", "wander": "wandering", "lurk": "lurking"}.get(
            monster.stance, "unaware"
        )

    def marked(self) -> dict[Pos, int]:
        """The tiles that a readied attack will strike, with the hero's turns left until then."""
        marks: dict[Pos, int] = {}
        for monster in self._world.state.monsters:
            if windup := monster.windup:
                for at in filter(self._world.in_sight, windup.tiles):
                    marks[at] = min(windup.turns, marks.get(at, windup.turns))
        return marks

    # Where one might walk.

    @property
    def ground(self) -> Mask:
        """Seen tiles that are not wall, whatever stands on them."""
        world = self._world
        return world.terrain & self.seen & ~world.layout.secrets

    @property
    def walkable(self) -> Mask:
        """Closed doors count, since walking into one opens it. Lava does not."""
        layout = self._world.known_layout
        return self.ground & ~self._world.lava & ~layout.solid | layout.doors

    @property
    def shut(self) -> Mask:
        return self._world.known_layout.opaque

    @property
    def hazards(self) -> Mask:
        return self._world.known_layout.hazards

    @property
    def harmful_clouds(self) -> Mask:
        return self.grid.mask(
            cloud.at
            for cloud in self.clouds()
            if (kind := self.content.clouds[cloud.id]).effects
            if is_affected(kind.affects, cloud.from_hero, self.hero)
        )

    @property
    def frontier(self) -> Mask:
        """Where to walk to see something new."""
        return self.walkable & self.grid.beside(self.grid.everything & ~self.seen)

    def route(self, goals: Mask, *, first_only: bool = False) -> list[Pos]:
        """A shortest known way to the nearest goal. It keeps out of harmful clouds if it can.

        Known pits and traps cost only a turn to edge past, so they are not worth a long way round.
        """
        walkable, start, clouds = self.walkable, self.hero.at, self.harmful_clouds
        route = route_to(self.grid, start, goals, walkable & ~clouds, first_only=first_only)
        if clouds and not route:
            return route_to(self.grid, start, goals, walkable, first_only=first_only)
        return route

    # Aiming.

    @property
    def bow(self) -> Reach | None:
        return bow_reach(self._world)

    def can_aim(self, reach: Reach, at: Pos) -> bool:
        return self._world.in_sight(at) and can_aim(self._world, self.hero.at, reach, at)

    def preview(self, reach: Reach, at: Pos) -> list[Pos]:
        bodies = {monster.at for monster in self.monsters()}
        tiles = area(self._world, self.hero.at, reach, at, bodies)
        return [tile for tile in tiles if self.grid.has(self.seen, tile)]

    def can_land_by(self, at: Pos) -> bool:
        return landing_place(self._world, self.hero, at) is not None

    # Choices.

    def blessings_at(self, shrine: Pos) -> tuple[str, ...]:
        """What the shrine offers to anyone who asks it."""
        return blessings_offered(self._world, shrine)

    def dressed_in(self, item: Item) -> Actor | None:
        return dressed_in(self._world, self.hero, item)

    def refreshed(self, double: Actor) -> Actor:
        """Sum the bonuses of an altered copy of the hero."""
        refresh(self._world, double)
        return double
