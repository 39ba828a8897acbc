"""Which door the bot takes. It knows every door's colour, as a player does, and no more."""

from collections.abc import Callable
from heapq import heappop, heappush

from app.game.spire.climb import Climb
from app.game.spire.doors import exits
from app.game.spire.relics import traits_for_door
from generation.content.spire import CHALLENGE_HUES, Hue
from generation.spire.model import Room

_DOOR_COST: dict[Hue, float] = {
    "red": 1.3, "orange": 1.2, "yellow": 1.1, "green": 1.0, "blue": 0.9, "indigo": 0.9,
    "violet": 0.9, "copper": 0.5, "silver": 0.2, "gold": 0.1, "white": 0.2,
}  # fmt: skip
_SUITED = 0.7
"""What each talent or relic that suits a door does to its cost."""
_DETOUR_ROOMS = {"copper": 1, "silver": 3, "gold": 5}
"""How many rooms beyond the free ones the bot will clear to reach a door of this colour."""


def next_room(climb: Climb) -> int:
    here, floor = climb.world.here, climb.world.floor
    guardian = floor.guardian.id
    suited = {hue: len(traits_for_door(climb.world, hue)) for hue in CHALLENGE_HUES}
    costs = {hue: cost * _SUITED ** suited.get(hue, 0) for hue, cost in _DOOR_COST.items()}
    ways = cheapest_ways(climb, lambda room: costs[room.colour] if room.colour else 1)
    spare = climb.world.free_rooms - here.time - (len(ways[guardian]) - 1)
    if len(ways[guardian]) > 1:
        doorstep = [way for way in ways.values() if len(way) == 1]
        tempting = [
            way
            for way in doorstep
            if spare + _detour_allowed(climb, way[0]) > 0 < _detour_allowed(climb, way[0])
        ]
        return (tempting or [ways[guardian]])[0][0]
    # At the guardian's door, any rooms to spare are free to spend.
    detours = []
    for room, way in ways.items():
        allowed = _detour_allowed(climb, room)
        if room != guardian and (climb.hero.health > 0.75 or (allowed and len(way) == 1)):
            detours.append((spare + allowed - len(way) + 0.5 * bool(allowed), way[0]))
    appeal, room = max(detours, default=(-1, guardian))
    return room if appeal >= 0 else guardian


def _detour_allowed(climb: Climb, room: int) -> int:
    colour = climb.world.floor.rooms[room].colour or ""
    return 2 * (climb.hero.health < 0.7) if colour == "white" else _DETOUR_ROOMS.get(colour, 0)


def cheapest_ways(climb: Climb, cost_of: Callable[[Room], float]) -> dict[int, list[int]]:
    """To each uncleared room, the uncleared rooms on the cheapest way there."""
    cleared, rooms = climb.world.here.cleared, climb.world.floor.rooms
    queue: list[tuple[float, int, list[int]]] = [(0, room, []) for room in sorted(cleared)]
    ways: dict[int, list[int]] = {}
    while queue:
        cost, room, way = heappop(queue)
        if room not in ways:
            ways[room] = way
            for onward in () if rooms[room].rank else exits(climb.world, room):
                if onward not in ways and onward not in cleared:
                    more = cost_of(rooms[onward])
                    heappush(queue, (cost + more, onward, [*way, onward]))
    return {room: way for room, way in ways.items() if way}
