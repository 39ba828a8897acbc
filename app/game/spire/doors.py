"""What can be done in a cleared room: its doors, its secrets, and the way up."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Literal

from app.game.core.actor import Item
from app.game.core.dice import odds
from app.game.core.inventory import equip, has_room_for, item_name, take_gold
from app.game.spire.challenge import Option, percent
from app.game.spire.gear import appraiser, item_words
from generation.spire.describe import kind_of, promise
from generation.spire.model import Secret

if TYPE_CHECKING:
    from app.game.spire.climb import Climb

Standing = Literal["cleared", "visited", "seen", "unknown"]

_SEARCH_EASE = 2


def found(climb: "Climb") -> list[Secret]:
    return [climb.floor.secrets[index] for index in climb.here.found]


def exits(climb: "Climb", room: int) -> list[int]:
    """By links, and by the shortcuts that have been found."""
    rooms = climb.floor.neighbours(room)
    for secret in found(climb):
        if (
            secret.leads == "shortcut"
            and secret.to is not None
            and room in (secret.room, secret.to)
        ):
            rooms.append(secret.room + secret.to - room)
    return rooms


def standing(climb: "Climb", room: int) -> Standing:
    here = climb.here
    if room in here.visited:
        return "cleared" if room in here.cleared else "visited"
    return "seen" if any(each in here.cleared for each in exits(climb, room)) else "unknown"


def barrier(climb: "Climb", room: int) -> str | None:
    """Why the climber cannot go there.

    Were doors to stay open behind a beaten guardian, the whole floor could be cleared for free.
    """
    cleared, guardian = climb.here.cleared, climb.floor.guardian
    if room in cleared:
        return None
    if guardian.id in cleared:
        return f"It went dark when the {guardian.rank} fell."
    near = any(each in cleared for each in exits(climb, room))
    return None if near else "No cleared room has a door to it."


def knows_type(climb: "Climb", room: int) -> bool:
    if room in climb.here.visited or climb.here.revealed or room == climb.floor.guardian.id:
        return True
    return bool(climb.perks["foresight"]) and standing(climb, room) == "seen"


def options(climb: "Climb") -> list[Option]:
    return [*_ways_up(climb), *_doors(climb), *_belongings(climb), *_search(climb)]


def _ways_up(climb: "Climb") -> Iterator[Option]:
    room, depth = climb.room, climb.state.depth
    if room.rank == "guardian":
        detail = "You are made whole, but there is no way home before its Guardian."
        yield Option("up", "Go on to the next Domain", partial(climb.rise, depth + 1), "", detail)
        detail = f"End the climb, and bank {climb.hero.gold} gold and all that you carry."
        leave = partial(climb.end, "exited", "went home")
        yield Option("leave", "Go home with your loot", leave, detail=detail)
    elif room.rank:
        detail = f"Regain {climb.tuning.respite}% health and mana. There is no way back."
        yield Option("up", f"Up to floor {depth + 1}", partial(climb.rise, depth + 1), "", detail)
    for secret in found(climb):
        if secret.room == room.id and secret.leads == "skip" and secret.to:
            detail = "Skip the dangers between, and all that they would teach and pay."
            label = f"Secret stair to floor {secret.to}"
            yield Option("skip", label, partial(climb.rise, secret.to), detail=detail)


def _doors(climb: "Climb") -> Iterator[Option]:
    """Those not yet cleared first, then the highest, then from left to right."""
    here = climb.here
    rooms = [climb.floor.rooms[room] for room in exits(climb, here.room)]
    for room in sorted(rooms, key=lambda room: (room.id in here.cleared, -room.at[1], room.at[0])):
        note = kind_of(room).word if knows_type(climb, room.id) else ""
        detail = f"{(room.colour or '').title()}: {promise(climb.content, room)}".lstrip(": ")
        if room.rank:
            detail = f"The {room.rank}. Once it falls, doors not yet cleared go dark."
        if room.id in here.cleared:
            note, detail = "waits" if room.id in here.waiting else "done", ""
        go = partial(climb.go, room.id)
        if barred := barrier(climb, room.id):
            note, detail = "dark", ""
        yield Option(f"door:{room.id}", room.name, go, note, detail, barred, room=room.id)


def _belongings(climb: "Climb") -> Iterator[Option]:
    here, hero = climb.here, climb.hero
    if waiting := here.waiting.get(here.room):
        label = f"Back to the {kind_of(climb.room).title.lower()}"
        yield Option("return", label, partial(climb.engage, waiting))
    for index, item in enumerate(here.lying.get(here.room, ())):
        barred = None if has_room_for(climb.content, hero, item) else "Your pack is full."
        label = f"Take the {item_name(climb.content, hero, item)}"
        yield Option(f"take:{index}", label, partial(_pick_up, climb, index), barred=barred)
    if (best := appraiser(climb).best_upgrade(hero)) is not None:
        label = f"Wear {item_name(climb.content, hero, hero.pack[best])}"
        detail = item_words(climb, hero, hero.pack[best])
        yield Option("wear", label, partial(equip, climb, hero, best), "", detail, role="wear")


def _pick_up(climb: "Climb", index: int) -> None:
    climb.give(climb.here.lying[climb.here.room].pop(index))


def _search(climb: "Climb") -> Iterator[Option]:
    here = climb.here
    if climb.room.draught and here.room not in here.searched:
        free = climb.tuning.free_searches - here.searches
        cost = f"{free} free on this floor." if free > 0 else "It counts as a room cleared."
        detail = f"Wit may find a secret exit. {cost}"
        chance = odds(climb.hero.stat("notice"), climb.domain.dc - _SEARCH_EASE)
        label = "Search the draught"
        act = partial(_look_closely, climb)
        yield Option("search", label, act, percent(chance), detail, role="search", risky=free <= 0)


def _look_closely(climb: "Climb") -> None:
    here = climb.here
    here.searches += 1
    roll = climb.check(climb.hero, "notice", climb.domain.dc - _SEARCH_EASE)
    hidden = [n for n, secret in enumerate(climb.floor.secrets) if secret.room == here.room]
    if not roll.passed:
        climb.say("You find nothing, but you could have missed it.", "dim", roll)
    else:
        here.searched.append(here.room)
        if not hidden:
            climb.say("You are sure that nothing is hidden here.", "plain", roll)
        for index in hidden:
            here.found.append(index)
            secret = climb.floor.secrets[index]
            what = {"reward": "cache", "skip": "stair"}.get(secret.leads, "shortcut")
            climb.say(f"A panel gives way: a secret {what}!", "good", roll)
            if secret.gold:
                take_gold(climb, climb.hero, secret.gold)
            for item in secret.loot:
                climb.give(Item(item.id, plus=item.plus))
    climb.pass_time(here.searches > climb.tuning.free_searches)
