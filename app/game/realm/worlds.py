"""The overworld and a dungeon in play: the grid's rules, with what the Realm does differently."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.game.core.actor import Item
from app.game.core.context import CheckAttributes
from app.game.core.stats import refresh
from app.game.core.traits import traits_of
from app.game.grid.effects import GRID_HANDLERS
from app.game.grid.state import Creature, Stance, WorldState, tile_key
from app.game.grid.world import World
from generation.content.creatures import MonsterDef
from generation.content.model import Content
from generation.content.realm import DungeonTemplate
from generation.content.runes import roll_rune
from generation.content.terrain import TerrainDef
from generation.model.floor import Floor
from generation.model.geometry import Pos, within
from generation.model.things import Monster, Thing
from generation.pipeline.rng import DeterministicRNG
from generation.realm.loot import roll_boss_loot, roll_loot
from generation.realm.model import Camp, Instance, Overworld, Tile

CHECK_ATTRIBUTES: CheckAttributes = {
    "melee": "STR",
    "force": "STR",
    "aim": "DEX",
    "dodge": "DEX",
    "locks": "DEX",
    "endure": "CON",
    "will": "CON",
    "notice": "PER",
}
CAMP_SIGHT = 3
_CHASING_SIGHT = 6
_CHASE_LIMIT = 7
_GOLD_CARRIED = (2, 6)


def is_elite(content: Content, monster: Creature) -> bool:
    return bool(monster.traits and traits_of(content, monster, "elite"))


class RealmWorld(World):
    game = "realm"

    def __init__(
        self,
        content: Content,
        rng: DeterministicRNG,
        floor: Floor,
        hero: Creature,
        state: WorldState | None,
    ) -> None:
        super().__init__(content, rng, CHECK_ATTRIBUTES, GRID_HANDLERS, floor, hero, state)

    def wanderers(self) -> list[MonsterDef]:
        return []

    def dc(self, base: int) -> int:
        return base + self.floor.tier

    def strengthen(self, monster: Creature, steps: float) -> None:
        """Make a new monster as much stronger as `[realm] growth` says."""
        is_boss = self.monster_def(monster).boss
        monster.gifts |= self.content.realm.gains(monster.max_hp, steps, is_boss=is_boss)
        monster.level += round(steps)
        refresh(self, monster)
        monster.hp, monster.mana = monster.max_hp, monster.max_mana


def _terrain_of(tile: Tile, content: Content) -> TerrainDef:
    terrain_id = tile.name.lower()
    words = next((each for key, each in content.realm.terrain.items() if key == terrain_id), None)
    return TerrainDef(
        id=terrain_id,
        name=words.name if words else terrain_id.capitalize(),
        text=words.text if words else "",
        glyph=tile.value,
        walkable=tile.walkable,
        blocks_sight=tile is Tile.MOUNTAIN,
    )


class OutdoorWorld(RealmWorld):
    """The overworld. Enemies with a camp keep near it, and let a hero in town alone."""

    floor: Overworld

    def terrain_definitions(self) -> Mapping[str, TerrainDef]:
        outdoors = (_terrain_of(tile, self.content) for tile in Tile)
        return self.content.terrain | {terrain.id: terrain for terrain in outdoors}

    @property
    def in_town(self) -> bool:
        return self.terrain.at(self.hero.at).id == Tile.TOWN.name.lower()

    def camp_at(self, post: Pos) -> Camp:
        return next(camp for camp in self.floor.camps if within(camp.at, post, 1))

    def members(self, camp: Camp) -> list[Creature]:
        return [m for m in self.state.monsters if m.home and within(camp.at, m.home, 1)]

    def fill_camp(self, camp: Camp) -> None:
        """Spawn a camp's monsters, and remove whatever the hero left lying there."""
        piles = self.state.piles
        for key in [key for key, pile in piles.items() if within(pile.at, camp.at, _CHASE_LIMIT)]:
            if piles[key].left:
                del piles[key]
        taken = {monster.at for monster in self.state.monsters}
        for post in self.floor.things:
            if isinstance(post, Monster) and within(camp.at, post.at, 1) and post.at not in taken:
                monster = self.spawn(post.id, post.at)
                monster.home = post.at
                monster.gold = self.rng.between(*_GOLD_CARRIED) * camp.grade
                self.strengthen(monster, self.content.realm.camps[camp.id].level - 1)

    def send_monsters_home(self, hero_here: bool) -> None:
        """Those that have lost the hero walk home. If the hero is in a dungeon, they jump there."""
        for monster in self.state.monsters:
            if monster.stance == "wander" and monster.home and not (hero_here and monster.aware):
                if not hero_here:
                    monster.at, monster.aware = monster.home, False
                monster.goal = monster.home
                if monster.at == monster.home:
                    monster.stance, monster.goal, monster.hp = "guard", None, monster.max_hp

    def sight_range(self, creature: Creature) -> int:
        if creature.hero:
            return super().sight_range(creature)
        if self.in_town and creature.home:
            return 0
        if not within(creature.at, creature.home or creature.at, _CHASE_LIMIT):
            return 1
        return _CHASING_SIGHT if creature.aware else CAMP_SIGHT

    def drops(self, monster: Creature) -> list[Item]:
        if monster.home is None:
            return []
        camp = self.content.realm.camps[self.camp_at(monster.home).id]
        return [Item(self.rng.choice(camp.materials))]


