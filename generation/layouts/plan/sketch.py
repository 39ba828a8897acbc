"""Rooms as boxes and links as corridors, which can still be moved. Nothing in it ever crosses."""

from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from generation.authored.model import Vault
from generation.authored.stamp import orientations_of, stamp_of
from generation.model.geometry import DIRECTIONS, Box, Pos, manhattan, step
from generation.model.tiles import Grid, TileSet

TilePath = tuple[Pos, ...]

_BEND_COST = 2.5
_OFF_CENTRE_COST = 0.3
_OUTSIDE_COST = 12
_FOLLOWER_WEIGHT = 0.3
_LONGEST_DETOUR = 8


class Form(NamedTuple):
    """A room's floor, wherever it lies."""

    width: int
    height: int
    orientation: int = 0
    entrances: tuple[Pos, ...] = ()
    """A vault's, from the top left of its floor. A plain room opens anywhere."""


def forms_of(vault: Vault, grid: Grid) -> list[Form]:
    stamps = (stamp_of(vault.rows, turn, grid) for turn in orientations_of(vault))
    return [
        Form(
            stamp.width - 2,
            stamp.height - 2,
            stamp.orientation,
            tuple((x - 1, y - 1) for _, (x, y) in stamp.entrances),
        )
        for stamp in stamps
    ]


class PlacedRoom(NamedTuple):
    form: Form
    box: Box
    tiles: TileSet
    openings: TileSet


class SketchLink(NamedTuple):
    a: int
    b: int
    liked: int
    """The length that its corridor would best have. At 1, it is a gap in a shared wall."""


class Sketch:
    """Rooms may share a wall. A corridor touches no other, and no room but at its two ends."""

    def __init__(self, grid: Grid, frame: Box, gravity: float = 0) -> None:
        self.grid, self.frame, self.gravity = grid, frame, gravity
        """Rooms are kept within `frame` if they can be, and drawn to its centre by `gravity`."""
        self.rooms: dict[int, PlacedRoom] = {}
        self.links_of: dict[int, list[SketchLink]] = {}
        self.paths: dict[SketchLink, TilePath] = {}
        self.floors = self.dug = grid.empty
        """The tiles of all rooms, and of all corridors."""

    def add_link(self, link: SketchLink) -> None:
        for room in (link.a, link.b):
            self.links_of.setdefault(room, []).append(link)

    def remove_link(self, link: SketchLink) -> None:
        self.fill_in(link)
        for room in (link.a, link.b):
            self.links_of[room].remove(link)

    def place(self, room: int, form: Form, corner: Pos) -> None:
        box = Box(*corner, form.width, form.height)
        tiles = self.grid.box(box)
        entrances = self.grid.tiles(step(corner, at) for at in form.entrances)
        self._put(room, PlacedRoom(form, box, tiles, entrances or tiles.neighbours() - tiles))

    def lift(self, room: int) -> None:
        """Take it away, with its corridors."""
        if placed := self.rooms.pop(room, None):
            self.floors -= placed.tiles
        for link in self.links_of.get(room, ()):
            self.fill_in(link)

    def fill_in(self, link: SketchLink) -> None:
        self.dug -= self.grid.tiles(self.paths.pop(link, ()))

    def bounds(self) -> Box:
        """The box that holds everything, with a wall all round."""
        boxes = [placed.box for placed in self.rooms.values()]
        boxes += [Box(*at, 1, 1) for path in self.paths.values() for at in path]
        x, y = min(box.x for box in boxes), min(box.y for box in boxes)
        right = max(box.x + box.width for box in boxes)
        bottom = max(box.y + box.height for box in boxes)
        return Box(x, y, right - x, bottom - y).grown()

    def corners_for(self, form: Form, avoiding: TileSet | None = None) -> TileSet:
        """Where the top left of a room of this form could go."""
        used = self.floors | self.dug | (avoiding or self.grid.empty)
        free = self.grid.interior - used.grown()
        return free.corners_of(form.width, form.height)

    def route(self, link: SketchLink, avoiding: TileSet | None = None, most: int = 1000) -> bool:
        """Dig the shortest corridor, of `most` tiles at most. Return whether there is one."""
        a, b = self.rooms[link.a], self.rooms[link.b]
        clear = self.grid.interior - self.dug.grown() - (avoiding or self.grid.empty)
        aim = min(a.box, b.box, key=lambda box: box.area).centre
        if shared := a.openings & b.openings & clear:
            self.dig(link, (min(shared, key=lambda at: manhattan(at, aim)),))
            return True
        starts = (a.openings & clear) - (self.floors - a.tiles).grown()
        ends = (b.openings & clear) - (self.floors - b.tiles).grown()
        waves: list[TileSet] = []
        for wave in islice(starts.waves(clear - self.floors.grown() | ends), most):
            if wave.overlaps(ends):
                self.dig(
                    link, _walk_back(min(wave & ends, key=lambda at: manhattan(at, aim)), waves, b)
                )
                return True
            waves.append(wave)
        return False

    def shorten(self, link: SketchLink) -> None:
        """Dig its corridor again, by the shortest way that there now is."""
        if len(path := self.paths[link]) > 1:
            self.fill_in(link)
            if not self.route(link, most=len(path)):
                self.dig(link, path)

    def settle(
        self,
        room: int,
        forms: Sequence[Form],
        window: TileSet,
        tries: int,
        followers: Container[int] = (),
    ) -> bool:
        """Move a room to a better place with its corner in `window`, and dig its links again.

        Any place is better for one that lacks a corridor. Links to `followers`, which are yet to
        move, count for less. Return whether it moved.
        """
        links, before = self.links_of[room], self.rooms.get(room)
        paths = {link: self.paths[link] for link in links if link in self.paths}
        is_whole = before is not None and len(paths) == len(links)
        cost = self._present_cost(room, followers) if is_whole else float("inf")
        self.lift(room)
        for estimate, corner, form in sorted(self._options(room, forms, window, followers))[:tries]:
            if estimate >= cost:
                break
            self.place(room, form, corner)
            is_joined = all(self.route(link, most=self._longest(link)) for link in links)
            if is_joined and self._present_cost(room, followers) < cost:
                return True
            self.lift(room)
        if before:
            self._put(room, before)
        for link, path in paths.items():
            self.dig(link, path)
        return False

    def near(self, room: int, reach: int) -> TileSet:
        """The corners that are at most `reach` tiles from the room's own."""
        x, y, *_ = self.rooms[room].box
        return self.grid.box(Box(x, y, 1, 1).grown(reach))

    def _put(self, room: int, placed: PlacedRoom) -> None:
        self.rooms[room] = placed
        self.floors |= placed.tiles

    def dig(self, link: SketchLink, path: TilePath) -> None:
        self.paths[link] = path
        self.dug |= self.grid.tiles(path)

    def _longest(self, link: SketchLink) -> int:
        a, b = self.rooms[link.a], self.rooms[link.b]
        detour = _LONGEST_DETOUR * (3 if a.form.entrances or b.form.entrances else 1)
        return _span(a.box, b.box)[0] * 3 // 2 + detour

    def _options(
        self, room: int, forms: Sequence[Form], window: TileSet, followers: Container[int]
    ) -> Iterator[tuple[float, Pos, Form]]:
        """Each place, with what it would cost if nothing were in the way of its corridors."""
        others = self._neighbours(room, followers)
        for form in forms:
            for x, y in self.corners_for(form) & window:
                box = Box(x, y, form.width, form.height)
                ports, cost = _ports(form, box), self._place_cost(box)
                for link, weight, targets in others:
                    length, skew = min([_span(port, to) for port in ports for to in targets])
                    cost += weight * (_length_cost(length, link.liked) + skew)
                yield cost, (x, y), form

    def _present_cost(self, room: int, followers: Container[int]) -> float:
        form, box, *_ = self.rooms[room]
        cost = self._place_cost(box)
        for link, weight, targets in self._neighbours(room, followers):
            _, skew = min([_span(port, to) for port in _ports(form, box) for to in targets])
            cost += weight * (_length_cost(len(self.paths[link]), link.liked) + skew)
        return cost

    def _neighbours(
        self, room: int, followers: Container[int]
    ) -> list[tuple[SketchLink, float, list[Box]]]:
        found = []
        for link in self.links_of[room]:
            other = link.a + link.b - room
            form, box, *_ = self.rooms[other]
            found.append((link, _FOLLOWER_WEIGHT if other in followers else 1, _ports(form, box)))
        return found

    def _place_cost(self, box: Box) -> float:
        (x, y, width, height), (left, top, across, down) = box, self.frame
        outside = max(left + 1 - x, x + width + 1 - left - across, 0)
        outside += max(top + 1 - y, y + height + 1 - top - down, 0)
        dx = (2 * (x - left) + width - across) / across
        dy = (2 * (y - top) + height - down) / down
        return _OUTSIDE_COST * outside + self.gravity * (across + down) * (dx * dx + dy * dy)


