"""The frames of the timeline's animation: the floor at each step, with that step highlighted."""

from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from math import dist
from typing import NamedTuple

from app.ui.map.cell import Cell, Cells
from app.ui.map.colour import RGB, WHITE, hex_of, mix
from app.ui.map.highlight import ALARM, GOLD, hue, on_grid, outline, wash
from app.ui.tabs.seeds.inspected_floor import InspectedFloor
from generation.model.geometry import Box, Pos, manhattan
from generation.pipeline.trace import Step

_PENDING = "Recording the steps…"
_RING_RADIUS = 4
_EDGE = 0.22
"""The share of a growing shape, behind its front, that is drawn brighter."""
_GREY: RGB = (128, 128, 144)


class StageSpan(NamedTuple):
    """The steps of one stage, or those of a failed attempt."""

    name: str
    steps: range
    undone: bool


class TraceFrames:
    """Position `end`, one past the last step, is the finished floor with no highlight."""

    def __init__(self, inspected: InspectedFloor, *, pending: bool = False) -> None:
        """If `pending`, one step stands in for the trace, and only `end` may be drawn."""
        self.inspected, self.pending = inspected, pending
        stand_in = Step(stage="steps", attempt=1, text=_PENDING, frame=inspected.floor)
        self.steps = [stand_in] if pending else inspected.steps
        self.end = len(self.steps)
        self._paper, self._look = inspected.view.paper, inspected.view.look
        self._plain_frame = lru_cache(maxsize=4)(self._draw)
        self._order = lru_cache(maxsize=2)(self._order_of_change)

    @cached_property
    def spans(self) -> list[StageSpan]:
        spans, first = [], 0
        for stage, run in groupby(self.steps, lambda step: "" if step.undone else step.stage):
            last = first + len(list(run))
            spans.append(StageSpan(stage or "failed", range(first, last), not stage))
            first = last
        return spans

    def span_at(self, position: int) -> StageSpan | None:
        return next((each for each in self.spans if position in each.steps), None)

    def colour_of(self, position: int) -> RGB:
        step, stages = self.steps[position], self.inspected.generator.stages
        colour = hue(stages.index(step.stage)) if step.stage in stages else GOLD
        return ALARM if step.undone else colour

    def text_colour(self, position: int) -> str:
        """A step's colour, adjusted to be read as text."""
        return self._look.ink(hex_of(self.colour_of(position)))

    def seconds(self, position: int) -> float:
        """How long a step plays. Shapes take time to grow, and a failure takes time to read."""
        step = self.steps[position]
        if step.failed:
            return 2
        seconds = 0.3 if len(self.inspected.touched(position)) == 1 else 0.55
        return seconds / 2 if step.undone else seconds

    def focus(self, position: int) -> Pos | None:
        """The position to scroll to during a step."""
        tiles = self.inspected.touched(position) if position < self.end else ()
        return _centre(tiles) if tiles else None

    def frame(self, position: int, progress: float = 1) -> Cells:
        """The floor when a step is this far done."""
        cells = [list(row) for row in self._plain_frame(position)]
        if position == self.end:
            return cells
        lit = on_grid(cells, self.inspected.touched(position))
        colour, sign = self.colour_of(position), "" if self._look.colour else "*"
        if self.steps[position].failed:
            wash(cells, _everywhere(cells), ALARM, round(0.3 - 0.15 * progress, 2))
            wash(cells, lit, ALARM, 0.5, "×")
        elif len(lit) == 1:
            self._ring(cells, lit[0], colour, progress, sign)
        else:
            vast = 2 * len(lit) > len(cells) * len(cells[0])
            wash(cells, lit, _GREY if vast else colour, 0.2 if vast else 0.45, "" if vast else sign)
            if progress < 1:
                self._grow(cells, position, colour, progress)
        return cells

    def _ring(self, cells: Cells, at: Pos, colour: RGB, progress: float, sign: str) -> None:
        """Highlight a single tile with a ring that shrinks towards it."""
        radius = 1.2 + (_RING_RADIUS - 1) * (1 - progress) ** 2
        near = Box(*at, 1, 1).grown(_RING_RADIUS + 1).tiles()
        wash(cells, (t for t in near if abs(dist(t, at) - radius) < 0.55), colour, 0.3, sign)
        wash(cells, [at], colour, 0.85)

    def _grow(self, cells: Cells, position: int, colour: RGB, progress: float) -> None:
        """Tiles that the animation has not reached stay as they were, and its front is bright."""
        before, front = self._plain_frame(position - 1), progress * (1 + _EDGE)
        lit, spark = set(self.inspected.touched(position)), mix(colour, WHITE, 0.6)
        for (x, y), when in self._order(position).items():
            if when > front:
                cells[y][x] = before[y][x]
            elif when > front - _EDGE and (x, y) in lit:
                wash(cells, [(x, y)], spark, 0.75 if len(lit) < 200 else 0.2)

    def _order_of_change(self, position: int) -> dict[Pos, float]:
        """From 0 to 1: along a line of tiles, or else outwards from their middle."""
        before, after = self._plain_frame(position - 1), self._plain_frame(position)
        lit = on_grid(after, self.inspected.touched(position))
        changed = [
            (x, y)
            for y, (old, new) in enumerate(zip(before, after, strict=False))
            if old != new
            for x in range(min(len(old), len(new)))
            if old[x] != new[x]
        ] + on_grid(before, lit)
        if lit and all(manhattan(*pair) == 1 for pair in pairwise(lit)):
            along = range(len(lit))
            return {t: min(along, key=lambda n: dist(lit[n], t)) / len(lit) for t in changed}
        centre = _centre(lit or changed or [(0, 0)])
        furthest = max((dist(centre, at) for at in changed), default=0) or 1
        return {at: dist(centre, at) / furthest for at in changed}

    def _draw(self, position: int) -> Cells:
        if position == self.end:
            return self.inspected.cells()
        position = max(position, 0)
        cells = self.inspected.view.draw(self.steps[position].frame, self.inspected.floor)
        for box in self._boxes(position):
            outline(cells, box, self._hues[box.x, box.y], self._paper)
        if self._look.colour and not self._look.ascii:
            blank = Cell("  ", self._paper, self._paper)
            graph_paper = Cell("· ", mix(self._paper, _GREY, 0.22), self._paper)
            cells = [[graph_paper if cell == blank else cell for cell in row] for row in cells]
        return cells

    def _boxes(self, position: int) -> tuple[Box, ...]:
        """Outlines last until their stage is over."""
        now = self.steps[position]
        for step in reversed(self.steps[: position + 1]):
            if (step.stage, step.attempt) != (now.stage, now.attempt):
                break
            if step.boxes:
                return tuple(step.boxes)
        return ()

    @cached_property
    def _hues(self) -> dict[Pos, RGB]:
        """By corner, so that one half of a box that is cut keeps its colour."""
        corners = dict.fromkeys((box.x, box.y) for step in self.steps for box in step.boxes)
        return {corner: hue(index) for index, corner in enumerate(corners)}


def _everywhere(cells: Cells) -> list[Pos]:
    return list(Box(0, 0, len(cells[0]), len(cells)).tiles())


def _centre(tiles: list[Pos] | tuple[Pos, ...]) -> Pos:
    xs, ys = zip(*tiles, strict=True)
    return (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2
