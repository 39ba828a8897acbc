"""The floor's graph on the screen, as large as there is room for."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from textual import events
from textual.color import Color
from textual.widget import Widget

from app.ui.look import Look
from app.ui.map.view import MapView
from app.ui.spire_map.drawing import Drawing, Mark, cells_of, room_under, scale_for, tinted_paper
from app.ui.widgets.base import Responsive, studio_of
from generation.content.model import Content
from generation.content.spire import DomainDef
from generation.model.geometry import Pos
from generation.spire.chart import Chart, lay_out, layers_of
from generation.spire.model import Link, SpireFloor


class GraphState(NamedTuple):
    content: Content
    floor: SpireFloor
    marks: Mapping[int, Mark]
    centre: int
    """The room to keep in view."""
    lit: Collection[Link] = ()
    pointed: int | None = None
    shortcuts: bool = True


def tint(widget: Widget, domain: DomainDef, look: Look) -> None:
    """Give its background and its border the Domain's colour."""
    styles, edge = widget.styles, Color.parse(look.ink(domain.colour)).with_alpha(0.6)
    styles.background = Color(*tinted_paper(domain, look))
    wide = widget.query_ancestor(Responsive).has_class("-wide")
    styles.border_top = "round", edge
    styles.border_right = styles.border_bottom = styles.border_left = (
        ("round", edge) if wide else None
    )


class GraphMap(MapView):
    chart: Chart | None = None
    _graph_state: GraphState | None = None

    def display_floor(self, state: GraphState) -> None:
        self._graph_state, floor = state, state.floor
        self.chart = chart = lay_out(floor, scale_for(layers_of(floor), *self.size))
        domain, look = state.content.spire.domains[floor.domain], studio_of(self).look
        tint(self, domain, look)
        drawing = Drawing(state.content, look, floor, chart, domain)
        self.show(
            drawing.draw(
                state.marks, lit=state.lit, pointed=state.pointed, shortcuts=state.shortcuts
            )
        )
        self.follow(self.place_of(state.centre))

    def place_of(self, room: int) -> Pos:
        assert self.chart
        cells = cells_of(self.chart, room)
        return cells[len(cells) // 2]

    def room_at(self, at: Pos) -> int | None:
        return room_under(self.chart, at) if self.chart else None

    def on_resize(self, event: events.Resize) -> None:
        if self._graph_state:
            self.display_floor(self._graph_state)


def room_beyond(floor: SpireFloor, start: int, dx: int, dy: int) -> int:
    """The room that a cursor moves to. Up the screen is up the layers."""
    lane, layer = floor.rooms[start].at
    reach = {}
    for room in floor.rooms:
        across, up = room.at[0] - lane, room.at[1] - layer
        if (ahead := across * dx - up * dy) > 0:
            reach[room.id] = (abs(up), ahead) if dx else (ahead, abs(across))
    return min(reach, key=reach.__getitem__, default=start)
