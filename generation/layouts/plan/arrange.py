"""Turns a flat drawing of a plan into a tight sketch of boxes and corridors."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from generation.content.spans import Size
from generation.layouts.plan.sketch import Form, Sketch, SketchLink
from generation.model.geometry import Box, Pos, line, manhattan, step
from generation.model.tiles import TileSet, grid_of
from generation.pipeline.rng import DeterministicRNG

if TYPE_CHECKING:
    from generation.layouts.plan.forces import Point

Forms = Sequence[Sequence[Form]]
"""By room, the ways in which it may lie."""

_QUICK_SPACINGS = (1.0, 1.15, 1.35)
_SLOW_SPACINGS = (1.6, 2.0, 2.6, 3.4, 4.5, 6.0)
_LARGEST_CANVAS = 512
_MARGIN = 14
_ROCK_ROUND_A_ROOM = 1.1
_ROCK_ROUND_A_VAULT = 2.5
_GRAVITY = 0.12
_ROUTING_ORDERS = 4
_SWEEPS = 3
_MOST_SWEEPS = 40
_REACH = 4


def arrange(
    forms: Forms, links: Sequence[SketchLink], frame: Size, rng: DeterministicRNG, care: int
) -> Sketch | None:
    """Aim to fit in `frame`. With `care` above 1, fall back on the slow method.

    That enlarges the drawing until every corridor has space to follow its straight line, and
    then pulls the rooms together for as long as it helps.
    """
    from generation.layouts.plan.embedding import draw_flat

    pairs = [(link.a, link.b) for link in links]
    half = frame.width / 2, frame.height / 2
    centres = draw_flat(pairs, list(map(_reach_of, forms)), half, rng, care)
    for spacing in _QUICK_SPACINGS + (_SLOW_SPACINGS if care > 1 else ()):
        spaced = [(round(x * spacing), round(y * spacing)) for x, y in centres]
        if sketch := _sketch_at(spaced, forms, links, frame, rng):
            _pull_together(sketch, forms, is_thorough=care > 1)
            return sketch
    return None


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


def _pull_together(sketch: Sketch, forms: Forms, is_thorough: bool) -> None:
    """Each room moves in turn, from the middle outwards, and those beyond it follow."""
    for sweep in range(_MOST_SWEEPS if is_thorough else 2 * _SWEEPS):
        before = sketch.bounds(), len(sketch.dug)
        order = _outwards(sketch)
        for index, room in enumerate(order):
            _settle(sketch, forms, room, set(order[index:]))
        bounds, frame = sketch.bounds(), sketch.frame
        fits = bounds.width <= frame.width and bounds.height <= frame.height
        is_stuck = bounds.area >= before[0].area and len(sketch.dug) >= before[1]
        if sweep + 1 >= _SWEEPS and (is_stuck or (fits and not is_thorough)):
            break
    for room in _outwards(sketch):
        _settle(sketch, forms, room, set())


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
