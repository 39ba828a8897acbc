"""What is fixed when a run begins, and how its hero is made."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from app.game.core.actor import Item
from app.game.core.appraisal import GearAppraiser
from app.game.core.context import CheckAttributes, RulesContext
from app.game.core.effects import CORE_HANDLERS
from app.game.core.growth import gain_xp, make_hero, playable_class, roll_attributes, xp_for_level
from app.game.core.inventory import add_to_pack, copy_wearing, wear
from app.game.core.ranks import USUAL, begin_at_rank
from app.game.core.stats import refresh
from app.game.grid.state import TURN, Creature
from app.game.grid.world import danger_depth
from generation.adventure.lazy_floors import LazyFloors
from generation.adventure.model import Adventure
from generation.adventure.story import THE_CRAWL, Story
from generation.content.crawl import CRAWL_FLOORS, FLOORS_PER_TIER
from generation.content.model import Content
from generation.errors import UsageError
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.pipeline.rng import DeterministicRNG

CHECK_ATTRIBUTES: CheckAttributes = {
    "melee": "STR",
    "force": "STR",
    "aim": "DEX",
    "dodge": "DEX",
    "locks": "DEX",
    "endure": "CON",
    "lore": "INT",
    "notice": "WIS",
    "will": "WIS",
    "charm": "CHA",
}
_POTION_LOOKS = (
    "Amber Azure Bubbling Cloudy Coppery Crimson Emerald Fizzing Golden Inky Milky Murky Oily "
    "Pearly Rosy Rusty Silver Smoky Syrupy Violet"
)
_SCROLL_LOOKS = (
    "Blotted Brittle Charred Crumpled Faded Gilded Greasy Knotted Mildewed Nibbled Sealed Sooty "
    "Stitched Torn Waxed Yellowed"
)


class Setup(Struct, frozen=True, kw_only=True):
    seed: str
    calling: str
    floors: Sequence[Floor]
    content: Content
    name: str = ""
    rolled: bool = False
    depth: int | None = None
    """Where to begin, if not on the first floor. The hero is then grown and outfitted to suit."""
    start: Pos | None = None
    luck: int = 0
    """Another number gives other dice on the same floors."""
    story: Story = THE_CRAWL
    rank: int = USUAL

    def __post_init__(self) -> None:
        playable_class(self.content, "crawl", self.calling)


def setup_for(
    adventure: Adventure, seed: str, calling: str | None = None, *, lazy: bool = False, **rest: Any
) -> Setup:
    """Make the floors of a run, or if `lazy` each as it is needed. `rest` are other fields."""
    content = adventure.sources.content
    calling = playable_class(content, "crawl", calling or next(iter(adventure.playable), None)).id
    if calling not in adventure.playable:
        allowed = ", ".join(adventure.playable)
        raise UsageError(f'{adventure.story.name} is not for the class "{calling}"; use {allowed}')
    floors = LazyFloors(adventure, seed) if lazy else adventure.floors(seed)
    return Setup(
        seed=floors[0].seed,
        calling=calling,
        floors=floors,
        content=content,
        story=adventure.story,
        **rest,
    )


def fitting_level(depth: int) -> int:
    """About the level at which a hero who explores arrives on a floor."""
    return max(1, round(0.4 + 0.8 * depth))


def first_hero(setup: Setup, floor: Floor, rng: DeterministicRNG) -> Creature:
    content, calling = setup.content, setup.content.classes[setup.calling]
    ctx = RulesContext(content, rng, CHECK_ATTRIBUTES, CORE_HANDLERS)
    attributes = roll_attributes(calling, rng) if setup.rolled else None
    at = setup.start or floor.entry
    hero = make_hero(ctx, Creature, calling, attributes, setup.name, at=at, energy=TURN)
    for kind, looks in (("potion", _POTION_LOOKS), ("scroll", _SCROLL_LOOKS)):
        unknown = [i.id for i in content.items.values() if i.kind == kind and "crawl" in i.games]
        words = rng.shuffled(looks.split())
        for n, item_id in enumerate(sorted(set(unknown) - set(calling.kit))):
            again, place = divmod(n, len(words))
            hero.disguises[item_id] = f"{'Very ' * again}{words[place]} {kind.capitalize()}"
    _leave_behind(hero, setup.story.goal.fetch)
    for item in (Item(name) for name in setup.story.kit if name != setup.story.goal.fetch):
        hero.disguises.pop(item.id, None)
        if content.items[item.id].kind == "gold":
            hero.gold += content.items[item.id].price
        elif not wear(content, hero, item):
            add_to_pack(content, hero, item)
    begin_at_rank(ctx, hero, "crawl", setup.rank)
    depth = _depth_to_suit(setup, floor)
    level = (setup.story.level or 1) + fitting_level(depth) - 1
    gain_xp(ctx, hero, xp_for_level(content, min(level, len(content.tuning.level_xp) + 1)) or 0)
    if depth > 1:
        refresh(ctx, hero)
        _wear_best_of_tier(ctx, hero, (depth - 1) // FLOORS_PER_TIER, setup.story.kit)
        _outfit(content, hero, depth, floor.tier)
    refresh(ctx, hero)
    hero.hp, hero.mana = hero.max_hp, hero.max_mana
    return hero


def _leave_behind(hero: Creature, item_id: str | None) -> None:
    """Nobody sets out with the very item that they are to fetch, and all know it on sight."""
    hero.pack = [item for item in hero.pack if item.id != item_id]
    hero.gear = {slot: item for slot, item in hero.gear.items() if item.id != item_id}
    hero.disguises.pop(item_id or "", None)


def _depth_to_suit(setup: Setup, floor: Floor) -> int:
    """The depth of the Crawl whose hero is like one who has come this far.

    An adventure's floor gets no stronger hero for being of a high tier, or a playtest would hide
    that it is too hard.
    """
    story, first = setup.story, setup.floors[0]
    if story.is_crawl or not story.id:
        return danger_depth(floor)
    return min(
        (1 if story.level else danger_depth(first)) + floor.depth - first.depth, CRAWL_FLOORS
    )


def _wear_best_of_tier(ctx: RulesContext, hero: Creature, tier: int, kept: Iterable[str]) -> None:
    """Put on what a bot would choose from a tier's table. What is `kept` stays on."""
    appraiser, worn = GearAppraiser(ctx), {item.id for item in hero.gear.values()} & set(kept)
    for item in (Item(each.id) for each in ctx.content.loot_table("crawl", tier)):
        dressed = None if ctx.content.items[item.id].artifact else copy_wearing(ctx, hero, item)
        keeps = dressed and worn <= {each.id for each in dressed.gear.values()}
        if dressed and keeps and appraiser.gain(hero, item) > 0:
            hero.gear = dressed.gear
            refresh(ctx, hero)


def _outfit(content: Content, hero: Creature, depth: int, tier: int) -> None:
    """Make up for the floors that were skipped, with enchanted gear and potions."""
    for slot in ("weapon", "armour"):
        if item := hero.gear.get(slot):
            item.plus = depth // 2
    for item_def in content.loot_table("crawl", tier):
        if any(effect.kind == "cure" for effect in item_def.effects):
            add_to_pack(content, hero, Item(item_def.id, tier))
            hero.disguises.pop(item_def.id, None)
