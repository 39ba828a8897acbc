"""Draws a planar graph with straight links that do not cross, and rooms about a room apart.

The graph is split into blocks: the clusters of loops, and the single links between them. The
largest block is drawn first, from a planar embedding. Each other one is drawn tiny beside the room
that joins it on, and the forces then enlarge it and the face that it lies in.
"""

from collections.abc import Sequence
from math import cos, sin, sqrt, tau
from typing import NamedTuple

import networkx as nx
import numpy as np

from generation.layouts.plan.forces import Drawing, Point
from generation.pipeline.rng import DeterministicRNG

Link = tuple[int, int]

_EMBEDDINGS_TRIED = 3
_LONGEST_STEP = 3.0
_SPREAD = 0.03


def _on_circle(turns: float) -> Point:
    """Rounded, since the last digits of a sine differ between machines."""
    return round(cos(tau * turns), 6), round(sin(tau * turns), 6)


_DIRECTIONS = [_on_circle(n / 32) for n in range(32)]


class _Block(NamedTuple):
    rooms: list[int]
    links: list[Link]


def draw_planar(
    links: Sequence[Link], reaches: Sequence[Point], frame: Point, rng: DeterministicRNG
) -> list[Point]:
    """The centre of each room, about `(0, 0)`."""
    drawer = _BlockDrawer(links, reaches, rng)
    drawing = drawer.drawing
    while drawer.attach_next_blocks():
        drawing.relax(drawer.steps_needed, _LONGEST_STEP, _SPREAD)
    drawer.centre_and_turn(is_wide=frame[0] >= frame[1])
    drawing.relax(25, _LONGEST_STEP, _SPREAD / 3, (1.3 * frame[0], 1.3 * frame[1]))
    drawing.relax(60, _LONGEST_STEP * 0.7, 0, frame)
    return [drawing.centres[drawer.place_of[room]] for room in range(len(reaches))]


class _BlockDrawer:
    """A drawing that holds some of the graph's blocks."""

    def __init__(
        self, links: Sequence[Link], reaches: Sequence[Point], rng: DeterministicRNG
    ) -> None:
        self.graph: nx.Graph[int] = nx.Graph(sorted(links))
        self.reaches, self.rng = reaches, rng
        self.pitch = sum(round(x + y) for x, y in reaches) / len(reaches)
        """The usual distance between the centres of linked rooms."""
        self.drawing, self.place_of = Drawing(), dict[int, int]()
        self.steps_needed = 0
        self.waiting = sorted(
            _Block(sorted({room for link in edges for room in link}), _in_order(edges))
            for edges in nx.biconnected_component_edges(self.graph)
        )

    def attach_next_blocks(self) -> bool:
        """Add each block that touches the drawing. Return whether there were any."""
        if not self.place_of:
            self._draw_first_block()
            return True
        next_blocks = [
            (room, block)
            for block in self.rng.shuffled(self.waiting)
            for room in block.rooms
            if room in self.place_of
        ]
        for room, block in next_blocks:
            self._attach(room, block)
        self.steps_needed = max((6 + 2 * len(block.links) for _, block in next_blocks), default=0)
        return bool(next_blocks)

    def centre_and_turn(self, is_wide: bool) -> None:
        """Lay the drawing's longer side along the frame's."""
        xs, ys = zip(*self.drawing.centres, strict=True)
        if (max(xs) - min(xs) >= max(ys) - min(ys)) != is_wide:
            xs, ys = ys, xs
        x, y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        self.drawing.centres = [(at_x - x, at_y - y) for at_x, at_y in zip(xs, ys, strict=True)]

    def _draw_first_block(self) -> None:
        """The largest, or in a tree the link that parts it most evenly."""
        block = max(
            self.rng.shuffled(self.waiting),
            key=lambda block: (len(block.rooms), min(self._branch_sizes(block).values())),
        )
        radius = self.pitch * 0.7 * sqrt(len(block.rooms))
        points, turn = self._draw_block(block, None), self.rng.choice(_DIRECTIONS)
        self._add(block, {room: _turned(at, turn, radius) for room, at in points.items()})
        self.steps_needed = 2 * len(block.links)

    def _attach(self, room: int, block: _Block) -> None:
        """Squeeze the block into a wedge, which points where there is most space."""
        drawing, place = self.drawing, self.place_of[room]
        x, y = drawing.centres[place]
        taken = [
            _unit(drawing.centres[a + b - place][0] - x, drawing.centres[a + b - place][1] - y)
            for a, b in drawing.links
            if place in (a, b)
        ]
        openness = [min(1 - dx * ux - dy * uy for ux, uy in taken) for dx, dy in _DIRECTIONS]
        rooms_to_come = sum(self._branch_sizes(block).values()) - self._branch_sizes(block)[room]
        wanted = self.pitch * (1 + 2 * sqrt(rooms_to_come))
        scores = [
            sqrt(min(max(angle, 0), 1)) * min(run, wanted) * (1 + 0.3 * self.rng.random())
            for angle, run in zip(openness, drawing.free_runs(place, _DIRECTIONS), strict=True)
        ]
        best = scores.index(max(scores))
        # The first room of the block's outer face is at (1, 0), and the rest lie left of it.
        points = {n: (1 - at[0], at[1]) for n, at in self._draw_block(block, room).items()}
        del points[room]
        steepest = max(abs(across) / along for along, across in points.values())
        squeeze = 0.5 * sqrt(min(openness[best], 1)) / max(steepest, 1)
        scale = min(0.3 * drawing.clearance(place), 0.4 * self.pitch)
        for each, (along, across) in points.items():
            dx, dy = _turned((along, across * squeeze), _DIRECTIONS[best], scale)
            points[each] = x + dx, y + dy
        self._add(block, points)

    def _add(self, block: _Block, points: dict[int, Point]) -> None:
        self.waiting.remove(block)
        for room, point in points.items():
            self.place_of[room] = len(self.place_of)
            self.drawing.centres.append(point)
            self.drawing.reaches.append(self.reaches[room])
        self.drawing.links += [(self.place_of[a], self.place_of[b]) for a, b in block.links]

    def _branch_sizes(self, block: _Block) -> dict[int, int]:
        """For each of the block's rooms, how many rooms branch off it, itself included."""
        counts = {}
        for room in block.rooms:
            seen, found = set(block.rooms), [room]
            for each in found:
                fresh = [other for other in self.graph[each] if other not in seen]
                seen.update(fresh)
                found += fresh
            counts[room] = len(found)
        return counts

    def _draw_block(self, block: _Block, first: int | None) -> dict[int, Point]:
        """Within the unit circle. The outer face holds `first`, and as much else as it can."""
        if len(block.rooms) == 2:
            ends = sorted(block.rooms, key=lambda room: room != first)
            return {ends[0]: (1, 0), ends[1]: (-1, 0)}
        branch_sizes, choices = self._branch_sizes(block), []
        for _ in range(_EMBEDDINGS_TRIED if len(block.links) > len(block.rooms) else 1):
            faces = _faces(self.rng.shuffled(block.links))
            for face in faces:
                if first is None or first in face:
                    weight = sum(1 + branch_sizes[room] for room in face)
                    choices.append((weight * (1 + 0.2 * self.rng.random()), face, faces))
        _, outer, faces = max(choices)
        inner = [face for face in faces if face is not outer]
        start = 0 if first is None else outer.index(first)
        return _tutte_drawing(block, outer[start:] + outer[:start], inner)


