"""Where a floor's rooms and lines go on a grid of cells. Pure geometry, at any scale.

The entrance is at the bottom and each layer is a row of rooms. Between two layers runs a channel,
and between two lanes a gutter. A slanting link has the channel of its gutter to itself, since the
generator never crosses two, and a secret shortcut climbs a gutter.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from generation.model.geometry import Box, Pos
from generation.spire.model import LANES, Room, SpireFloor

_JOINTS = {
    frozenset(arms): glyph
    for arms, glyph in (
        ("ns", "│"),
        ("ew", "─"),
        ("se", "╭"),
        ("sw", "╮"),
        ("ne", "╰"),
        ("nw", "╯"),
    )
}
_COMPASS = {(0, -1): "n", (0, 1): "s", (1, 0): "e", (-1, 0): "w"}


class Scale(NamedTuple):
    """In cells. A room is at least 3 wide, and a gutter too."""

    room_width: int = 5
    room_height: int = 1
    gutter: int = 4
    channel: int = 2

    def size(self, layers: int) -> tuple[int, int]:
        return (
            LANES * (self.room_width + self.gutter) - self.gutter,
            layers * (self.room_height + self.channel) - self.channel,
        )


class Line(NamedTuple):
    rooms: tuple[int, int]
    """The lower one first."""
    cells: tuple[Pos, ...]
    """Every cell in order. The first and the last are on the edges of the two rooms."""
    secret: bool = False

    def strokes(self) -> Iterator[tuple[Pos, str, int]]:
        """Each cell between the rooms, its box-drawing glyph, and the room whose half it is."""
        cells = self.cells
        for n in range(1, len(cells) - 1):
            (x, y), ends = cells[n], (cells[n - 1], cells[n + 1])
            arms = frozenset(_COMPASS[to_x - x, to_y - y] for to_x, to_y in ends)
            yield cells[n], _JOINTS[arms], self.rooms[2 * n >= len(cells) - 1]


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    boxes: dict[int, Box]
    lines: tuple[Line, ...]
    """The links, and then any secret shortcut, which alone may cross another line."""

    def room_at(self, at: Pos) -> int | None:
        x, y = at
        for room, (left, top, width, height) in self.boxes.items():
            if left <= x < left + width and top <= y < top + height:
                return room
        return None


def layers_of(floor: SpireFloor) -> int:
    return 1 + max(room.at[1] for room in floor.rooms)


def lay_out(floor: SpireFloor, scale: Scale | None = None, layers: int | None = None) -> Chart:
    """Give `layers` to keep the frames of a trace still while the main path grows."""
    scale, layers = scale or Scale(), max(layers or 0, layers_of(floor))
    across, up = scale.room_width + scale.gutter, scale.room_height + scale.channel
    boxes = {
        room.id: Box(room.at[0] * across, (layers - 1 - room.at[1]) * up, *scale[:2])
        for room in floor.rooms
    }
    lines = []
    for link in floor.links:
        low, high = sorted((floor.rooms[end] for end in link), key=lambda room: room.at[::-1])
        lines.append(Line((low.id, high.id), _through(_corners(low, high, boxes, scale))))
    for secret in floor.secrets:
        if secret.leads == "shortcut" and secret.to is not None:
            ends = secret.room, secret.to
            if (gutter := gutter_between(floor, *ends)) is not None:
                x = gutter * across + scale.room_width + scale.gutter // 2
                first, last = (_side(boxes[end], x) for end in ends)
                lines.append(Line(ends, _through([first, (x, first[1]), (x, last[1]), last]), True))
    return Chart(*scale.size(layers), boxes, tuple(lines))


def gutter_between(floor: SpireFloor, a: int, b: int) -> int | None:
    """A gutter that both rooms stand on, with no link leaving either of them straight into it."""
    places = [(floor.rooms[one].at, floor.rooms[other].at) for one, other in floor.links]
    bridged = {(min(p[0], q[0]), p[1]) for p, q in places if p[1] == q[1]}
    ends = floor.rooms[a].at, floor.rooms[b].at
    for gutter in range(LANES - 1):
        if all(lane - gutter in (0, 1) and (gutter, layer) not in bridged for lane, layer in ends):
            return gutter
    return None


def _corners(low: Room, high: Room, boxes: dict[int, Box], scale: Scale) -> list[Pos]:
    below, above = boxes[low.id], boxes[high.id]
    low_x, high_x = below.x + below.width // 2, above.x + above.width // 2
    if low.at[1] == high.at[1]:
        return [_side(below, high_x), _side(above, low_x)]
    top, bottom = below.y, above.y + above.height - 1
    lanes = high.at[0] - low.at[0]
    if abs(lanes) > 1:
        # Only the two ends reach so far, and each has a layer to itself to do it in.
        if low.type == "entrance":
            start = _side(below, high_x)
            return [start, (high_x, start[1]), (high_x, bottom)]
        end = _side(above, low_x)
        return [(low_x, top), (low_x, end[1]), end]
    port = lanes * max(1, scale.room_width // 3)
    start_x, end_x, y = low_x + port, high_x - port, top - (scale.channel + 1) // 2
    return [(start_x, top), (start_x, y), (end_x, y), (end_x, bottom)]


def _side(box: Box, towards: int) -> Pos:
    return box.x + (box.width - 1 if towards > box.x else 0), box.y + box.height // 2


def _through(corners: list[Pos]) -> tuple[Pos, ...]:
    cells = corners[:1]
    for (x, y), (to_x, to_y) in pairwise(corners):
        while (x, y) != (to_x, to_y):
            x, y = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
            cells.append((x, y))
    return tuple(cells)
