"""One floor in play: its state, with the lookups that the rules need."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from app.game.core.actor import Actor, Item
from app.game.core.context import CheckAttributes, Handler, RulesContext
from app.game.core.events import Who
from app.game.core.growth import make_monster
from app.game.core.ranks import add_foe_traits
from app.game.core.stats import refresh
from app.game.grid.events import MoodAnnounced
from app.game.grid.layout import Layout, lay_out
from app.game.grid.light import NEAR, lit_by, unlit_rooms
from app.game.grid.memory import HeroMemory
from app.game.grid.reactions.surroundings import Surroundings, gas_pockets
from app.game.grid.sight import FURTHEST, disc, field_of_view
from app.game.grid.state import (
    Cloud,
    Creature,
    Fixture,
    Pile,
    Stance,
    WorldState,
    item_with_rune,
    tile_key,
)
from app.game.grid.terrain import TerrainLayers
from generation.content.crawl import CRAWL_FLOORS, FLOORS_PER_TIER
from generation.content.creatures import MonsterDef
from generation.content.effects import EffectKind, TrapDef
from generation.content.fields import Game
from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.model.floor import Floor
from generation.model.geometry import Pos, within
from generation.model.things import Chest, Gas, Key, Loot, Monster, Prop, Thing
from generation.model.tiles import TileSet
from generation.model.wiring import WITH_AREA
from generation.pipeline.rng import DeterministicRNG


def danger_depth(floor: Floor) -> int:
    """The depth that a floor plays as. One of a high tier is hard even if it comes first."""
    depth = min(floor.depth, CRAWL_FLOORS) if floor.kind == "dungeon" else floor.depth
    return max(depth, FLOORS_PER_TIER * (floor.tier - 1) + 1)


class World(RulesContext):
    """A game may subclass it to change the kinds of terrain, the drops or the wanderers."""

    game: Game = "crawl"
    has_floor_below = False
    """Whether a chasm leads anywhere. If not, the hero cannot enter one, and it kills a monster."""
    needed_items: frozenset[str] = frozenset()
    """Items without which the run cannot be won. A chest that holds one never jams."""
    hero_is_falling = False
    """Time stops on this floor, and the game takes the hero to the next."""

    def __init__(
        self,
        content: Content,
        rng: DeterministicRNG,
        check_attributes: CheckAttributes,
        handlers: Mapping[EffectKind, Handler],
        floor: Floor,
        hero: Creature,
        state: WorldState | None = None,
    ) -> None:
        super().__init__(content, rng, check_attributes, handlers)
        self.floor, self.grid, self.hero = floor, floor.terrain.grid, hero
        self.state = state or WorldState()
        kinds = self.terrain_definitions()
        self.terrain = TerrainLayers(floor.terrain, kinds, self.state.terrain)
        self.memory = HeroMemory(self.state, floor.terrain, self.terrain)
        self.visible = self.grid.empty
        self._lines: dict[Pos, TileSet] = {}
        self._last_look: tuple[Pos, int, TileSet] | None = None
        """From where, how far, and what was seen. None once the floor has changed."""
        self._unlit_rooms = unlit_rooms(floor, TerrainLayers(floor.terrain, kinds, {}).airy)
        if state is None:
            self._place_things(floor.things)
            ids = {monster.at: monster.id for monster in self.state.monsters}
            deaths = ((n, p.at) for n, p in enumerate(floor.wiring) if p.kind == "death")
            self.state.wired_monsters = {n: ids[at] for n, at in deaths if at in ids}
            self.state.clouds = {tile_key(gas.at): gas for gas in gas_pockets(floor, content)}

    def _place_things(self, things: Sequence[Thing]) -> None:
        chests = {thing.at for thing in things if isinstance(thing, Chest)}
        keys = {thing.at: thing.lock for thing in things if isinstance(thing, Key)}
        for thing in things:
            if isinstance(thing, Monster):
                self._place_monster(thing)
            elif isinstance(thing, Loot):
                self.put_down(thing.at, item_with_rune(self.content, thing.id, thing.rune))
                self.state.piles[tile_key(thing.at)].prize = thing.prize
            elif isinstance(thing, Chest):
                self.change(thing).key = keys.get(thing.at)
            elif thing.at not in chests and not isinstance(thing, Gas):
                self.change(thing)

    def _place_monster(self, thing: Monster) -> None:
        lurks = "ambush" in self.content.monsters[thing.id].habits and not thing.boss
        monster = self.spawn(thing.id, thing.at, "lurk" if lurks else thing.stance)
        monster.name, monster.drops = thing.name or monster.name, thing.drops
        monster.group = thing.group
        if "keeps_lair" in self.monster_def(monster).habits:
            monster.home = thing.at
        if thing.health:
            monster.gifts["max_hp"] = monster.gifts.get("max_hp", 0) + thing.health - monster.max_hp
            refresh(self, monster)
            monster.hp = monster.max_hp

    # What a game may override.

    def terrain_definitions(self) -> Mapping[str, TerrainDef]:
        return self.content.terrain

    def drops(self, monster: Creature) -> list[Item]:
        table = [i for i in self.content.loot_table(self.game, self.floor.tier) if not i.artifact]
        if not table or not self.rng.chance(self.monster_def(monster).drops / 100):
            return []
        return [Item(self.rng.weighted(table, (item.weight for item in table)).id)]

    def wanderers(self) -> list[MonsterDef]:
        """A map or a recipe chose its own monsters, so only the kinds that it began with come."""
        pool = self.content.monster_pool(self.game, self.floor.tier)
        if self.floor.kind == "dungeon":
            own = {thing.id for thing in self.floor.things if isinstance(thing, Monster)}
            kinds = (self.content.monsters[id] for id in sorted(own))
            pool = [kind for kind in kinds if kind.weight and not (kind.boss or kind.unique)]
        roaming = [kind for kind in pool if not {"stationary", "ambush"} & set(kind.habits)]
        return [kind for kind in roaming if kind.level <= danger_depth(self.floor) + 1]

    def chest_traps(self) -> list[TrapDef]:
        return self.content.trap_pool(self.game, self.floor.tier)

    def dc(self, base: int) -> int:
        return base + danger_depth(self.floor) // 2

    # Lookups.

    @property
    def seen(self) -> TileSet:
        return self.memory.seen

    @property
    def mood(self) -> MoodAnnounced | None:
        mood = self.content.moods.get(self.floor.mood or "")
        return MoodAnnounced(mood.id, mood.text) if mood else None

    @cached_property
    def wired_areas(self) -> dict[int, TileSet]:
        """What each part of the floor's `wiring` covers, by its place in it."""
        parts = enumerate(self.floor.wiring)
        return {n: self.floor.area_of(part) for n, part in parts if part.kind in WITH_AREA}

    def fixture(self, at: Pos) -> Fixture | None:
        return self.state.fixtures.get(tile_key(at))

    def thing(self, at: Pos) -> Thing | None:
        return fixture.thing if (fixture := self.fixture(at)) else None

    def creature(self, at: Pos) -> Creature | None:
        if self.hero.at == at:
            return self.hero
        return next((m for m in self.state.monsters if m.at == at and m.hp > 0), None)

    def foes_of(self, actor: Actor) -> list[Creature]:
        return [
            other for other in self._in_sight_of(actor) if other.on_hero_side != actor.on_hero_side
        ]

    def allies_of(self, actor: Actor) -> list[Creature]:
        return [
            other for other in self._in_sight_of(actor) if other.on_hero_side == actor.on_hero_side
        ]

    def _in_sight_of(self, actor: Actor) -> list[Creature]:
        """The living others, but for monsters that the hero does not know of."""
        assert isinstance(actor, Creature)
        in_line = self.visible if actor.hero else self.lines_from(actor.at)
        near = [
            other
            for other in (self.hero, *self.state.monsters)
            if other.at in in_line and other.alive and other is not actor
            if within(actor.at, other.at, FURTHEST)
        ]
        return list(filter(self.perceives, near)) if actor.hero else near

    def monster_def(self, monster: Actor) -> MonsterDef:
        return self.content.monsters[monster.kind]

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.grid, ((f.thing, f.spent) for f in self.state.fixtures.values()))

    @cached_property
    def fixture_tiles(self) -> TileSet:
        return self.grid.tiles(fixture.thing.at for fixture in self.state.fixtures.values())

    @cached_property
    def clear(self) -> TileSet:
        """The tiles that do not block sight."""
        clouds = self.state.clouds.values()
        smoke = self.grid.tiles(
            cloud.at for cloud in clouds if self.content.clouds[cloud.id].opaque
        )
        return self.terrain.opaque.inverse() - self.layout.opaque - smoke

    @cached_property
    def props(self) -> dict[Pos, str]:
        things = (fixture.thing for fixture in self.state.fixtures.values())
        return {thing.at: thing.id for thing in things if isinstance(thing, Prop)}

    @cached_property
    def dark(self) -> TileSet:
        """The tiles that can be seen only from near by."""
        if not self._unlit_rooms:
            return self._unlit_rooms
        content, place = self.content, self.surroundings()
        sources = [(terrain.light, tiles) for terrain, tiles in place.layers()]
        sources += ((cloud.light, tiles) for cloud, tiles in place.cloud_layers())
        sources += ((content.props[id].light, self.grid.tile(at)) for at, id in self.props.items())
        return self._unlit_rooms - lit_by(sources, self.clear)

    def surroundings(self) -> Surroundings:
        """A copy of all that can react."""
        state = self.state
        held = [f.thing.at for f in state.fixtures.values() if not isinstance(f.thing, Prop)]
        return Surroundings(
            content=self.content,
            definitions=self.terrain.definitions,
            made=self.floor.terrain,
            terrain=self.terrain.as_dict(),
            clouds={cloud.at: cloud for cloud in state.clouds.values()},
            props=dict(self.props),
            shut=self.layout.opaque,
            barred=self.layout.solid - self.layout.doors,
            kept=self.grid.tiles(held + [pile.at for pile in state.piles.values()]),
            hero_at=self.hero.at,
        )

    @property
    def air(self) -> TileSet:
        """Where a shot or a blast can pass."""
        return self.terrain.airy - self.layout.opaque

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

    def reachable_from(self, at: Pos) -> TileSet:
        """By a safe walk, which needs no key and no secret."""
        return self.grid.tile(at).flood(self.safe | self.layout.doors)

    def lines_from(self, at: Pos) -> TileSet:
        if (lines := self._lines.get(at)) is None:
            lines = self._lines[at] = field_of_view(self.clear, at)
        return lines

    def lines_within(self, at: Pos, radius: int) -> TileSet:
        return self.lines_from(at) & disc(self.grid, at, radius)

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
        if creature.at not in self.visible or (creature.stance == "lurk" and not creature.aware):
            return False
        return not self.is_in_cover(creature) or within(creature.at, self.hero.at, NEAR)

    def is_in_cover(self, creature: Creature) -> bool:
        return creature.at in self.terrain.hiding and not (
            creature.loud_turns or creature.has("flying")
        )

    def who(self, actor: Actor) -> Who:
        assert isinstance(actor, Creature)
        return Who(actor.id, actor.name, actor.hero, actor.at, self.perceives(actor))

    # Changes.

    def change(self, thing: Thing) -> Fixture:
        """Put a thing on its tile, in place of what was there."""
        fixture = self.state.fixtures.setdefault(tile_key(thing.at), Fixture(thing))
        fixture.thing = thing
        self.fixture_changed(thing.at)
        return fixture

    def remove_prop(self, at: Pos) -> None:
        """The hero remembers it until they next see its tile."""
        if isinstance(known := self.state.fixtures.pop(tile_key(at)).known, Prop):
            self.state.remembered_props[tile_key(at)] = known
        self.fixture_changed(at)

    def change_terrain(self, changes: Mapping[Pos, str]) -> None:
        """The hero remembers each tile as it was until they next see it."""
        self.terrain.change(changes)
        for at, terrain_id in changes.items():
            self.state.terrain[tile_key(at)] = terrain_id
        self.memory.terrain_changed(changes)
        self._drop_caches("clear", "dark")

    def set_clouds(self, clouds: Mapping[Pos, Cloud]) -> None:
        self.state.clouds = {tile_key(at): clouds[at] for at in sorted(clouds)}
        self._drop_caches("clear", "dark", "_dormant_gas")

    def fixture_changed(self, at: Pos) -> None:
        """Call it after changing a fixture in any other way than by `change`."""
        self.memory.fixture_changed(at)
        self._drop_caches("fixture_tiles", "layout", "props", "clear", "dark")

    def _drop_caches(self, *names: str) -> None:
        self._lines.clear()
        self._last_look = None
        for name in names:
            self.__dict__.pop(name, None)

    def put_down(self, at: Pos, item: Item, *, left: bool = False) -> None:
        pile = self.state.piles.setdefault(tile_key(at), Pile(at, []))
        pile.items.append(item)
        pile.left, self._last_look = left, None

    def spawn(self, kind: str, at: Pos, stance: Stance = "guard") -> Creature:
        monster = make_monster(
            self, Creature, kind, self.state.next_id, at=at, stance=stance, aware=False
        )
        add_foe_traits(self, self.hero, monster)
        self.state.next_id += 1
        self.state.monsters.append(monster)
        return monster

    def look(self) -> None:
        """Work out what the hero sees now, and remember it."""
        at, reach = self.hero.at, self.sight_range(self.hero)
        if (at, reach, self.visible) == self._last_look:
            return
        self.visible = self.lines_within(at, reach)
        self._last_look = at, reach, self.visible
        if self.dark.overlaps(self.visible):
            self._last_look = None  # What shows in the dark changes as monsters make a noise.
            loud = self.grid.tiles(
                monster.at for monster in self.state.monsters if monster.loud_turns
            )
            self.visible -= self.dark - disc(self.grid, at, NEAR) - loud
        self.memory.remember(self.visible)
        if self._dormant_gas.overlaps(self.visible):
            for key in map(tile_key, (self._dormant_gas & self.visible).flood(self._dormant_gas)):
                self.state.clouds[key] = replace(self.state.clouds[key], dormant=False)
            del self._dormant_gas

    @cached_property
    def _dormant_gas(self) -> TileSet:
        return self.grid.tiles(cloud.at for cloud in self.state.clouds.values() if cloud.dormant)
