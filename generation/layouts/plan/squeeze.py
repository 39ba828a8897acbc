"""Slides rooms and corridors along one axis, in such a way that nothing passes anything else."""

from collections.abc import Iterable, Mapping
from itertools import combinations, pairwise
from typing import NamedTuple

from generation.layouts.plan.sketch import Form, Sketch, SketchLink
from generation.model.geometry import DIRECTIONS, Box, Pos, line, step
from generation.model.tiles import grid_of

_WALL_BETWEEN = 2
_MARGIN = 8

_Rule = tuple[int, int, int]
"""Two parts by number, and the least that the second's x must exceed the first's by."""


class Diagram(NamedTuple):
    """A sketch with no tiles, so that its size costs nothing."""

    forms: Mapping[int, Form]
    boxes: dict[int, Box]
    bends: dict[SketchLink, list[Pos]]
    """Each corridor's turns, between a tile just inside each of its rooms."""

    @classmethod
    def of(cls, sketch: Sketch) -> "Diagram":
        boxes, bends = {room: placed.box for room, placed in sketch.rooms.items()}, {}
        for link, path in sketch.paths.items():
            first, last = _inside(boxes[link.a], path[0]), _inside(boxes[link.b], path[-1])
            bends[link] = turns_of([first, *path, last])
        return cls({room: placed.form for room, placed in sketch.rooms.items()}, boxes, bends)

    def bounds(self) -> Box:
        corners = [at for bends in self.bends.values() for at in bends]
        for x, y, width, height in self.boxes.values():
            corners += (x, y), (x + width - 1, y + height - 1)
        return Box.around(corners)

    def transposed(self) -> "Diagram":
        """With x and y swapped, to be squeezed and swapped back. The forms stay as they are."""
        boxes = {room: Box(y, x, down, across) for room, (x, y, across, down) in self.boxes.items()}
        bends = {link: [(y, x) for x, y in turns] for link, turns in self.bends.items()}
        return Diagram(self.forms, boxes, bends)

    def sketch(self, frame: Pos, gravity: float) -> Sketch:
        """In the middle of a new grid, and of a frame of this size."""
        bounds = self.bounds()
        grid = grid_of(*((side + 2 * _MARGIN) // 16 * 16 + 16 for side in bounds[2:]))
        dx = (grid.width - bounds.width) // 2 - bounds.x
        dy = (grid.height - bounds.height) // 2 - bounds.y
        corner = (grid.width - frame[0]) // 2, (grid.height - frame[1]) // 2
        sketch = Sketch(grid, Box(*corner, *frame), gravity)
        for room, box in self.boxes.items():
            sketch.place(room, self.forms[room], (box.x + dx, box.y + dy))
        for link, turns in self.bends.items():
            tiles = dict.fromkeys(at for ends in pairwise(turns) for at in line(*ends))
            sketch.add_link(link)
            sketch.dig(link, tuple((x + dx, y + dy) for x, y in tiles)[1:-1])
        return sketch


def squeezed(diagram: Diagram, aims: Mapping[int, float], width: int) -> Diagram:
    """Move each room's centre towards the x in `aims`, within `width` or the least that will do.

    The parts that move are the rooms and the corridors' upright stretches. Level stretches
    grow and shrink to follow them.
    """
    number = {room: index for index, room in enumerate(diagram.boxes)}
    parts = list(diagram.boxes.values())
    wanted = [aims[room] - box.width / 2 for room, box in diagram.boxes.items()]
    rules: list[_Rule] = []
    carriers: dict[SketchLink, list[int]] = {}  # By turn, the part that it moves with.
    unordered: set[tuple[int, int]] = set()
    for link, turns in diagram.bends.items():
        carriers[link] = carrier = [number[link.a]] * (len(turns) - 1) + [number[link.b]]
        for index, (start, end) in enumerate(pairwise(turns)):
            if start[0] == end[0]:
                carrier[index] = carrier[index + 1] = len(parts)
                parts.append(Box.around([start, end]))
                along = (index + 0.5) / (len(turns) - 1)
                wanted.append(aims[link.a] * (1 - along) + aims[link.b] * along)
                if index >= 2 and _is_jog(turns[index - 2][1], start[1], end[1]):
                    unordered.add((len(parts) - 2, len(parts) - 1))
        for room, part in ((link.a, carrier[0]), (link.b, carrier[-1])):
            if part != number[room]:
                rules += _held_in(parts, number[room], part, bool(diagram.forms[room].entrances))
    rules += _kept_apart(parts, unordered)
    xs = _solve(parts, rules, wanted, width)
    moves = [x - part.x for x, part in zip(xs, parts, strict=True)]
    boxes = {room: box._replace(x=xs[number[room]]) for room, box in diagram.boxes.items()}
    bends = {
        link: turns_of((x + moves[n], y) for (x, y), n in zip(turns, carriers[link], strict=True))
        for link, turns in diagram.bends.items()
    }
    return Diagram(diagram.forms, boxes, bends)


def _is_jog(before: int, level: int, after: int) -> bool:
    """Whether a corridor steps sideways and goes on as before, so that the step may be any size."""
    return min(before, after) + _WALL_BETWEEN <= level <= max(before, after) - _WALL_BETWEEN


def _held_in(parts: list[Box], room: int, stretch: int, is_vault: bool) -> list[_Rule]:
    """A doorway may slide along a plain room's wall, but not into a corner."""
    least = most = parts[stretch].x - parts[room].x
    if not is_vault:
        least, most = min(least, 1), max(most, parts[room].width - 2)
    return [(room, stretch, least), (stretch, room, -most)]


def _kept_apart(parts: list[Box], unordered: set[tuple[int, int]]) -> list[_Rule]:
    """Parts that would meet if they slid keep their order, and the wall between them."""
    rules = []
    for (a, (x, y, width, height)), (b, (to_x, to_y, to_width, to_height)) in combinations(
        enumerate(parts), 2
    ):
        if y <= to_y + to_height and to_y <= y + height and (a, b) not in unordered:
            if x + width <= to_x:
                rules.append((a, b, min(to_x - x, width + 1)))
            elif to_x + to_width <= x:
                rules.append((b, a, min(x - to_x, to_width + 1)))
    return rules


def _solve(parts: list[Box], rules: list[_Rule], wanted: list[float], width: int) -> list[int]:
    """The mean of two solutions is one, and so is a solution that is clamped between two others."""
    rules = sorted(rules, key=lambda rule: parts[rule[0]].x)
    mirrored = [(b, a, least) for a, b, least in reversed(rules)]

    def pushed_left(xs: Iterable[int]) -> list[int]:
        return [-x for x in _pushed_right([-x for x in xs], mirrored)]

    leftmost = _pushed_right([0] * len(parts), rules)
    width = max(width, *(x + part.width for x, part in zip(leftmost, parts, strict=True)))
    rightmost = pushed_left(width - part.width for part in parts)
    shift = (width - max(wanted) - min(wanted)) / 2
    near = [round(x + shift) for x in wanted]
    solutions = zip(leftmost, _pushed_right(near, rules), pushed_left(near), rightmost, strict=True)
    return [min(max((right + left) // 2, least), most) for least, right, left, most in solutions]


def _pushed_right(xs: list[int], rules: list[_Rule]) -> list[int]:
    """Each as far right as the rules need. It ends, as the parts' present places meet them all."""
    xs, has_moved = list(xs), True
    while has_moved:
        has_moved = False
        for a, b, least in rules:
            if xs[b] < xs[a] + least:
                xs[b], has_moved = xs[a] + least, True
    return xs


def turns_of(points: Iterable[Pos]) -> list[Pos]:
    """The ends of a line, and the points at which it turns."""
    turns: list[Pos] = []
    for at in points:
        if len(turns) >= 2 and any(turns[-2][n] == turns[-1][n] == at[n] for n in (0, 1)):
            turns.pop()
        if not turns or turns[-1] != at:
            turns.append(at)
    return turns


def _inside(room: Box, opening: Pos) -> Pos:
    return next(at for way in DIRECTIONS if room.holds(at := step(opening, way)))
