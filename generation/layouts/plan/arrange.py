"""Turns a planar drawing of a plan into a tight sketch of boxes and corridors."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from generation.content.spans import Size
from generation.layouts.plan.construct import construct
from generation.layouts.plan.sketch import Form, Sketch, SketchLink
from generation.layouts.plan.squeeze import Diagram, squeezed
from generation.model.geometry import Box, Pos, line, manhattan, step
from generation.model.tiles import TileSet, grid_of
from generation.pipeline.rng import DeterministicRNG

if TYPE_CHECKING:
    from generation.layouts.plan.forces import Point

Forms = Sequence[Sequence[Form]]
"""By room, the ways in which it may lie."""

_SPACINGS = (1.0, 1.15, 1.35)
_FIRST_SPACING = 2
_SQUEEZES, _SQUEEZES_BEFORE_SETTLING = 12, 4
_SQUEEZE, _SPREAD, _LOPSIDED = 0.9, 1.04, 1.15
_LINK_PULL = 0.12
_LARGEST_CANVAS = 512
_MARGIN = 14
_ROCK_ROUND_A_ROOM = 1.1
_ROCK_ROUND_A_VAULT = 2.5
_GRAVITY = 0.12
_ROUTING_ORDERS = 4
_SWEEPS = 3
_REACH = 4


def arrange_quickly(
    forms: Forms, links: Sequence[SketchLink], frame: Size, rng: DeterministicRNG
) -> Sketch | None:
    """Put the rooms where the drawing has them. It fails where that is too crowded."""
    centres = _draw(forms, links, frame, rng)
    for spacing in _SPACINGS:
        spaced = [(round(x * spacing), round(y * spacing)) for x, y in centres]
        if sketch := _sketch_at(spaced, forms, links, frame, rng):
            _pull_together(sketch, forms)
            return sketch
    return None


def arrange_surely(
    forms: Forms, links: Sequence[SketchLink], frame: Size, rng: DeterministicRNG
) -> Sketch:
    """Construct a sketch of whatever size, and squeeze it towards `frame`. It cannot fail."""
    centres = _draw(forms, links, frame, rng)
    best_turned = [
        min(rng.shuffled(each), key=lambda f: max(f.width / frame.width, f.height / frame.height))
        for each in forms
    ]
    diagram = construct(centres, best_turned, links)
    for axis in (0, 1, 0, 1):
        aims = {room: _FIRST_SPACING * at[axis] for room, at in enumerate(centres)}
        diagram = _squeezed_along(axis, diagram, aims, _FIRST_SPACING * frame[axis])
    for done in range(_SQUEEZES):
        sketch = diagram.sketch(frame, _GRAVITY)
        for link in rng.shuffled(links):
            sketch.shorten(link)
        if done >= _SQUEEZES_BEFORE_SETTLING and done % 2:
            _sweep(sketch, forms)
        diagram = Diagram.of(sketch)
        for _ in range(2):
            diagram = _squeezed_towards(frame, diagram)
    sketch = diagram.sketch(frame, _GRAVITY)
    _pull_together(sketch, forms)
    for link in links:
        sketch.shorten(link)
    return sketch


def _draw(
    forms: Forms, links: Sequence[SketchLink], frame: Size, rng: DeterministicRNG
) -> list["Point"]:
    from generation.layouts.plan.embedding import draw_planar

    pairs, half = [(link.a, link.b) for link in links], (frame.width / 2, frame.height / 2)
    return draw_planar(pairs, list(map(_reach_of, forms)), half, rng)


def _squeezed_towards(frame: Size, diagram: Diagram) -> Diagram:
    """Along the side that is furthest over. If the other has space, it spreads to make way."""
    sides = diagram.bounds()[2:]
    (least, other), (most, axis) = sorted((sides[axis] / frame[axis], axis) for axis in (0, 1))
    if most > _LOPSIDED * least:
        aims = _aims(diagram, other, _SPREAD)
        diagram = _squeezed_along(other, diagram, aims, _SPREAD * sides[other])
    width = max(frame[axis] - 2, _SQUEEZE * sides[axis])
    return _squeezed_along(axis, diagram, _aims(diagram, axis, _SQUEEZE), width)


def _aims(diagram: Diagram, axis: int, scale: float) -> dict[int, float]:
    """Each room also heads for those that it is linked to."""
    now = {room: box[axis] + box[2 + axis] / 2 for room, box in diagram.boxes.items()}
    aims = dict(now)
    for a, b, _ in diagram.bends:
        pull = _LINK_PULL * (now[b] - now[a])
        aims[a], aims[b] = aims[a] + pull, aims[b] - pull
    return {room: scale * aim for room, aim in aims.items()}


def _squeezed_along(axis: int, diagram: Diagram, aims: dict[int, float], width: float) -> Diagram:
    if axis == 0:
        return squeezed(diagram, aims, int(width))
    return squeezed(diagram.transposed(), aims, int(width)).transposed()


def _reach_of(forms: Sequence[Form]) -> "Point":
    width, height, _, entrances = forms[0]
    if entrances:
        return ((width + height) / 4 + _ROCK_ROUND_A_VAULT,) * 2
    return width / 2 + _ROCK_ROUND_A_ROOM, height / 2 + _ROCK_ROUND_A_ROOM


def _sketch_at(
    centres: list[Pos],
    forms: Forms,
    links: Sequence[SketchLink],
    frame: Size,
    rng: DeterministicRNG,
) -> Sketch | None:
    """Put each room as near its centre as it can go, and dig every link."""
    halves = (
        max(abs(at[axis]) + max(each[0][:2]) // 2 for at, each in zip(centres, forms, strict=True))
        for axis in (0, 1)
    )
    width, height = (32 * ceil((half + _MARGIN) / 16) for half in halves)
    if max(width, height) > _LARGEST_CANVAS:
        return None
    grid, middle = grid_of(width, height), (width // 2, height // 2)
    corner = middle[0] - frame.width // 2, middle[1] - frame.height // 2
    sketch = Sketch(grid, Box(*corner, *frame), _GRAVITY)
    centres = [step(middle, at) for at in centres]
    lanes = {link: grid.tiles(line(centres[link.a], centres[link.b])) for link in links}
    for link in links:
        sketch.add_link(link)
    for room in sorted(range(len(forms)), key=lambda room: manhattan(centres[room], middle)):
        targets = [centres[link.a + link.b - room] for link in sketch.links_of[room]]
        form = min(rng.shuffled(forms[room]), key=lambda f: _mismatch(f, centres[room], targets))
        others = grid.union(lane for link, lane in lanes.items() if room not in link[:2])
        if not _place_near(sketch, room, form, centres[room], others):
            return None
    return sketch if _route_all(sketch, forms, lanes) else None


def _mismatch(form: Form, centre: Pos, targets: list[Pos]) -> int:
    """How far a vault's entrances are from the rooms that it must reach, with one for each."""
    corner = centre[0] - form.width // 2, centre[1] - form.height // 2
    entrances, total = [step(corner, at) for at in form.entrances], 0
    for target in targets[: len(entrances)]:
        distance, nearest = min((manhattan(at, target), at) for at in entrances)
        entrances.remove(nearest)
        total += distance
    return total


