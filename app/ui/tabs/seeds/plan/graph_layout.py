"""Where a plan's rooms and links are drawn. It depends on the links alone, not on any seed."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise, product
from typing import NamedTuple

from generation.model.geometry import Box, Pos, manhattan, neighbours

ROOM_WIDTH, ROOM_HEIGHT = 5, 2
_PITCH = 7, 4
"""In tiles, from one room's corner to the next."""
_TURN, _CROSSING, _SHARING = 1, 6, 40
"""What each costs a link, in steps."""
_PASSES = 4

Pair = tuple[str, str]


class GraphLayout(NamedTuple):
    width: int
    height: int
    rooms: dict[str, Box]
    links: dict[Pair, list[Pos]]
    """From a tile of the first room to a tile of the second."""


@lru_cache(maxsize=8)
def lay_out(rooms: tuple[str, ...], links: tuple[Pair, ...]) -> GraphLayout:
    """The first room is at the top."""
    slots = _place(rooms, links)
    left = min((x for x, _ in slots.values()), default=0)
    boxes = {
        name: Box(1 + (x - left) * _PITCH[0], 1 + y * _PITCH[1], ROOM_WIDTH, ROOM_HEIGHT)
        for name, (x, y) in slots.items()
    }
    width = max((box.x for box in boxes.values()), default=0) + ROOM_WIDTH + 1
    height = max((box.y for box in boxes.values()), default=0) + ROOM_HEIGHT + 1
    free = set(Box(0, 0, width, height).tiles())
    free -= {at for box in boxes.values() for at in box.tiles()}
    steps: set[tuple[Pos, Pos]] = set()
    paths = {}
    for a, b in sorted(links, key=lambda link: manhattan(slots[link[0]], slots[link[1]])):
        path = paths[a, b] = _route(boxes[a], boxes[b], free, steps)
        steps |= {*pairwise(path), *pairwise(reversed(path))}
    return GraphLayout(width, height, boxes, paths)


def _place(rooms: tuple[str, ...], links: tuple[Pair, ...]) -> dict[str, Pos]:
    """Each room takes the free slot nearest its neighbours; then swaps shorten the links."""
    joined: dict[str, list[str]] = {name: [] for name in rooms}
    for a, b in links:
        joined[a].append(b)
        joined[b].append(a)
    slots: dict[str, Pos] = {}

    def length(name: str, at: Pos) -> int:
        return sum(manhattan(at, slots[other]) ** 2 for other in joined[name] if other in slots)

    def near(names: list[str], reach: int) -> set[Pos]:
        shifts = list(product(range(-reach, reach + 1), repeat=2))
        centres = [slots[name] for name in names if name in slots]
        return {(x + dx, y + dy) for x, y in centres for dx, dy in shifts if y + dy >= 0}

    while waiting := [name for name in rooms if name not in slots]:
        name = next((n for n in waiting if any(o in slots for o in joined[n])), waiting[0])
        free = near(list(slots), 1) - set(slots.values()) or {(0, 0)}
        slots[name] = min(free, key=lambda at: (length(name, at), abs(at[0]), -at[1], -at[0]))
    for name in rooms[1:] * _PASSES:
        for at in sorted(near(joined[name], 1) - {slots[rooms[0]]}):
            before = dict(slots)
            moved = [name, *(other for other in slots if slots[other] == at and other != name)]
            old = sum(length(each, slots[each]) for each in moved)
            slots.update(zip(moved, (at, slots[name]), strict=False))
            if sum(length(each, slots[each]) for each in moved) >= old:
                slots.update(before)
    return slots


def _route(start: Box, end: Box, free: set[Pos], taken: set[tuple[Pos, Pos]]) -> list[Pos]:
    """By A*, keeping off the steps that other links have `taken` wherever it can."""
    crossed, goal = {at for at, _ in taken}, (end.x + ROOM_WIDTH // 2, end.y)

    def guess(at: Pos) -> int:
        return max(manhattan(at, goal) - ROOM_WIDTH // 2 - 1, 0)

    middle = start.x + ROOM_WIDTH // 2
    queue = [(guess(at), 0, abs(at[0] - middle), [at]) for at in start.tiles()]
    queue.sort()
    seen: set[Pos] = set()
    while True:
        _, cost, off_centre, path = heappop(queue)
        if end.holds(here := path[-1]) and len(path) > 2:
            return path
        if here in seen:
            continue
        seen.add(here)
        for at in neighbours(here):
            if at in free or (end.holds(at) and len(path) > 1):
                turns = len(path) > 1 and path[-2][0] != at[0] and path[-2][1] != at[1]
                toll = _SHARING if (here, at) in taken else _CROSSING * (at in crossed)
                total = cost + 1 + toll + turns * (_SHARING if here in crossed else _TURN)
                heappush(queue, (total + guess(at), total, off_centre, [*path, at]))
