"""Builds rooms and corridors for any planar drawing, with no search and no regard for size.

A line sweeps down the drawing. Each room gets rows and columns of its own, and each link a column.
The links that the line crosses keep their order from left to right, so no two can meet.
"""

from collections.abc import Sequence
from functools import cmp_to_key

from generation.content.plan import MOST_LINKS
from generation.layouts.plan.sketch import Form, SketchLink
from generation.layouts.plan.squeeze import Diagram, turns_of
from generation.model.geometry import Box, Pos, manhattan, step

_LANE = 2
"""A corridor and its wall."""

Centres = Sequence[tuple[float, float]]


def construct(centres: Centres, forms: Sequence[Form], links: Sequence[SketchLink]) -> Diagram:
    """Every form must have a doorway for each of its links."""
    order = sorted(range(len(forms)), key=lambda room: centres[room][::-1])
    columns, arriving, leaving = _sweep(centres, order, links)
    margins = [_LANE * (len(arriving[room]) + len(leaving[room]) + 1) for room in range(len(forms))]
    x_of, x = {}, 0
    for each in columns:
        x_of[each] = x
        x += forms[each].width + 2 * margins[each] if isinstance(each, int) else _LANE
    boxes, halves, y = {}, {}, 0
    for room in order:
        form, margin = forms[room], margins[room]
        boxes[room] = Box(x_of[room] + margin, y + margin, form.width, form.height)
        y += form.height + 2 * margin
        ways = _ways_up(form, len(arriving[room]) + len(leaving[room]))
        for side, side_ways in ((arriving[room], ways), (leaving[room], ways[::-1])):
            for index, (link, way) in enumerate(zip(side, side_ways, strict=False)):
                turns = [step(boxes[room][:2], at) for at in way]
                level = boxes[room].y - _LANE * (index + 1)
                halves[link, room] = [*turns, (turns[-1][0], level), (x_of[link], level)]
    bends = {link: turns_of(halves[link, link.a] + halves[link, link.b][::-1]) for link in links}
    return Diagram(dict(enumerate(forms)), boxes, bends)


def link_openings(form: Form) -> list[Pos]:
    """Places in the walls for as many links as the room can take, the best first."""
    width, height = form.width, form.height
    across, down = range(0, width, _LANE), range(0, height, _LANE)
    if 2 * len(across) + 2 * len(range(1, height - 1, _LANE)) >= MOST_LINKS:
        down = range(1, height - 1, _LANE)  # This keeps two from sharing a corner.
    places = form.entrances or [
        *((x, y) for y in (-1, height) for x in across),
        *((x, y) for x in (-1, width) for y in down),
    ]
    apart: list[Pos] = []
    for at in places:
        if all(manhattan(at, other) > 1 for other in apart):
            apart.append(at)
    return apart


def _sweep(
    centres: Centres, order: list[int], links: Sequence[SketchLink]
) -> tuple[list[int | SketchLink], dict[int, list[SketchLink]], dict[int, list[SketchLink]]]:
    """All rooms and links from left to right, and each room's links from above and to below."""
    ends = {link: sorted(link[:2], key=order.index) for link in links}

    def side(link: SketchLink, room: int) -> int:
        """1 if the room lies to the right of the link, and -1 if not."""
        (x, y), (to_x, to_y), (at_x, at_y) = (centres[each] for each in (*ends[link], room))
        return 1 if (at_x - x) * (to_y - y) > (at_y - y) * (to_x - x) else -1

    def compare(link: SketchLink, other: SketchLink) -> int:
        """Two that leave one room."""
        return side(other, ends[link][1])

    columns: list[int | SketchLink] = []
    crossed: list[SketchLink] = []
    arriving, leaving = {}, {}
    for room in order:
        arriving[room] = [link for link in crossed if ends[link][1] == room]
        leaving[room] = [link for link in links if ends[link][0] == room]
        leaving[room].sort(key=cmp_to_key(compare))
        if arriving[room]:
            after = crossed.index(arriving[room][-1]) + 1
        else:
            after = sum(side(link, room) > 0 for link in crossed)
        column = columns.index(crossed[after - 1]) + 1 if after else 0
        columns[column:column] = room, *leaving[room]
        crossed[after - len(arriving[room]) : after] = leaving[room]
    return columns, arriving, leaving


def _ways_up(form: Form, count: int) -> list[list[Pos]]:
    """From inside each doorway, round the room to where it can go straight up. Leftmost first."""
    width, height, chosen = form.width, form.height, link_openings(form)[:count]
    below = sorted((x for x, y in chosen if y == height), reverse=True)
    left = sorted((y for x, y in chosen if x == -1), reverse=True)
    ways = []
    for index, x in enumerate(below):
        out = _LANE * (len(below) - index)
        y = height - 1 + out
        ways.append([(x, height - 1), (x, y), (-out - _LANE * len(left), y)])
    ways += [[(0, y), (-_LANE * (len(left) - index), y)] for index, y in enumerate(left)]
    ways += [[(x, 0)] for x, y in sorted(chosen) if y == -1]
    for index, y in enumerate(sorted(y for x, y in chosen if x == width), 1):
        ways.append([(width - 1, y), (width - 1 + _LANE * index, y)])
    return ways
