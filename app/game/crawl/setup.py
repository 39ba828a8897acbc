"""What is fixed when a run begins, and how its hero is made."""

from msgspec import Struct

from app.game.core.actor import Item
from app.game.core.context import CheckAttributes, RulesContext
from app.game.core.effects import CORE_HANDLERS
from app.game.core.growth import gain_xp, make_hero, playable_class, roll_attributes, xp_for_level
from app.game.core.inventory import add_to_pack
from app.game.core.stats import refresh
from app.game.grid.state import TURN, Creature
from app.game.grid.world import danger_depth
from generation.content.model import Content
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.pipeline.rng import DeterministicRNG

APTITUDES: CheckAttributes = {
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
    floors: tuple[Floor, ...]
    content: Content
    name: str = ""
    rolled: bool = False
    depth: int | None = None
    """Where to begin, if not on the first floor. The hero is then grown and outfitted to suit."""
    start: Pos | None = None
    luck: int = 0
    """Another number gives other dice on the same floors."""
    standalone: bool = False
    """Whether `floors` are a dungeon of their own, which is won by its last stairs down."""

    def __post_init__(self) -> None:
        playable_class(self.content, "crawl", self.calling)


def fitting_level(depth: int) -> int:
    """About the level at which a hero who explores arrives on a floor."""
    return max(1, round(0.4 + 0.8 * depth))


def first_hero(setup: Setup, floor: Floor, rng: DeterministicRNG) -> Creature:
    content, calling = setup.content, setup.content.classes[setup.calling]
    ref = RulesContext(content, rng, APTITUDES, CORE_HANDLERS)
    attributes = roll_attributes(calling, rng) if setup.rolled else None
    at = setup.start or floor.entry
    hero = make_hero(ref, Creature, calling, attributes, setup.name, at=at, energy=TURN)
    for kind, looks in (("potion", _POTION_LOOKS), ("scroll", _SCROLL_LOOKS)):
        unknown = [i.id for i in content.items.values() if i.kind == kind and "crawl" in i.games]
        words = rng.shuffled(looks.split())
        for n, item_id in enumerate(sorted(set(unknown) - set(calling.kit))):
            again, place = divmod(n, len(words))
            hero.disguises[item_id] = f"{'Very ' * again}{words[place]} {kind.capitalize()}"
    if danger_depth(floor) > 1:
        _scale_to_floor(ref, hero, floor)
    return hero


def _scale_to_floor(ref: RulesContext, hero: Creature, floor: Floor) -> None:
    """Make up for the floors that were skipped, with levels, enchanted gear and potions."""
    content = ref.content
    level = min(fitting_level(danger_depth(floor)), len(content.tuning.level_xp) + 1)
    gain_xp(ref, hero, xp_for_level(content, level) or 0)
    for slot in ("weapon", "armour"):
        if item := hero.gear.get(slot):
            item.plus = danger_depth(floor) // 2
    for item_def in content.loot_table("crawl", floor.tier):
        if any(effect.kind == "cure" for effect in item_def.effects):
            add_to_pack(content, hero, Item(item_def.id, floor.tier))
            hero.disguises.pop(item_def.id, None)
    refresh(ref, hero)
    hero.hp, hero.mana = hero.max_hp, hero.max_mana
