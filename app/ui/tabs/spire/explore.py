"""Walks any floor of any seed, with everything revealed and nothing to fight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from app.game.spire.doors import door_order
from app.ui.board.keys import INSPECT, SEED
from app.ui.keymap import bind
from app.ui.links import Inspect, Play
from app.ui.map.view import MapView
from app.ui.seeds import seed_prompt
from app.ui.spire_map.drawing import Mark, RoomStyle
from app.ui.spire_map.routes import routes
from app.ui.tabs.spire.choices import Row
from app.ui.tabs.spire.graph_map import GraphMap, GraphState
from app.ui.tabs.spire.page import Page
from app.ui.tabs.spire.panels import floor_title, room_label
from app.ui.text import line, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.log import MessageLog
from generation.generator import Generator
from generation.spire.describe import kind_of, room_contents, secret_words
from generation.spire.model import ENTRANCE, TOP_FLOOR, SpireFloor


class Explorer(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("explore.route", "o", "route", "Routes", priority=True),
        bind("explore.lower", "less_than_sign", "floor(-1)", "Lower", priority=True),
        bind("explore.higher", "greater_than_sign", "floor(1)", "Higher", priority=True),
        SEED,
        bind("explore.play", "P", "play", "Play from here"),
        INSPECT,
        bind("explore.leave", "escape", "leave", "House"),
    ]

    def __init__(
        self,
        generator: Generator[SpireFloor],
        seed: str,
        shown: Callable[[str], object],
        leave: Callable[[], object],
    ) -> None:
        super().__init__()
        self.graph = GraphMap(id="graph")
        self._caption = MessageLog()
        self._generator, self._shown, self.action_leave = generator, shown, leave
        self._tables = generator.sources.content
        self._route = -1
        self._open(seed, 1)

    def _open(self, seed: str, depth: int) -> None:
        self.floor, self.room = self._generator.generate(seed, depth), ENTRANCE
        self._routes = routes(self._tables, self.floor)

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Vertical(self.graph, id="centre")
            yield Vertical(self.choices, id="side")
        yield self._caption

    def hints(self) -> Sequence[Hint]:
        moves = ("explore.route", "explore.lower", "explore.higher")
        return [*moves, ("play.seed", "Seed"), "explore.play", "explore.leave"]

    def redraw(self) -> None:
        tables, floor, look = self._tables, self.floor, self.studio.look
        room = floor.rooms[self.room]
        facts = [f"Room {room.id}: {kind_of(room).title}."]
        facts += [f"It holds {room_contents(tables, room)}."] * (room.id != ENTRANCE)
        facts += [
            f"It hides {secret_words(tables, s)}." for s in floor.secrets if s.room == room.id
        ]
        doors = sorted((floor.rooms[n] for n in floor.neighbours(room.id)), key=door_order)
        self.choices.retitle(room_label(tables, look, room))
        self.choices.offer(
            [
                Row(
                    room_label(tables, look, door),
                    partial(self._walk, door.id),
                    note=plain(kind_of(door).word, "$muted"),
                    room=door.id,
                )
                for door in doors
            ],
            " ".join(facts),
        )
        self._draw_graph()

    def _draw_graph(self) -> None:
        floor, route = self.floor, self._routes[self._route] if self._route >= 0 else None
        keys = {row.room: row.key or "" for row in self.choices.rows}
        marks = {}
        for room in range(len(floor.rooms)):
            style: RoomStyle = "open" if route is None or room in route.rooms else "done"
            secret = any(each.room == room for each in floor.secrets)
            marks[room] = Mark(
                "here" if room == self.room else style, True, keys.get(room, ""), secret
            )
        row, title = self.choices.highlighted, floor_title(self._tables, self.studio.look, floor)
        mode = route.name.lower() if route else "exploring"
        self.graph.border_title = self.padded(line(title, f" · {mode}"))
        lit = route.links if route else ()
        self.graph.display_floor(
            GraphState(self._tables, floor, marks, self.room, lit, row.room if row else None)
        )
        hint = (
            f"{self.key_for('explore.route')} shows the main path, the shortest, loops and secrets."
        )
        self._caption.show(route.caption if route else plain(hint, "$muted"))

    def _walk(self, room: int) -> None:
        self.room, self.choices.index = room, 0
        self.redraw()

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        if (room := self.graph.room_at(event.at)) is not None:
            self._walk(room)

    def action_route(self) -> None:
        self._route = self._route + 1 if self._route + 1 < len(self._routes) else -1
        self.redraw()

    def action_floor(self, by: int) -> None:
        self._open(self.floor.seed, (self.floor.depth + by - 1) % TOP_FLOOR + 1)
        self.redraw()

    def action_seed(self) -> None:
        self.studio.open(seed_prompt(self.floor.seed, self._generator.accept), self._reseed)

    def _reseed(self, seed: str) -> None:
        self._open(seed, self.floor.depth)
        self._shown(seed)
        self.redraw()

    def action_play(self) -> None:
        floor = self.floor
        self.studio.follow(Play(game="spire", seed=floor.seed, depth=floor.depth, scouted=True))

    def action_inspect(self) -> None:
        self.studio.follow(Inspect(game="spire", seed=self.floor.seed, depth=self.floor.depth))
