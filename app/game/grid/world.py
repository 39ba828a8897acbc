"""One floor in play: its state, with the lookups that the rules need."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from app.game.core.actor import Actor, Item
from app.game.core.context import CheckAttributes, Handler, RulesContext
from app.game.core.events import Who
from app.game.core.growth import make_monster
from app.game.grid.layout import Layout, appearance_of, lay_out
from app.game.grid.sight import FURTHEST, disc, field_of_view
from app.game.grid.state import (
    Creature,
    Fixture,
    Pile,
    Stance,
    WorldState,
    pack,
    tile_at_key,
    tile_key,
    unpack,
)
from app.game.grid.terrain import TerrainLayers
from generation.content.creatures import MonsterDef
from generation.content.effects import EffectKind, TrapDef
from generation.content.fields import Game
from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.things import Chest, Key, Loot, Monster, Thing
from generation.model.tiles import TileSet
from generation.pipeline.rng import DeterministicRNG

_FLOORS_PER_TIER = 3


def danger_depth(floor: Floor) -> int:
    """The depth that a floor plays as. One of a high tier is hard even if it comes first."""
    return max(floor.depth, _FLOORS_PER_TIER * (floor.tier - 1) + 1)


class World(RulesContext):
    """A game may subclass it to change the kinds of terrain, the drops or the wanderers."""

    game: Game = "crawl"

    def __init__(
        self,
        content: Content,
        rng: DeterministicRNG,
        aptitudes: CheckAttributes,
        handlers: Mapping[EffectKind, Handler],
        floor: Floor,
        hero: Creature,
        state: WorldState | None = None,
    ) -> None:
        super().__init__(content, rng, aptitudes, handlers)
        self.floor, self.grid, self.hero = floor, floor.terrain.grid, hero
        self.state = state or WorldState()
        kinds, changed = self.terrain_definitions(), self.state.terrain
        remembered = self.state.remembered_terrain
        self.terrain = TerrainLayers(floor.terrain, kinds, changed)
        self.known_terrain = TerrainLayers(floor.terrain, kinds, changed | remembered)
        """As the hero remembers it. Only its `seen` tiles may be shown."""
        self._misremembered = self.grid.tiles(map(tile_at_key, remembered))
        self._seen = unpack(self.grid, self.state.packed_seen)
        self.visible = self.grid.empty
        self._lines: dict[Pos, TileSet] = {}
        self._unchecked = self.grid.tiles(f.thing.at for f in self.state.fixtures.values())
        if state is None:
            self._place_things(floor.things)

    def _place_things(self, things: Sequence[Thing]) -> None:
        chests = {thing.at for thing in things if isinstance(thing, Chest)}
        keys = {thing.at: thing.lock for thing in things if isinstance(thing, Key)}
        for thing in things:
            if isinstance(thing, Monster):
                lurks = "ambush" in self.content.monsters[thing.id].habits and not thing.boss
                self.spawn(thing.id, thing.at, "lurk" if lurks else thing.stance)
            elif isinstance(thing, Loot):
                self.put_down(thing.at, Item(thing.id))
            elif isinstance(thing, Chest):
                self.change(thing).key = keys.get(thing.at)
            elif thing.at not in chests:
                self.change(thing)

    # What a game may override.

    def terrain_definitions(self) -> Mapping[str, TerrainDef]:
        return self.content.terrain

    def drops(self, monster: Creature) -> list[Item]:
        table = self.content.loot_table(self.game, self.floor.tier)
        if not table or not self.rng.chance(self.monster_def(monster).drops / 100):
            return []
        return [Item(self.rng.weighted(table, (item.weight for item in table)).id)]

    def wanderers(self) -> list[MonsterDef]:
        pool = self.content.monster_pool(self.game, self.floor.tier)
        roaming = [kind for kind in pool if not {"stationary", "ambush"} & set(kind.habits)]
        return [kind for kind in roaming if kind.level <= danger_depth(self.floor) + 1]

    def chest_traps(self) -> list[TrapDef]:
        return self.content.trap_pool(self.game, self.floor.tier)

    def dc(self, base: int) -> int:
        return base + danger_depth(self.floor) // 2

    # Lookups.

    @property
    def seen(self) -> TileSet:
        return self._seen

    @seen.setter
    def seen(self, tiles: TileSet) -> None:
        if tiles != self._seen:
            self._seen, self.state.packed_seen = tiles, pack(tiles)

    def fixture(self, at: Pos) -> Fixture | None:
        return self.state.fixtures.get(tile_key(at))

    def thing(self, at: Pos) -> Thing | None:
        return fixture.thing if (fixture := self.fixture(at)) else None

    def creature(self, at: Pos) -> Creature | None:
        if self.hero.at == at:
            return self.hero
        return next((m for m in self.state.monsters if m.at == at and m.hp > 0), None)

    def monster_def(self, monster: Actor) -> MonsterDef:
        return self.content.monsters[monster.kind]

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.grid, ((f.thing, f.spent) for f in self.state.fixtures.values()))

    @cached_property
    def known_layout(self) -> Layout:
        known = ((f.known, f.spent) for f in self.state.fixtures.values() if f.known)
        return lay_out(self.grid, known)

    @cached_property
    def clear(self) -> TileSet:
        """The tiles that do not block sight."""
        clouds = self.state.clouds.values()
        smoke = self.grid.tiles(
            cloud.at for cloud in clouds if self.content.clouds[cloud.id].opaque
        )
        return self.terrain.opaque.inverse() - self.layout.opaque - smoke

    @property
    def air(self) -> TileSet:
        """Where a shot or a blast can pass."""
        return self.terrain.passable - self.layout.opaque

    @property
    def open(self) -> TileSet:
        """Where a creature could stand, harmful terrain included."""
        return self.terrain.passable - self.layout.solid

    @property
    def safe(self) -> TileSet:
        """Where any creature could walk, and take no harm from the terrain."""
        return self.terrain.safe - self.layout.solid

    @property
    def occupied(self) -> TileSet:
        living = (monster.at for monster in self.state.monsters if monster.hp > 0)
        return self.grid.tiles(living) | self.grid.tile(self.hero.at)

    @property
    def vacant(self) -> TileSet:
        """Where a creature could safely be put."""
        return self.safe - self.layout.hazards - self.occupied

    def lines_from(self, at: Pos) -> TileSet:
        if (lines := self._lines.get(at)) is None:
            lines = self._lines[at] = field_of_view(self.clear, at)
        return lines

    def sight_range(self, creature: Creature) -> int:
        if creature.has("blind"):
            return 1
        return max(1, min(FURTHEST, self.content.tuning.sight + creature.stat("sight")))

    def in_sight(self, at: Pos) -> bool:
        return at in self.visible

    def perceives(self, creature: Creature) -> bool:
        """Whether the hero knows that the creature is there."""
        if creature.hero or self.hero.has("telepathy"):
            return True
        return self.in_sight(creature.at) and (creature.aware or creature.stance != "lurk")

    def who(self, actor: Actor) -> Who:
        assert isinstance(actor, Creature)
        return Who(actor.id, actor.name, actor.hero, actor.at, self.perceives(actor))

    # Changes.

    def change(self, thing: Thing) -> Fixture:
        """Put a thing on its tile, in place of what was there."""
        fixture = self.state.fixtures.setdefault(tile_key(thing.at), Fixture(thing))
        fixture.thing = thing
        self.touch(thing.at)
        return fixture

    def set_terrain(self, at: Pos, terrain_id: str) -> None:
        """Change a tile. The hero remembers it as it was until they next see it."""
        if not self.grid.holds(at):
            raise ValueError(f"{at} is not on the floor")
        self.terrain.change(at, terrain_id)
        self.state.terrain[tile_key(at)] = terrain_id
        if at in self.seen:
            self.state.remembered_terrain[tile_key(at)] = self.known_terrain.at(at).id
        self._misremembered = self._misremembered.adding(at)
        self.touch(at)

    def touch(self, at: Pos) -> None:
        """Drop the caches after a fixture, a cloud or the terrain here has changed."""
        self._unchecked |= self.grid.tile(at)
        self._lines.clear()
        for cached in ("layout", "known_layout", "clear"):
            self.__dict__.pop(cached, None)

    def put_down(self, at: Pos, item: Item, *, left: bool = False) -> None:
        pile = self.state.piles.setdefault(tile_key(at), Pile(at, []))
        pile.items.append(item)
        pile.left = left

    def spawn(self, kind: str, at: Pos, stance: Stance = "guard") -> Creature:
        monster = make_monster(
            self, Creature, kind, self.state.next_id, at=at, stance=stance, aware=False
        )
        self.state.next_id += 1
        self.state.monsters.append(monster)
        return monster

    def look(self) -> None:
        """Work out what the hero sees now, and remember it."""
        reach = disc(self.grid, self.hero.at, self.sight_range(self.hero))
        self.visible = self.lines_from(self.hero.at) & reach
        self.remember(self.visible)

    def remember(self, tiles: TileSet) -> None:
        self.seen |= tiles
        for at in tiles & self._misremembered:
            self.known_terrain.change(at, self.terrain.at(at).id)
            self.state.remembered_terrain.pop(tile_key(at), None)
        self._misremembered -= tiles
        if fresh := tiles & self._unchecked:
            for fixture in filter(None, map(self.fixture, fresh)):
                known, fixture.known = fixture.known, appearance_of(fixture)
                if fixture.known != known:
                    self.__dict__.pop("known_layout", None)
            self._unchecked -= fresh
        for pile in self.state.piles.values():
            pile.seen = pile.seen or pile.at in tiles
