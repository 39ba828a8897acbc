"""Moving between rooms, and what can be done in a cleared one: doors, secrets and the way up."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from app.game.core.commands import Refusal
from app.game.core.dice import odds
from app.game.core.inventory import equip, item_name, take_gold
from app.game.spire.commands import Entered
from app.game.spire.gear import appraiser, item_words
from app.game.spire.loot import adapted_loot
from app.game.spire.option import SKIPPING_FLOORS, Option, percent
from app.game.spire.relics import traits_for_door
from app.game.spire.rewards import give_item, why_no_room
from app.game.spire.rooms.opening import new_challenge
from app.game.spire.world import SpireWorld
from generation.spire.describe import kind_of, promise
from generation.spire.model import Room, Secret
from generation.words import listed

RoomStatus = Literal["cleared", "visited", "seen", "unknown"]

_SEARCH_EASE = 2


def found_secrets(world: SpireWorld) -> list[Secret]:
    return [world.floor.secrets[index] for index in world.here.found]


def exits(world: SpireWorld, room: int) -> list[int]:
    """By links, and by the shortcuts that have been found."""
    rooms = world.floor.neighbours(room)
    for secret in found_secrets(world):
        if (
            secret.leads == "shortcut"
            and secret.to is not None
            and room in (secret.room, secret.to)
        ):
            rooms.append(secret.room + secret.to - room)
    return rooms


def room_status(world: SpireWorld, room: int) -> RoomStatus:
    here = world.here
    if room in here.visited:
        return "cleared" if room in here.cleared else "visited"
    return "seen" if any(each in here.cleared for each in exits(world, room)) else "unknown"


def why_barred(world: SpireWorld, room: int) -> str | None:
    """Why the climber cannot go there.

    Were doors to stay open behind a beaten guardian, the whole floor could be cleared for free.
    """
    cleared, guardian = world.here.cleared, world.floor.guardian
    if room in cleared:
        return None
    if guardian.id in cleared:
        return f"It went dark when the {guardian.rank} fell."
    near = any(each in cleared for each in exits(world, room))
    return None if near else "No cleared room has a door to it."


def knows_type(world: SpireWorld, room: int) -> bool:
    if room in world.here.visited or world.here.revealed or room == world.floor.guardian.id:
        return True
    return world.perk("foresight") > 0 and room_status(world, room) == "seen"


def go_to(world: SpireWorld, room: int) -> None:
    """Travel to a cleared room, or enter one that a cleared room has a door to."""
    here = world.here
    if world.fight:
        raise Refusal("You are in a fight. Win it, or retreat.")
    if room == here.room:
        raise Refusal("You are there already.")
    if reason := why_barred(world, room):
        raise Refusal(reason)
    ways_in = [each for each in exits(world, room) if each in here.cleared]
    here.came_from = here.room if here.room in ways_in else next(iter(ways_in), room)
    here.room, here.engaged = room, False
    world.emit(Entered(room, world.room.type))
    if room not in here.visited:
        here.visited.append(room)
    if room not in here.cleared:
        world.start(here.waiting.get(room) or new_challenge(world))


def options(world: SpireWorld) -> list[Option]:
    """Those that come and go are last, so that a door keeps its number."""
    return [
        *_ways_up(world),
        *_doors(world),
        *_secret_stairs(world),
        *_room_options(world),
        *_search(world),
    ]


def _ways_up(world: SpireWorld) -> Iterator[Option]:
    room, depth = world.room, world.state.depth
    if room.rank == "guardian":
        detail = "You are made whole, but there is no way home before its Guardian."
        yield Option(
            "up",
            "Go on to the next Domain",
            partial(world.go_up_to, depth + 1),
            "",
            detail,
            asks_first=True,
        )
        detail = f"End the climb, and bank {world.hero.gold} gold and all that you carry."
        leave = partial(world.end, "exited", "went home")
        yield Option("leave", "Go home with your loot", leave, detail=detail, asks_first=True)
    elif room.rank:
        detail = f"Regain {world.tuning.respite}% health and mana. There is no way back."
        yield Option(
            "up", f"Up to floor {depth + 1}", partial(world.go_up_to, depth + 1), "", detail
        )


def _secret_stairs(world: SpireWorld) -> Iterator[Option]:
    for secret in found_secrets(world):
        if secret.room == world.here.room and secret.leads == "skip" and secret.to:
            label = f"Secret stair to floor {secret.to}"
            yield Option("skip", label, partial(world.go_up_to, secret.to), detail=SKIPPING_FLOORS)


def door_order(room: Room) -> tuple[int, int]:
    """The highest first, and then from left to right."""
    return -room.at[1], room.at[0]


def _doors(world: SpireWorld) -> Iterator[Option]:
    """A shortcut that has been found comes last."""
    here, linked = world.here, world.floor.neighbours(world.here.room)
    rooms = [world.floor.rooms[room] for room in exits(world, here.room)]
    for room in sorted(rooms, key=lambda room: (room.id not in linked, door_order(room))):
        note = kind_of(room).word if knows_type(world, room.id) else ""
        detail = f"{(room.colour or '').title()}: {promise(world.content, room)}".lstrip(": ")
        if suited := traits_for_door(world, room.colour):
            detail += f". Suits your {listed(trait.name for trait in suited)}."
            note = f"{note} {'+' * min(3, len(suited))}".strip()
        if room.rank:
            relics = ", who holds relics" * room.holds_relics
            detail = f"The {room.rank}{relics}. Once it falls, doors not yet cleared go dark."
        if room.id in here.cleared:
            note, detail = "waits" if room.id in here.waiting else "done", ""
        go = partial(go_to, world, room.id)
        if barred := why_barred(world, room.id):
            note, detail = "dark", ""
        yield Option(f"door:{room.id}", room.name, go, note, detail, barred, room=room.id)


def _room_options(world: SpireWorld) -> Iterator[Option]:
    here, hero = world.here, world.hero
    if waiting := here.waiting.get(here.room):
        label = f"Back to the {kind_of(world.room).title.lower()}"
        yield Option("return", label, partial(world.start, waiting))
    for index, item in enumerate(here.lying.get(here.room, ())):
        barred = why_no_room(world, item)
        label = f"Take the {item_name(world.content, hero, item)}"
        yield Option(f"take:{index}", label, partial(_pick_up, world, index), barred=barred)
    if (best := appraiser(world).best_upgrade(hero)) is not None:
        label = f"Wear {item_name(world.content, hero, hero.pack[best])}"
        detail = item_words(world, hero, hero.pack[best])
        yield Option("wear", label, partial(equip, world, hero, best), "", detail, role="wear")


def _pick_up(world: SpireWorld, index: int) -> None:
    give_item(world, world.here.lying[world.here.room].pop(index))


def _search(world: SpireWorld) -> Iterator[Option]:
    here = world.here
    if world.room.draught and here.room not in here.searched:
        free = world.tuning.free_searches - here.searches
        cost = f"{free} free on this floor." if free > 0 else "It counts as a room cleared."
        detail = f"Wit may find a secret exit. {cost}"
        chance = odds(world.hero.stat("notice"), world.domain.dc - _SEARCH_EASE)
        label = "Search the draught"
        act = partial(_roll_search, world)
        yield Option("search", label, act, percent(chance), detail, role="search", risky=free <= 0)


def _roll_search(world: SpireWorld) -> None:
    here = world.here
    here.searches += 1
    roll = world.check(world.hero, "notice", world.domain.dc - _SEARCH_EASE)
    hidden = [n for n, secret in enumerate(world.floor.secrets) if secret.room == here.room]
    if not roll.passed:
        world.say("You find nothing, but you could have missed it.", "dim", roll)
    else:
        here.searched.append(here.room)
        if not hidden:
            world.say("You are sure that nothing is hidden here.", "plain", roll)
        for index in hidden:
            here.found.append(index)
            secret = world.floor.secrets[index]
            what = {"reward": "cache", "skip": "stair"}.get(secret.leads, "shortcut")
            world.say(f"A panel gives way: a secret {what}!", "good", roll)
            if secret.gold:
                take_gold(world, world.hero, secret.gold)
            for item in adapted_loot(world, secret.loot):
                give_item(world, item)
    here.time += here.searches > world.tuning.free_searches
