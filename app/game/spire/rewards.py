"""What a room pays: items, gold, relics, experience and Knowledge."""

from app.game.core import inventory
from app.game.core.actor import Item
from app.game.core.growth import gain_xp
from app.game.spire.challenges import Offer, RelicOffer
from app.game.spire.loot import room_loot
from app.game.spire.lore import find_pages
from app.game.spire.mana import count_encounter
from app.game.spire.relics import draw_relics, favoured_colours
from app.game.spire.world import SpireWorld
from generation.content.spire import CHALLENGE_HUES
from generation.spire.model import TOP_FLOOR, tier_of

GEMS_FOR_A_RELIC = 2
"""The gems that win a relic of their door's colour, once in each Domain."""
_XP_SHARES = {None: 1, "warden": 2, "guardian": 5}
_RELICS_OFFERED = 3


def gems_win_relic(world: SpireWorld) -> bool:
    return (
        world.room.colour in CHALLENGE_HUES
        and world.floor.domain not in world.state.gem_relic_domains
    )


def why_no_room(world: SpireWorld, item: Item) -> str | None:
    hero, limit = world.hero, world.tuning.staple_limit
    held = sum(each.count for each in hero.pack if each.id == item.id)
    if item.id == world.tuning.staple and 0 < limit <= held:
        return f"Your belt holds only {limit}."
    return None if inventory.has_room_for(world.content, hero, item) else "Your pack is full."


def give_item(world: SpireWorld, item: Item) -> None:
    """Gear for an empty slot is put on. What the pack has no room for is left lying."""
    hero, definition = world.hero, world.content.items[item.id]
    if definition.rarity == "epic" and item.id not in world.state.artifacts:
        world.state.artifacts.append(item.id)
    worn = inventory.displaced_by(world.content, hero, definition)
    if reason := why_no_room(world, item):
        world.say(f"{reason} You leave the {definition.name} here.", "warning")
    if reason or not inventory.take(world, hero, item):
        world.here.lying.setdefault(world.here.room, []).append(item)
    elif inventory.slot_for(definition, hero) and not worn:
        inventory.equip(world, hero, len(hero.pack) - 1)


def gain_knowledge(world: SpireWorld, knowledge: int) -> None:
    world.state.knowledge += knowledge
    world.say(f"Your House gains {knowledge} Knowledge.", "good")


def win_room(
    world: SpireWorld, *, gold: bool = True, loot: bool = True, xp: bool = True, gems: int = 0
) -> None:
    """End a challenge, and pay what was earned. Relics come before a choice of loot."""
    hero, state, room = world.hero, world.state, world.room
    if not hero.alive:
        return
    items = room_loot(world) if loot else []
    world.finish_room()
    count_encounter(world, hero)
    if coins := room.gold * gold + gems * world.domain.purse:
        inventory.take_gold(world, hero, coins)
    if room.rank == "guardian":
        state.guardians += 1
        gain_knowledge(world, tier_of(state.depth))
    if room.rank and not room.feature:  # A common monster with a title knows nothing.
        find_pages(world, 1)
    if room.rank and state.depth == TOP_FLOOR:
        world.end("won", None)
    playing = state.outcome == "alive"
    is_choice = loot and playing and room.gives_a_choice
    for item in () if is_choice else items:
        give_item(world, item)
    if playing and (relics := _relics_won(world, gems)):
        world.start(RelicOffer(relics=relics, loot_follows=is_choice))
    elif is_choice:
        world.start(Offer(items=items))
    gain_xp(world, hero, xp * world.domain.xp * _XP_SHARES[room.rank])


def _relics_won(world: SpireWorld, gems: int) -> list[str]:
    state, room = world.state, world.room
    if room.holds_relics:
        colours, state.recent_colours = favoured_colours(world)[:2], []
        return draw_relics(world, colours, _RELICS_OFFERED)
    if gems >= GEMS_FOR_A_RELIC and room.colour and gems_win_relic(world):
        state.gem_relic_domains.append(world.floor.domain)
        return draw_relics(world, [room.colour], _RELICS_OFFERED - 1)
    return []
