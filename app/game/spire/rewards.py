"""What a room pays: items, gold, experience and Knowledge."""

from app.game.core import inventory
from app.game.core.actor import Item
from app.game.core.growth import gain_xp
from app.game.spire.challenges import Offer
from app.game.spire.mana import count_encounter
from app.game.spire.world import SpireWorld
from generation.spire.model import TOP_FLOOR, tier_of

_XP_SHARES = {None: 1, "warden": 2, "guardian": 5}


def room_loot(world: SpireWorld) -> list[Item]:
    """An artifact that the climber or the House has had before is left out."""
    setup = world.setup
    known = {*world.state.artifacts, *(item.id for item in (*setup.kit, *setup.house.store))}
    return [
        Item(item.id, plus=item.plus)
        for item in world.room.loot
        if item.id not in known or world.content.items[item.id].rarity != "epic"
    ]


def give_item(world: SpireWorld, item: Item) -> None:
    """Gear for an empty slot is put on. What the pack has no room for is left lying."""
    hero, definition = world.hero, world.content.items[item.id]
    if definition.rarity == "epic" and item.id not in world.state.artifacts:
        world.state.artifacts.append(item.id)
    worn = inventory.displaced_by(world.content, hero, definition)
    if not inventory.take(world, hero, item):
        world.here.lying.setdefault(world.here.room, []).append(item)
    elif inventory.slot_for(definition, hero) and not worn:
        inventory.equip(world, hero, len(hero.pack) - 1)


def gain_knowledge(world: SpireWorld, knowledge: int) -> None:
    world.state.knowledge += knowledge
    world.say(f"Your House gains {knowledge} Knowledge.", "good")


def win_room(world: SpireWorld, *, gold: bool = True, loot: bool = True, xp: bool = True) -> None:
    """End a challenge, and pay what was earned. A vault and a Guardian offer a choice of loot."""
    hero, state, room = world.hero, world.state, world.room
    if not hero.alive:
        return
    world.finish_room()
    count_encounter(world, hero)
    if gold and room.gold:
        inventory.take_gold(world, hero, room.gold)
    if room.rank == "guardian":
        state.guardians += 1
        gain_knowledge(world, tier_of(state.depth))
    if room.rank and state.depth == TOP_FLOOR:
        world.end("won", None)
    if loot and state.outcome == "alive" and (room.type == "treasure" or room.rank == "guardian"):
        world.start(Offer(items=room_loot(world)))
    elif loot:
        for item in room_loot(world):
            give_item(world, item)
    gain_xp(world, hero, xp * world.domain.xp * _XP_SHARES[room.rank])