class Progress(NamedTuple):
    cleared: int
    rooms: int
    enemies: int


class DungeonWorld(RealmWorld):
    """A dungeon in play, whose monsters and loot follow its template."""

    floor: Instance
    prizes: dict[str, list[str]]
    """The state's record of what each boss has given, which this adds to."""

    @property
    def template(self) -> DungeonTemplate:
        return self.content.realm.templates[self.floor.template]

    def _place_things(self, things: Sequence[Thing]) -> None:
        super()._place_things(things)
        if self.template.puzzle.ordered:
            for turn, at in enumerate(self.floor.lever_order()):
                self.state.fixtures[tile_key(at)].turn = turn

    def spawn(self, kind: str, at: Pos, stance: Stance = "guard") -> Creature:
        monster = super().spawn(kind, at, stance)
        monster.home = at
        steps = self.content.realm.growth_steps(self.floor.difficulty, self.monster_def(monster))
        self.strengthen(monster, steps)
        return monster

    def drops(self, monster: Creature) -> list[Item]:
        monster_def, template, tier = self.monster_def(monster), self.template, self.floor.tier
        if monster_def.boss:
            given = self.prizes.get(template.id, [])
            loot = roll_boss_loot(self.content, template, tier, self.rng, given)
            self.prizes[template.id] = [loot[0]] if loot[0] in given else [*given, loot[0]]
            return list(map(Item, loot))
        if is_elite(self.content, monster):
            item = self.content.items[roll_loot(self.content, template, tier + 1, self.rng)]
            return [
                Item(item.id, rune=roll_rune(self.content.runes, "realm", item, self.rng, False))
            ]
        if self.rng.chance(monster_def.drops / 100):
            return [Item(roll_loot(self.content, template, tier, self.rng))]
        return []

    @property
    def boss(self) -> Creature | None:
        """None once it is dead."""
        kind = self.template.boss
        return next((m for m in self.state.monsters if m.kind == kind and not m.summoned), None)

    @property
    def elites(self) -> int:
        return sum(is_elite(self.content, monster) for monster in self.state.monsters)

    @property
    def prize_waits(self) -> bool:
        """Whether the boss's loot lies where it fell."""
        prizes = self.template.boss_loot
        piles = (pile for pile in self.state.piles.values() if not pile.left)
        return any(item.id in prizes for pile in piles for item in pile.items)

    def progress(self) -> Progress:
        """A room is cleared once most of it has been seen, and all that began there is dead."""
        grid, state = self.grid, self.state
        homes = grid.tiles(monster.home for monster in state.monsters if monster.home)
        rooms = (grid.tiles(r.tiles) if r.tiles else grid.box(r.box) for r in self.floor.rooms)
        floors = [tiles & self.terrain.passable for tiles in rooms]
        cleared = sum(
            2 * len(tiles & self.seen) > len(tiles) and not tiles.overlaps(homes)
            for tiles in floors
        )
        return Progress(cleared, len(floors), len(state.monsters))
