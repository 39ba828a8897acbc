"""Spreads a drawing of rooms and straight links by forces, never letting two links cross.

Only correctly rounded arithmetic is used, in a fixed order, so every machine gets the same result.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Point = tuple[float, float]

_FAR = 1e9
_TINY = 1e-12
_OVERLAP_PUSH = 0.22
_LINK_PULL = 0.14
_LANE_PUSH = 0.25
_LANE_WIDTH = 1.0
_FRAME_PUSH = 0.25
_SAFE_APPROACH = 0.45
"""A room and a link each close at most this much of the gap between them in one step."""


@dataclass
class Drawing:
    """Rooms are numbered in the order in which they were added."""

    centres: list[Point] = field(default_factory=list)
    reaches: list[Point] = field(default_factory=list)
    """Half the width and height that each room wants, with its walls and some rock."""
    links: list[tuple[int, int]] = field(default_factory=list)

    def relax(
        self, steps: int, longest_step: float, spread: float, frame: Point | None = None
    ) -> None:
        """`spread` pushes all rooms apart, which opens loops. `frame` is half the space allowed."""
        forces = _Forces(self)
        for done in range(steps):
            forces.step(longest_step * (1 - 0.8 * done / steps), spread, frame)
        self.centres = list(zip(forces.x.tolist(), forces.y.tolist(), strict=True))

    def clearance(self, room: int) -> float:
        """The distance to the nearest link that is not the room's own."""
        return float(_Forces(self).to_links()[2][room].min()) if self.links else _FAR

    def free_runs(self, room: int, directions: Sequence[Point]) -> list[float]:
        """How far one can go from a room in each direction, before meeting a link."""
        others = [link for link in self.links if room not in link]
        if not others:
            return [_FAR] * len(directions)
        points = np.array(self.centres) - self.centres[room]
        start, end = points[np.array(others).T]
        (x, y), (along_x, along_y) = start.T, (end - start).T
        ray_x, ray_y = np.array(directions).T[:, :, None]
        slant = ray_x * along_y - ray_y * along_x
        slant[slant == 0] = _TINY
        run, place = (x * along_y - y * along_x) / slant, (x * ray_y - y * ray_x) / slant
        meets = (run > 0) & (place >= 0) & (place <= 1)
        runs: list[float] = np.where(meets, run, _FAR).min(axis=1).tolist()
        return runs


class _Forces:
    def __init__(self, drawing: Drawing) -> None:
        self.x, self.y = np.array(drawing.centres, dtype=float).T.copy()
        self.reach_x, self.reach_y = np.array(drawing.reaches, dtype=float).T
        self.a, self.b = np.array(drawing.links).T
        rooms = np.arange(len(self.x))[:, None]
        self.own = np.where((rooms == self.a) | (rooms == self.b), _FAR, _TINY)
        """By room and link, a distance to add, which puts a room's own links out of play."""
        self.itself = np.where(rooms == rooms.T, _FAR, _TINY)
        self.linked = np.zeros(self.itself.shape)
        self.linked[self.a, self.b] = self.linked[self.b, self.a] = 1
        self.touch_x = self.reach_x[:, None] + self.reach_x
        self.touch_y = self.reach_y[:, None] + self.reach_y
        self.lane = ((self.reach_x + self.reach_y) / 2 + _LANE_WIDTH)[:, None]

    def step(self, longest: float, spread: float, frame: Point | None) -> None:
        move_x, move_y = self._between_rooms(spread)
        away_x, away_y, distance, along = self.to_links()
        push = np.maximum(self.lane - distance, 0) * _LANE_PUSH * (1 + 1 / distance)
        move_x += self._with_recoil(push * away_x, along)
        move_y += self._with_recoil(push * away_y, along)
        if frame:
            move_x -= _FRAME_PUSH * _beyond(self.x, frame[0] - self.reach_x)
            move_y -= _FRAME_PUSH * _beyond(self.y, frame[1] - self.reach_y)
        # Each move is scaled down to `longest`, and so that no room crosses a link.
        divisor = np.maximum(np.sqrt(move_x * move_x + move_y * move_y) / longest, 1)
        gap = distance * _SAFE_APPROACH
        closing = -(move_x[:, None] * away_x + move_y[:, None] * away_y) / gap
        divisor = np.maximum(divisor, closing.max(axis=1))
        for end in (self.a, self.b):
            closing = (move_x[end] * away_x + move_y[end] * away_y) / gap
            np.maximum.at(divisor, end, closing.max(axis=0))
        self.x += move_x / divisor
        self.y += move_y / divisor

    def to_links(self) -> tuple[Floats, Floats, Floats, Floats]:
        """By room and link: the direction away from the link, its distance, and where on it."""
        x, y, a, b = self.x, self.y, self.a, self.b
        link_x, link_y = x[b] - x[a], y[b] - y[a]
        dx, dy = x[:, None] - x[a], y[:, None] - y[a]
        along = (dx * link_x + dy * link_y) / (link_x * link_x + link_y * link_y + _TINY * _TINY)
        along = np.minimum(np.maximum(along, 0), 1)
        dx, dy = dx - along * link_x, dy - along * link_y
        distance = np.sqrt(dx * dx + dy * dy) + self.own
        return dx / distance, dy / distance, distance, along

    def _between_rooms(self, spread: float) -> tuple[Floats, Floats]:
        """Rooms that overlap push apart, and linked rooms that do not touch pull together."""
        dx, dy = self.x - self.x[:, None], self.y - self.y[:, None]
        across, down = np.square(dx / self.touch_x), np.square(dy / self.touch_y)
        overlap = 1 / (np.sqrt(np.sqrt(across * across + down * down)) + self.itself) - 1
        push = overlap * np.where(overlap > 0, _OVERLAP_PUSH, _LINK_PULL * self.linked)
        push += spread / (across + down + self.itself)
        return _total(push * dx), _total(push * dy)

    def _with_recoil(self, push: Floats, along: Floats) -> Floats:
        """What pushes a room off a link pushes the link's two rooms back."""
        at_b, count = _total(push * along), len(self.x)
        recoil = np.bincount(self.a, _total(push) - at_b, count) + np.bincount(self.b, at_b, count)
        return _total(push.T) - recoil


def _beyond(values: Floats, limit: Floats) -> Floats:
    limit = np.maximum(limit, 0)
    beyond: Floats = values - np.minimum(np.maximum(values, -limit), limit)
    return beyond


def _total(rows: Floats) -> Floats:
    """Unlike `sum`, which may add in any order, `cumsum` adds one row after another."""
    total: Floats = rows.cumsum(axis=0)[-1]
    return total
