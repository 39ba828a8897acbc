"""Adapts a room's loot to the climber: gear that would be no gain is exchanged for other loot."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.inventory import SLOTS, displaced_by
from app.game.spire.gear import appraiser
from app.game.spire.world import SpireWorld
from generation.content.runes import roll_rune
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.spire.model import Ranked, tier_of

_LEAST_GAIN = 0.03
_RUNE_CHANCES = (0.25, 0.7)
"""For a plain piece, and for an enchanted one."""


def room_loot(world: SpireWorld) -> list[Item]:
    return adapted_loot(world, world.room.loot)


def adapted_loot(world: SpireWorld, loot: tuple[Ranked, ...]) -> list[Item]:
    """An artifact that the climber or the House has had before is left out.

    It rolls none of play's dice, so what a room shows is what it pays.
    """
    setup, items = world.setup, list[Item]()
    known = {*world.state.artifacts, *(item.id for item in (*setup.kit, *setup.house.store))}
    for index, listed in enumerate(loot):
        item, definition = Item(listed.id, plus=listed.plus), world.content.items[listed.id]
        if definition.rarity == "epic":
            items += [item] * (item.id not in known)
        elif definition.kind in SLOTS:
            place = world.state.depth, world.here.room, index
            rng = DeterministicRNG(setup.seed, Domain.PLAY, "loot", *place)
            taken = {each.id for each in items} | {each.id for each in loot if each is not listed}
            items += [each for each in [_exchanged(world, item, taken, rng)] if each]
        else:
            items.append(item)
    return items


def _exchanged(
    world: SpireWorld, item: Item, taken: set[str], rng: DeterministicRNG
) -> Item | None:
    """The first that is new and better. Failing that, another rune to choose, or else a supply."""
    hero, table = world.hero, world.content.loot_table("spire", tier_of(world.state.depth))
    others = rng.shuffled(each for each in table if each.id not in {item.id, *taken})
    ids = [item.id, *(each.id for each in others if each.kind in SLOTS)]
    held = {(each.id, each.rune) for each in (*hero.gear.values(), *hero.pack)}
    held |= {(id, "") for id, _ in held}
    pieces = [
        each for each in _pieces(world, ids, item.plus, rng) if (each.id, each.rune) not in held
    ]
    wanted = (piece for piece in pieces if _is_worth_offering(world, piece))
    supplies = (Item(e.id) for e in others if e.kind not in SLOTS and e.id != world.tuning.staple)
    return next(wanted, None) or next(supplies, None)


def _pieces(world: SpireWorld, ids: list[str], plus: int, rng: DeterministicRNG) -> Iterator[Item]:
    """Each as it is dealt, and then each again with a rune and no less enchanted than one worn."""
    hero, runed = world.hero, []
    worn_runes = {each.rune for each in hero.gear.values()}
    runes = {id: rune for id, rune in world.content.runes.items() if id not in worn_runes}
    for id in ids:
        rune = roll_rune(runes, "spire", world.content.items[id], rng, curse=False)
        piece = Item(id, plus=plus, rune=rune)
        yield piece if rng.chance(_RUNE_CHANCES[plus > 0]) else Item(id, plus=plus)
        least = max((each.plus for each in hero.gear.values() if each.id == id), default=0)
        runed.append(replace(piece, plus=max(plus, least)))
    yield from runed


def _is_worth_offering(world: SpireWorld, piece: Item) -> bool:
    """Runes are a matter of taste, so one in place of another is offered only as a choice."""
    hero = world.hero
    slots = displaced_by(world.content, hero, world.content.items[piece.id])
    worn = hero.gear[slots[0]] if slots else None
    if worn and (worn.id, worn.plus) == (piece.id, piece.plus):
        return bool(piece.rune) and (not worn.rune or world.room.gives_a_choice)
    return appraiser(world).gain(hero, piece) > _LEAST_GAIN
