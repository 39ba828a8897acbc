"""The Spire's graphs, in the inspector."""

from collections.abc import Iterable, Sequence
from functools import partial

from app.ui.floor_views.base import FloorView, Overlay
from app.ui.links import Play
from app.ui.map.cell import TILE_WIDTH, Cells
from app.ui.map.colour import RGB, legible, mix, rgb
from app.ui.map.highlight import badge
from app.ui.map.pixels import Pixels
from app.ui.spire_map.drawing import Drawing, Mark, cells_of, room_under
from app.ui.spire_map.legend import graph_key
from app.ui.spire_map.routes import Route, routes
from app.ui.text import Text
from generation.model import geometry
from generation.model.geometry import Pos
from generation.pipeline.trace import Step
from generation.spire.chart import Chart, Scale, lay_out
from generation.spire.describe import door_colour, kind_of, promise, room_contents, secret_words
from generation.spire.model import ENTRANCE, LANES, SpireFloor

_SCALE = Scale(6, 1, 2, 2)
_LAYERS = 7
"""The most that a floor has, so that every floor stands on the same grid."""


def _chart(floor: SpireFloor) -> Chart:
    return lay_out(floor, _SCALE, _LAYERS)


def _joins(floor: SpireFloor) -> set[frozenset[int]]:
    shortcuts = [
        (s.room, s.to) for s in floor.secrets if s.leads == "shortcut" and s.to is not None
    ]
    return set(map(frozenset, (*floor.links, *shortcuts)))


class SpireView(FloorView[SpireFloor]):
    def title(self, floor: SpireFloor) -> str:
        return self.content.spire.domains[floor.domain].name

    def draw(self, frame: SpireFloor, floor: SpireFloor) -> Cells:
        marks = {secret.room: Mark(secret=True) for secret in frame.secrets}
        return Drawing(self.content, self.look, frame, _chart(frame)).draw(marks)

    def describe(self, floor: SpireFloor, at: Pos) -> list[str]:
        chart, content = _chart(floor), self.content
        if (found := room_under(chart, at)) is None:
            return [
                f"A {'secret shortcut' if line.secret else 'link'} from room {line.rooms[0]}"
                f" to room {line.rooms[1]}"
                for line in chart.lines
                if any((x // TILE_WIDTH, y) == at for x, y in line.cells)
            ]
        room = floor.rooms[found]
        facts = [f"Room {room.id}, {room.name}: {kind_of(room).title}"]
        if room.colour:
            facts.append(f"{room.colour.title()} door: {promise(content, room)}")
        if room.id != ENTRANCE:
            facts.append(f"Holds {room_contents(content, room)}")
        return facts + [
            f"Hides {secret_words(content, s)}" for s in floor.secrets if s.room == found
        ]

    def locate(self, floor: SpireFloor, tiles: Iterable[Pos], rooms: Iterable[int]) -> list[Pos]:
        """The rooms, and the line between them if there are just two."""
        chart = _chart(floor)
        named = [room for room in rooms if room in chart.boxes]
        joining = [line for line in chart.lines if sorted(line.rooms) == sorted(named)]
        cells = [at for room in named for at in cells_of(chart, room)]
        cells += [(x // TILE_WIDTH, y) for line in joining for x, y in line.cells]
        return list(dict.fromkeys(cells))

    def touched(self, floor: SpireFloor, step: Step[SpireFloor], before: SpireFloor) -> list[Pos]:
        """A step that names one room may also have drawn the line to it."""
        new = () if step.undone else _joins(step.frame) - _joins(before)
        lines = [at for pair in new for at in self.locate(floor, (), pair)]
        rooms = {at for pair in new for room in pair for at in cells_of(_chart(floor), room)}
        named = self.locate(floor, (), step.rooms)
        return list(dict.fromkeys([*(at for at in lines if at not in rooms), *named]))

    def key(self) -> Text:
        return graph_key(self.content, self.look)

    def overlays(self, floor: SpireFloor) -> Sequence[Overlay]:
        traced = [
            Overlay(route.name.lower(), partial(self._trace, floor, route))
            for route in routes(self.content, floor)
        ]
        return [
            Overlay("rooms", partial(self._numbers, floor)),
            *traced,
            Overlay("danger", partial(self._danger, floor)),
        ]

    def _numbers(self, floor: SpireFloor, cells: Cells) -> str:
        chart = _chart(floor)
        for room in floor.rooms:
            badge(
                cells,
                cells_of(chart, room.id)[1],
                f"{room.id:>2}",
                rgb(door_colour(self.content, room)),
            )
        return "Each room's number, as the steps and the exports give it."

    def _trace(self, floor: SpireFloor, route: Route, cells: Cells) -> str:
        hiding = {secret.room for secret in floor.secrets}
        marks = {
            room.id: Mark("open" if room.id in route.rooms else "done", secret=room.id in hiding)
            for room in floor.rooms
        }
        cells[:] = Drawing(self.content, self.look, floor, _chart(floor)).draw(
            marks, lit=route.links
        )
        return route.caption

    def _danger(self, floor: SpireFloor, cells: Cells) -> str:
        counts = {room.id: len(room.monsters) + len(room.hazards) for room in floor.rooms}
        marks = {id: Mark("open" if n else "done", key=str(n or "")) for id, n in counts.items()}
        cells[:] = Drawing(self.content, self.look, floor, _chart(floor)).draw(marks)
        return "Each number counts a room's monsters and hazards."

    def start(self, floor: SpireFloor) -> Pos:
        return cells_of(_chart(floor), ENTRANCE)[1]

    def thumbnail(self, floor: SpireFloor) -> Pixels:
        """A pixel for each room, on the floor's own lattice."""
        inks = [legible(rgb(door_colour(self.content, r)), self.look.dark) for r in floor.rooms]
        places = [(3 * room.at[0], 2 * (_LAYERS - 1 - room.at[1])) for room in floor.rooms]
        pixels: list[list[RGB | None]] = [[None] * (3 * LANES - 2) for _ in range(2 * _LAYERS - 1)]
        for a, b in floor.links:
            for x, y in geometry.line(places[a], places[b]):
                pixels[y][x] = mix(mix(inks[a], inks[b], 0.5), self.paper, 0.75)
        for (x, y), ink in zip(places, inks, strict=True):
            pixels[y][x] = ink
        return pixels

    def play(self, floor: SpireFloor, at: Pos) -> Play:
        sources = self.generator.sources
        return Play(game="spire", seed=floor.seed, depth=floor.depth, scouted=True, sources=sources)