def _ports(form: Form, box: Box) -> list[Box]:
    """What a corridor heads for: the whole of a plain room, or the tile within an entrance."""
    if not form.entrances:
        return [box]
    return [
        Box(box.x + min(max(x, 0), box.width - 1), box.y + min(max(y, 0), box.height - 1), 1, 1)
        for x, y in form.entrances
    ]


def _span(a: Box, b: Box) -> tuple[int, float]:
    """The length of the shortest corridor between two boxes, and the cost of their being askew."""
    x, y, width, height = a
    to_x, to_y, to_width, to_height = b
    across = to_x - x - width if to_x > x else x - to_x - to_width
    down = to_y - y - height if to_y > y else y - to_y - to_height
    if across >= 0 and down >= 0:
        return across + down + 1, _BEND_COST + 4 * _OFF_CENTRE_COST
    off = 2 * (y - to_y) + height - to_height if down < 0 else 2 * (x - to_x) + width - to_width
    return across if down < 0 else down, _OFF_CENTRE_COST * min(abs(off), 6)


def _length_cost(length: int, liked: int) -> float:
    """One long corridor costs more than two of half its length."""
    over = length - liked
    return over * (1 + over / 8) if over > 0 else -0.8 * over


def _walk_back(end: Pos, waves: list[TileSet], room: PlacedRoom) -> TilePath:
    """From the first wave to `end`, an opening of `room`, turning only where it must."""
    heading = next(way for way in DIRECTIONS if room.box.holds(step(end, way, -1)))
    path = [end]
    for wave in reversed(waves):
        heading = next(way for way in (heading, *DIRECTIONS) if step(path[-1], way) in wave)
        path.append(step(path[-1], heading))
    return tuple(reversed(path))
