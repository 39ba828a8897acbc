"""The stages of an age: its last dungeon opens, it ends, and an heir begins the next."""

from contextlib import suppress

from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.context import RulesContext
from app.game.core.effects import CORE_HANDLERS
from app.game.core.growth import make_hero
from app.game.core.inventory import add_to_pack, wear
from app.game.core.stats import refresh
from app.game.core.traits import add_trait
from app.game.grid.state import TURN, Creature, WorldState
from app.game.realm.events import AgeBegan
from app.game.realm.state import Age, AgeOutcome, AIMemory, Dungeon, Orders, Setup, State
from app.game.realm.threat import rules_of
from app.game.realm.worlds import CHECK_ATTRIBUTES, OutdoorWorld
from generation.content.model import Content
from generation.content.realm import TIERS
from generation.errors import GenerationError
from generation.model.geometry import Pos, manhattan
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.seed import LONGEST, Seed, parse_seed
from generation.realm.model import Entrance, Overworld, Tile
from generation.realm.stages import make_overworld

MOST_RULES = 3
_LAST_WALK = 16
"""About how far from town the last dungeon opens."""
_CLEARANCE = 6
_HEIRLOOM_KINDS = ("amulet", "ring")


def seed_of_age(seed: str, number: int) -> Seed:
    """A later age has a seed of its own, with which `generate` and `inspect` show its land."""
    first, suffix = parse_seed(seed), f" age {number}"
    return first if number == 1 else Seed(first.base[: LONGEST - len(suffix)] + suffix)


def _new_hero(
    content: Content, rng: DeterministicRNG, calling: str, at: Pos, name: str = ""
) -> Creature:
    rules = RulesContext(content, rng, CHECK_ATTRIBUTES, CORE_HANDLERS)
    return make_hero(rules, Creature, content.classes[calling], name=name, at=at, energy=TURN)


def first_state(setup: Setup, content: Content, rng: DeterministicRNG) -> State:
    land = setup.overworld
    return State(
        hero=_new_hero(content, rng, setup.calling, land.town),
        dungeons=[Dungeon() for _ in land.entrances],
        camps_refill_at=[None] * len(land.camps),
    )


def tiers_beaten(land: Overworld, state: State) -> set[int]:
    pairs = zip(land.entrances, state.dungeons, strict=True)
    return {entrance.tier for entrance, dungeon in pairs if dungeon.clears}


def last_entrance(content: Content, land: Overworld) -> Entrance | None:
    """None until it has opened."""
    furthest = land.entrances[-1]
    return furthest if content.realm.templates[furthest.template].last else None


def outcome_due(content: Content, land: Overworld, state: State) -> AgeOutcome | None:
    """An age never ends while the hero is in a dungeon, even if the town's health is 0."""
    if state.inside is not None:
        return None
    if last_entrance(content, land) and state.dungeons[-1].clears:
        return "won"
    return None if state.age.town_health else "fell"


def open_last_dungeon(world: OutdoorWorld, state: State) -> Entrance | None:
    """Once every tier is beaten, give the state a land with one more portal, and return that."""
    content, land = world.content, world.floor
    if last_entrance(content, land) or tiers_beaten(land, state) < set(TIERS):
        return None
    if not (templates := [t for _, t in sorted(content.realm.templates.items()) if t.last]):
        return None
    distance, (x, y) = _last_site(world)
    template = world.rng.choice(templates)
    entrance = Entrance(len(land.entrances) + 1, (x, y), template.id, distance, TIERS[-1])
    rows = list(land.rows)
    rows[y] = rows[y][:x] + Tile.DUNGEON_ENTRANCE + rows[y][x + 1 :]
    state.land = replace(land, rows=tuple(rows), entrances=(*land.entrances, entrance))
    state.dungeons.append(Dungeon())
    return entrance


def _last_site(world: OutdoorWorld) -> tuple[int, Pos]:
    """A tile that the hero knows the way to, clear of other places, with its walk from town."""
    land = world.floor
    places = [land.town, *(each.at for each in land.entrances), *(each.at for each in land.camps)]
    waves = world.grid.tile(land.town).waves(world.terrain.safe)
    known = world.grid.tile(land.town).flood(world.terrain.safe & world.seen)
    sites = [(steps, at) for steps, wave in enumerate(waves) for at in wave if at not in places]

    def unfitness(site: tuple[int, Pos]) -> tuple[bool, int, int]:
        crowding = _CLEARANCE - min(manhattan(site[1], place) for place in places)
        return site[1] not in known, max(0, crowding), abs(site[0] - _LAST_WALK)

    return min(world.rng.shuffled(sites), key=unfitness)


def begin_next_age(setup: Setup, world: OutdoorWorld, state: State) -> AgeBegan:
    """Change the state in place. `world` is the overworld of the age that has ended."""
    content, rng, old = world.content, world.rng, state.age
    seed, land = seed_of_age(setup.seed, old.number + 1), setup.overworld
    with suppress(GenerationError):  # The first land must then serve again.
        land = make_overworld(seed, content, land.library)
    heirloom = heirloom_of(content, state.hero)
    traits = [each.id for each in content.trait_pool("realm", "heir") if each.id != old.trait]
    names = [name for name in content.realm.ages.heirs if name != state.hero.name]
    state.age = age = Age(
        number=old.number + 1,
        rules=_next_rules(content, old, rng),
        trait=rng.choice(traits) if traits else None,
        heirloom=heirloom.id if heirloom else None,
        earlier_totals=replace(state.tally),
    )
    name = rng.choice(names) if names else ""
    state.hero = hero = _new_hero(content, rng, setup.calling, land.town, name)
    if heirloom and not wear(content, hero, heirloom):
        add_to_pack(content, hero, heirloom)
    for trait in filter(None, (age.trait, *(rule.hero for rule in rules_of(content, age)))):
        add_trait(world, hero, trait)
    refresh(world, hero)
    hero.hp = hero.max_hp
    state.land, state.overworld, state.ai = land, WorldState(), AIMemory()
    state.dungeons = [Dungeon() for _ in land.entrances]
    state.camps_refill_at = [None] * len(land.camps)
    state.orders = Orders(state.orders.stance)
    return AgeBegan(
        state.tick, age.number, str(seed), hero.name, age.trait, age.heirloom, tuple(age.rules)
    )


def heirloom_of(content: Content, hero: Creature) -> Item | None:
    """The dearest ring or amulet that the hero has, or failing that the dearest thing worn."""
    owned = (*hero.gear.values(), *hero.pack)
    trinkets = [item for item in owned if content.items[item.id].kind in _HEIRLOOM_KINDS]
    best = max(
        trinkets or hero.gear.values(), key=lambda i: content.items[i.id].price, default=None
    )
    return Item(best.id, plus=best.plus, rune=best.rune) if best else None


def _next_rules(content: Content, old: Age, rng: DeterministicRNG) -> list[str]:
    """A win adds a rule to those in force. A loss puts the new one in place of the oldest."""
    fresh = [rule for rule in sorted(content.realm.ages.rules) if rule not in old.rules]
    if not fresh:
        return list(old.rules)
    kept = old.rules if old.outcome == "won" else old.rules[1:]
    return [*kept, rng.choice(fresh)][-MOST_RULES:]
