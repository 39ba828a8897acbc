"""What is fixed when a climb begins, and the climber that it begins with."""

from msgspec import Struct, field
from msgspec.structs import replace

from app.game.core.actor import Actor, Item
from app.game.core.context import CheckAttributes, RulesContext
from app.game.core.growth import gain_xp, make_hero, playable_class
from app.game.core.inventory import add_to_pack, equip
from app.game.core.ranks import begin_at_rank
from app.game.core.stats import refresh
from app.game.core.traits import add_trait
from app.game.spire.gear import appraiser
from app.game.spire.house import House
from generation.content.fields import Attribute
from generation.content.model import Content
from generation.spire.model import SpireFloor, rank_of, tier_of

CHECK_ATTRIBUTES: CheckAttributes = {
    "melee": "VIG",
    "force": "VIG",
    "endure": "VIG",
    "aim": "SPD",
    "dodge": "SPD",
    "locks": "SPD",
    "notice": "WIT",
    "lore": "WIT",
    "will": "WIT",
    "charm": "WIT",
}
ATTRIBUTE_NAMES: dict[Attribute, str] = {"VIG": "Vigor", "SPD": "Speed", "WIT": "Wit"}
_ROOMS_A_FLOOR = 6


class Climber(Actor, kw_only=True, omit_defaults=True, eq=False):
    scars: int = 0
    """How much scarring has lowered the maximum mana."""
    lifted: int = 0
    """The encounters left for which a font suspends the scars."""


class Setup(Struct, frozen=True, kw_only=True):
    seed: str
    calling: str
    floors: tuple[SpireFloor, ...]
    content: Content
    house: House = field(default_factory=House)
    kit: tuple[Item, ...] = ()
    """What was taken from the House's store."""
    id: str = ""
    """The House knows a climb by it. One with none is practice, and is never banked."""
    depth: int = 1
    """Begun higher than floor 1, the climber is grown and outfitted to suit."""
    heir: str = ""
    """Their name. Left out, it is the calling's own."""
    traits: tuple[str, ...] = ()
    """What they are born with, and in practice the relics of the floors that were skipped."""
    rank: int = 0

    def __post_init__(self) -> None:
        playable_class(self.content, "spire", self.calling)

    def issued(self) -> list[str]:
        """What every heir is given for nothing, and so is not loot."""
        extras = (item for each in self.house.owned(self.content) for item in each.kit)
        return [*self.content.classes[self.calling].kit, *extras]


def make_climber(ctx: RulesContext, setup: Setup) -> Climber:
    content = setup.content
    hero = make_hero(ctx, Climber, content.classes[setup.calling], name=setup.heir)
    for improvement in setup.house.owned(content):
        for stat, amount in improvement.bonuses.items():
            hero.gifts[stat] = hero.gifts.get(stat, 0) + amount
        for item_id in improvement.kit:
            add_to_pack(content, hero, Item(item_id))
        if improvement.spell and improvement.spell not in hero.skills:
            hero.skills.append(improvement.spell)
    for item in setup.kit:
        add_to_pack(content, hero, replace(item, count=1))
    refresh(ctx, hero)
    if setup.depth > 1:
        _grow_to_depth(ctx, hero, setup.depth)
    for trait in setup.traits:
        add_trait(ctx, hero, trait)
    begin_at_rank(ctx, hero, "spire", setup.rank)
    while (index := appraiser(ctx).best_upgrade(hero)) is not None:
        equip(ctx, hero, index)
    hero.hp, hero.mana = hero.max_hp, hero.max_mana
    ctx.take_events()
    return hero


def _grow_to_depth(ctx: RulesContext, hero: Climber, depth: int) -> None:
    """Give a practice climber the experience and gear of the floors that were skipped."""
    content = ctx.content
    domains = content.spire.domains
    gain_xp(ctx, hero, sum(domains[rank_of(n)].xp * _ROOMS_A_FLOOR for n in range(1, depth)))
    for definition in content.loot_table("spire", tier_of(depth - 1)):
        if appraiser(ctx).gain(hero, item := Item(definition.id, plus=1)) > 0:
            add_to_pack(content, hero, item)
            equip(ctx, hero, len(hero.pack) - 1)
    add_to_pack(content, hero, Item(content.spire.climb.staple, tier_of(depth)))