def _in_order(links: Sequence[Link]) -> list[Link]:
    return sorted((min(link), max(link)) for link in links)


def _faces(links: list[Link]) -> list[list[int]]:
    """The rooms round each face of one planar embedding."""
    embedding = nx.check_planarity(nx.Graph(links))[1]
    assert isinstance(embedding, nx.PlanarEmbedding)
    seen: set[Link] = set()
    sides = links + [(b, a) for a, b in links]
    return [embedding.traverse_face(*side, seen) for side in sides if side not in seen]


def _tutte_drawing(block: _Block, outer: list[int], inner: list[list[int]]) -> dict[int, Point]:
    """With the outer face on a circle and all else at the mean of its neighbours, nothing crosses.

    Each inner face has a point of its own, linked to all its rooms, which holds it open.
    """
    row = {room: index for index, room in enumerate(block.rooms)}
    pairs = [(row[a], row[b]) for a, b in block.links]
    pairs += [(len(row) + n, row[room]) for n, face in enumerate(inner) for room in face]
    count = len(row) + len(inner)
    equations = np.zeros((count, count + 2))
    for a, b in pairs:
        equations[[a, b, a, b], [a, b, b, a]] += 1, 1, -1, -1
    for index, room in enumerate(outer):
        equations[row[room]] = 0
        equations[row[room], [row[room], -2, -1]] = 1, *_on_circle(index / len(outer))
    # Solved by hand, since `numpy.linalg` rounds differently from one machine to the next.
    for pivot in range(count):
        solved = equations[pivot] / equations[pivot, pivot]
        equations -= equations[:, pivot, None] * solved
        equations[pivot] = solved
    return {room: (float(equations[n, -2]), float(equations[n, -1])) for room, n in row.items()}


def _unit(x: float, y: float) -> Point:
    length = sqrt(x * x + y * y)
    return x / length, y / length


def _turned(point: Point, direction: Point, scale: float) -> Point:
    (x, y), (dx, dy) = point, direction
    return scale * (x * dx - y * dy), scale * (x * dy + y * dx)
