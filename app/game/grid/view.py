"""What the hero knows. The screen, auto-travel and the bots all read this, and nothing else."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from app.game.core.actor import Actor, Item
from app.game.core.appraisal import GearAppraiser
from app.game.core.stats import refresh
from app.game.grid.aiming import Reach, area, can_aim
from app.game.grid.casting import bow_reach
from app.game.grid.effects import landing_place
from app.game.grid.falls import can_fall
from app.game.grid.fixtures import blessings_offered
from app.game.grid.follow_ups import FollowUp, follow_ups
from app.game.grid.hazards import cloud_harms
from app.game.grid.knowledge import known_surroundings, obstacle_name
from app.game.grid.lairs import is_waiting, lair_of
from app.game.grid.mechanisms import Clue, clue_to
from app.game.grid.monster_groups import shielding_position
from app.game.grid.monster_turns import is_fleeing
from app.game.grid.noticing import notice_distance
from app.game.grid.prizes import prizes_on_offer
from app.game.grid.props import preview_prop, preview_prop_move
from app.game.grid.reactions.chain import Frame, set_off_effects
from app.game.grid.reactions.preview import TURNS_SHOWN, ChainPreview, preview_reactions
from app.game.grid.reactions.shoves import PropMove
from app.game.grid.reactions.surroundings import Surroundings
from app.game.grid.routes import Costs, route_to
from app.game.grid.sight import disc, field_of_view
from app.game.grid.state import Cloud, Creature, Pile, items_in, tile_at_key, tile_key
from app.game.grid.terrain import is_floundering
from app.game.grid.world import World
from generation.content.effects import Effect, SkillDef
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos, manhattan
from generation.model.terrain import WALL_ID
from generation.model.things import Prop, Thing, Trader
from generation.model.tiles import TileSet

T = TypeVar("T", bound=Thing)
_TURNS_WARNED = 2


class Known(NamedTuple):
    """A thing as the hero last saw it."""

    thing: Thing
    spent: bool


class HeroView:
    def __init__(self, world: World) -> None:
        self._world = world
        self.content, self.grid, self.hero = world.content, world.grid, world.hero
        self.depth, self.tier, self.theme = world.floor.depth, world.floor.tier, world.floor.theme

    @cached_property
    def gear_appraiser(self) -> GearAppraiser:
        return GearAppraiser(self._world)

    @property
    def visible(self) -> TileSet:
        return self._world.visible

    @property
    def seen(self) -> TileSet:
        return self._world.seen

    @property
    def sight_range(self) -> int:
        return self._world.sight_range(self.hero)

    @property
    def dark(self) -> TileSet:
        """The tiles in sight that nothing lights. They are seen only because they are near."""
        return self._world.dark & self.visible

    @property
    def notice_distance(self) -> int:
        """How far off a monster can make out the hero, by light, cover and noise."""
        return notice_distance(self._world)

    @property
    def in_cover(self) -> bool:
        return self._world.is_in_cover(self.hero)

    @property
    def is_floundering(self) -> bool:
        """Whether the hero is out of their depth, and cannot attack."""
        return is_floundering(self._world.terrain.at(self.hero.at), self.hero)

    @property
    def keys(self) -> list[str]:
        return self._world.state.keys

    @property
    def draughts(self) -> list[Pos]:
        return self._world.state.draughts

    def terrain(self, at: Pos) -> TerrainDef | None:
        """As the hero last saw it, or None if they never have. A secret wall is a wall."""
        if at not in self.seen:
            return None
        known = self._world.memory.terrain
        return known.definitions[WALL_ID] if at in self._world.layout.secrets else known.at(at)

    def terrain_layers(self) -> list[tuple[TerrainDef, TileSet]]:
        """All that `terrain` would tell, as the tiles of each terrain."""
        known, secrets = self._world.memory.terrain, self._world.layout.secrets & self.seen
        shown = self.seen - secrets
        layers = {terrain.id: tiles & shown for terrain, tiles in known.layers()}
        layers[WALL_ID] = layers.get(WALL_ID, secrets) | secrets
        return [(known.definitions[name], tiles) for name, tiles in layers.items() if tiles]

    def terrain_where(self, test: Callable[[TerrainDef], object]) -> TileSet:
        return self.grid.union(tiles for terrain, tiles in self.terrain_layers() if test(terrain))

    def rows(self) -> list[str]:
        """The glyphs of the terrain, with a space where the hero has not seen."""
        columns = range(self.grid.width)
        return [
            "".join(terrain.glyph if (terrain := self.terrain((x, y))) else " " for x in columns)
            for y in range(self.grid.height)
        ]

    def find(self, terrain_id: str) -> Pos | None:
        """A known tile of this terrain: the hero's own if it is one, or else the first."""
        tiles = self._known(self._world.memory.terrain.tiles_of(terrain_id))
        return self.hero.at if self.hero.at in tiles else next(iter(tiles), None)

    def _known(self, tiles: TileSet) -> TileSet:
        return (tiles & self._world.seen) - self._world.layout.secrets

    def thing(self, at: Pos) -> Known | None:
        fixture = self._world.fixture(at)
        if lost := self._world.state.remembered_props.get(tile_key(at)):
            return Known(lost, False)
        return Known(fixture.known, fixture.spent) if fixture and fixture.known else None

    def things(self) -> list[Known]:
        return [Known(*each) for each in self._world.memory.things()]

    def unspent(self, kind: type[T]) -> list[T]:
        """The known things of one kind that have not been used up."""
        world = self._world
        fixtures = world.memory.fixtures.get(kind, ())
        found: list[T] = [f.known for f in fixtures if isinstance(f.known, kind) and not f.spent]
        if lost := world.state.remembered_props:
            found += (prop for prop in lost.values() if isinstance(prop, kind))
        return found

    def unspent_of(self, kinds: tuple[type[Thing], ...]) -> list[Thing]:
        """The same for several kinds, none of which is a prop."""
        known = self._world.memory.fixtures
        return [f.known for kind in kinds for f in known.get(kind, ()) if f.known and not f.spent]

    def clue(self, at: Pos) -> Clue | None:
        return clue_to(self._world.state, self._world.fixture(at))

    def pile(self, at: Pos) -> Pile | None:
        pile = self._world.state.piles.get(tile_key(at))
        return pile if pile and pile.seen else None

    def piles(self) -> list[Pile]:
        return [pile for pile in self._world.state.piles.values() if pile.seen]

    def clouds(self) -> list[Cloud]:
        visible = self.visible
        return [cloud for cloud in self._world.state.clouds.values() if cloud.at in visible]

    def monsters(self) -> list[Creature]:
        return self.nearest_first(filter(self._world.perceives, self._world.state.monsters))

    @property
    def monster_tiles(self) -> TileSet:
        return self.grid.tiles(m.at for m in self._world.state.monsters if self._world.perceives(m))

    def nearest_first(self, monsters: Iterable[Creature]) -> list[Creature]:
        return sorted(monsters, key=lambda monster: manhattan(self.hero.at, monster.at))

    def foes(self) -> list[Creature]:
        """The hostile monsters that are in plain sight, not merely sensed."""
        world, visible = self._world, self.visible
        in_sight = [m for m in world.state.monsters if m.at in visible and not m.on_hero_side]
        return in_sight and self.nearest_first(filter(world.perceives, in_sight))

    def intent(self, monster: Creature) -> str:
        if monster.on_hero_side:
            return "on your side"
        if monster.windup:
            return self.content.skills[monster.windup.skill].name
        if is_waiting(self._world, monster):
            return "waiting"
        if monster.aware and monster.at == shielding_position(self._world, monster):
            return "shielding"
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
                effects = self.content.skills[windup.skill].effects
                chain = self.preview_chain(effects, windup.tiles, 0).danger
                for at in filter(self._world.in_sight, (*windup.tiles, *chain)):
                    marks[at] = min(windup.turns, marks.get(at, windup.turns))
        return marks

    # Where one might walk.

    @property
    def ground(self) -> TileSet:
        """Seen tiles that are not wall, whatever stands on them."""
        return self._known(self._world.memory.terrain.passable)

    @property
    def walkable(self) -> TileSet:
        """Where it is safe to walk. Closed doors count, since walking into one opens it."""
        return self._unblocked(self._world.memory.terrain.safe)

    @property
    def passable(self) -> TileSet:
        """`walkable`, and also the terrain that can be entered at some risk."""
        return self._unblocked(self._world.memory.terrain.passable)

    def reachable_from(self, at: Pos | None) -> TileSet:
        """By a safe walk that the hero knows of. From no tile, nothing is."""
        return self.grid.tile(at).flood(self.walkable) if at else self.grid.empty

    def _unblocked(self, tiles: TileSet) -> TileSet:
        layout = self._world.memory.layout
        return (self._known(tiles) - layout.solid) | layout.doors

    @property
    def harmful_terrain(self) -> TileSet:
        return self._known(self._world.memory.terrain.harmful)

    @property
    def costs(self) -> Costs:
        costly = self._world.memory.terrain.costs_for(self.hero)
        return {cost: known for cost, tiles in costly.items() if (known := self._known(tiles))}

    @property
    def shut(self) -> TileSet:
        """The doors that are not open."""
        return self._world.memory.layout.opaque

    @property
    def hazards(self) -> TileSet:
        return self._world.memory.layout.hazards

    @property
    def harmful_clouds(self) -> TileSet:
        """Those in sight, those lately seen, and where a fire is about to spread."""
        state = self._world.state
        if not (state.clouds or state.remembered_clouds):
            return self.grid.empty
        remembered = map(tile_at_key, state.remembered_clouds)
        harmful = self.grid.tiles(remembered) - self.visible
        if not (clouds := self.clouds()):
            return harmful
        harmful |= self.grid.tiles(c.at for c in clouds if cloud_harms(self._world, c, self.hero))
        if any(self.content.clouds[cloud.id].emits for cloud in clouds):
            coming = preview_reactions(Frame(self.surroundings(), []), _TURNS_WARNED)
            return harmful | (coming.danger & self.seen)
        return harmful

    @property
    def lairs(self) -> TileSet:
        """The rooms, with their doorways, whose living boss the hero has seen at home."""
        world = self._world
        known = (m for m in world.state.monsters if m.home and m.home in self.seen)
        return self.grid.union(lair.grown() for m in known if (lair := lair_of(world, m)))

    @property
    def frontier(self) -> TileSet:
        """Where to walk to see something new."""
        return self.walkable & self.seen.inverse().neighbours()

    def route(
        self, goals: TileSet, *, first_only: bool = False, avoiding: TileSet | None = None
    ) -> list[Pos]:
        """The quickest known way to the nearest goal. It keeps out of harmful clouds if it can.

        Known pits and traps cost only a turn to edge past, so they are not worth a long way round.
        """
        walkable, start, clouds = self.walkable, self.hero.at, self.harmful_clouds
        if avoiding:
            walkable -= avoiding
        route = route_to(start, goals, walkable - clouds, self.costs, first_only=first_only)
        if clouds and not route:
            return route_to(start, goals, walkable, self.costs, first_only=first_only)
        return route

    # Aiming.

    @property
    def bow(self) -> Reach | None:
        return bow_reach(self._world)

    def can_aim(self, reach: Reach, at: Pos) -> bool:
        return self._world.in_sight(at) and can_aim(self._world, self.hero.at, reach, at)

    @property
    def air(self) -> TileSet:
        """Where a shot or a blast could pass, for all that the hero knows."""
        return (self._known(self._world.memory.terrain.airy) | self.seen.inverse()) - self.shut

    def lines_from(self, at: Pos) -> TileSet:
        """Lines of sight, taking whatever the hero has not seen to be clear."""
        return field_of_view(self._clear(), at)

    def lines_within(self, at: Pos, radius: int) -> TileSet:
        return field_of_view(self._clear(), at, radius) & disc(self.grid, at, radius)

    def _clear(self) -> TileSet:
        world, kinds = self._world, self.content.clouds
        smoke = self.grid.tiles(cloud.at for cloud in self.clouds() if kinds[cloud.id].opaque)
        walls = (world.memory.terrain.opaque | world.layout.secrets) & self.seen
        return (walls | self.shut | smoke).inverse()

    def preview(self, reach: Reach, at: Pos) -> list[Pos]:
        """The seen tiles that an attack would cover, going by the terrain as remembered."""
        bodies = set[Pos]()
        if reach.shape == "bolt":
            bodies = {m.at for m in self.monsters()} | {prop.at for prop in self.unspent(Prop)}
        tiles = area(self, self.hero.at, reach, at, bodies)
        return [tile for tile in tiles if tile in self.seen]

    def preview_chain(
        self, effects: Sequence[Effect], tiles: Iterable[Pos], turns: int = TURNS_SHOWN
    ) -> ChainPreview:
        """What would react, as far as the hero knows, if the effects covered these tiles."""
        first = set_off_effects(self.surroundings(), effects, self.grid.tiles(tiles), True)
        return self.preview_reactions(first, turns)

    def surroundings(self) -> Surroundings:
        """A copy of all that can react, as the hero knows it."""
        return known_surroundings(self._world)

    def preview_reactions(self, first: Frame, turns: int) -> ChainPreview:
        """The seen part of the chain of reactions that would follow."""
        return self._as_seen(preview_reactions(first, turns))

    def would_fall(self, creature: Creature) -> bool:
        """Whether a push could send it into a chasm."""
        return can_fall(self._world, creature)

    def follow_ups(self, skill: SkillDef, caught: Iterable[Creature]) -> list[FollowUp]:
        """What the hero's triggers would add to a skill that caught these creatures."""
        return follow_ups(self._world, skill, [each for each in caught if not each.on_hero_side])

    def obstacle_name(self, at: Pos) -> str:
        return obstacle_name(self._world, at)

    def preview_prop(self, at: Pos, how: PropMove, turns: int = TURNS_SHOWN) -> ChainPreview:
        """What would react if the prop beside the hero were shoved or tipped."""
        return self._as_seen(preview_prop(self._world, at, how, turns))

    def prop_path(self, at: Pos, how: PropMove) -> list[Pos]:
        """The seen tiles that the prop would cross, and last the one where it would stop."""
        return [tile for tile in preview_prop_move(self._world, at, how)[0] if tile in self.seen]

    def _as_seen(self, preview: ChainPreview) -> ChainPreview:
        return preview._replace(tiles=preview.tiles & self.seen, danger=preview.danger & self.seen)

    def can_land_by(self, at: Pos) -> bool:
        return landing_place(self._world, self.hero, at) is not None

    # Choices.

    def blessings_at(self, shrine: Pos) -> tuple[str, ...]:
        """What the shrine offers to anyone who asks it."""
        return blessings_offered(self._world, shrine)

    def stock_at(self, trader: Pos) -> list[Item]:
        known = self.thing(trader)
        return (
            items_in(self.content, known.thing) if known and isinstance(known.thing, Trader) else []
        )

    def sold_rows(self, trader: Pos) -> list[int]:
        return fixture.sold_rows if (fixture := self._world.fixture(trader)) else []

    def prizes(self) -> list[Pile]:
        """The set of prizes that the hero stands on one of."""
        return prizes_on_offer(self._world)

    def is_jammed(self, chest: Pos) -> bool:
        return bool((fixture := self._world.fixture(chest)) and fixture.jammed)

    def is_disarmed(self, chest: Pos) -> bool:
        """Only then is a chest known to be safe, since a search can miss a trap."""
        fixture = self._world.fixture(chest)
        return bool(fixture and fixture.found and not getattr(fixture.known, "trapped", False))

    def refreshed(self, copy: Actor) -> Actor:
        """Sum the bonuses of an altered copy of the hero."""
        refresh(self._world, copy)
        return copy