def _place_near(sketch: Sketch, room: int, form: Form, centre: Pos, lanes: TileSet) -> bool:
    corners = sketch.corners_for(form, avoiding=lanes)
    wanted = sketch.grid.tile((centre[0] - form.width // 2, centre[1] - form.height // 2))
    for wave in wanted.waves(sketch.grid.everything):
        if wave.overlaps(corners):
            sketch.place(room, form, (wave & corners)[0])
            return True
    return False


def _route_all(sketch: Sketch, forms: Forms, lanes: dict[SketchLink, TileSet]) -> bool:
    """The shortest first, keeping off the lanes of the rest. One that is shut out goes earlier."""
    order = sorted(lanes, key=lambda link: len(lanes[link]))
    for _ in range(_ROUTING_ORDERS):
        shut_out = []
        for index, link in enumerate(order):
            kept = sketch.grid.union(lanes[later] for later in order[index + 1 :])
            most = 2 * len(lanes[link]) + _MARGIN
            if not (
                sketch.route(link, (kept - sketch.floors).grown(), len(lanes[link]))
                or sketch.route(link, kept, most)
                or sketch.route(link, None, 2 * most)
            ):
                shut_out.append(link)
        if all(link in sketch.paths or _make_way(sketch, forms, link) for link in shut_out):
            return True
        order = shut_out + [link for link in order if link not in shut_out]
        for link in order:
            sketch.fill_in(link)
    return False


def _make_way(sketch: Sketch, forms: Forms, link: SketchLink) -> bool:
    return any(
        sketch.settle(room, forms[room], sketch.near(room, _REACH), tries=8) for room in link[:2]
    )


def _pull_together(sketch: Sketch, forms: Forms) -> None:
    for sweep in range(2 * _SWEEPS):
        before = sketch.bounds(), len(sketch.dug)
        _sweep(sketch, forms)
        bounds, frame = sketch.bounds(), sketch.frame
        fits = bounds.width <= frame.width and bounds.height <= frame.height
        is_stuck = bounds.area >= before[0].area and len(sketch.dug) >= before[1]
        if sweep + 1 >= _SWEEPS and (is_stuck or fits):
            break
    for room in _outwards(sketch):
        _settle(sketch, forms, room, set())


def _sweep(sketch: Sketch, forms: Forms) -> None:
    """Each room moves in turn, from the middle outwards, and those beyond it follow."""
    order = _outwards(sketch)
    for index, room in enumerate(order):
        _settle(sketch, forms, room, set(order[index:]))


def _outwards(sketch: Sketch) -> list[int]:
    middle = sketch.frame.centre
    return sorted(sketch.rooms, key=lambda n: (manhattan(sketch.rooms[n].box.centre, middle), n))


def _settle(sketch: Sketch, forms: Forms, room: int, followers: set[int]) -> None:
    """A dead end may also jump to any side of the room that it hangs on."""
    window, links = sketch.near(room, _REACH), sketch.links_of[room]
    if len(links) == 1:
        x, y, width, height = sketch.rooms[links[0].a + links[0].b - room].box
        _, _, across, down = sketch.rooms[room].box
        window |= sketch.grid.box(
            Box(x - across, y - down, width + across, height + down).grown(links[0].liked + 1)
        )
    sketch.settle(room, forms[room], window, tries=4, followers=followers)
