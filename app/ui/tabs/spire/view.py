"""A climb on the screen: the graph, the room, its choices and the climber."""

from collections.abc import Sequence
from functools import partial
from textwrap import wrap

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from app.game.core.events import Event, StatusEnded
from app.game.core.narration import narrate
from app.game.spire import doors
from app.game.spire.challenge import Option
from app.game.spire.climb import Climb
from app.game.spire.commands import Told
from app.ui.board.event_display import styled
from app.ui.board.panels import hero_title
from app.ui.tabs.spire.choices import Row
from app.ui.tabs.spire.drawing import Guise, Mark
from app.ui.tabs.spire.graph import GraphMap, Picture
from app.ui.tabs.spire.page import Page
from app.ui.tabs.spire.panels import floor_title, room_label, status
from app.ui.tabs.spire.stage import on_stage, stage, stage_title
from app.ui.text import plain
from app.ui.widgets.log import MessageLog
from app.ui.widgets.panel import Panel
from generation.spire.describe import kind_of, promise
from generation.spire.graph import links_along

_GUISES: dict[doors.Standing, Guise] = {
    "cleared": "done",
    "visited": "open",
    "seen": "open",
    "unknown": "unknown",
}


class ClimbView(Page):
    """It only shows. A subclass says what choosing does."""

    def __init__(self, climb: Climb) -> None:
        super().__init__()
        self.climb = climb
        self.graph = GraphMap(id="graph")
        self.stage = Panel(id="stage")
        self.status = Panel(id="status", classes="box")
        self.messages = MessageLog()
        self.looking: int | None = None
        """The room under the cursor, while the graph is being looked over."""
        self._situation: object = None
        self._spoils = ""

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Vertical(self.graph, self.stage, id="centre")
            yield Vertical(self.choices, self.status, id="side")
        yield self.messages

    def present(self, events: Sequence[Event]) -> None:
        every_roll = self.studio.settings.show_rolls
        tuning, statuses = self.climb.tuning, self.climb.content.statuses
        stances = statuses[tuning.guarding].name, statuses[tuning.poised].name
        events = [e for e in events if not (isinstance(e, StatusEnded) and e.name in stances)]
        told = [(event, said) for event in events for said in narrate([event])]
        self.messages.add(styled(s, roll=every_roll or isinstance(e, Told)) for e, s in told)
        # The log is short beside the graph, so a long ending is kept in the room's panel too.
        ending = " ".join(said.text for _, said in told[-6:])
        overflows = len(wrap(ending, max(self.size.width - 2, 10))) > 2 + self.has_class("-tall")
        self._spoils = ending if overflows and not self.climb.challenge else ""
        self.redraw()

    def redraw(self) -> None:
        climb, look = self.climb, self.studio.look
        situation = climb.state.depth, climb.here.room, type(climb.challenge)
        if situation != self._situation:
            self._situation, self.choices.index = situation, 0
        staged = climb.challenge is not None and self.looking is None
        self.set_class(staged, "-staged").set_class(staged and bool(climb.fight), "-fighting")
        if self.looking is None:
            self.choices.retitle(room_label(climb.content, look, climb.room))
            self.choices.offer(self.rows(), self._lead())
        else:
            self._describe(self.looking)
        if staged:
            self.stage.retitle(self.padded(stage_title(climb)))
            self.stage.show(partial(stage, climb, look))
        self.status.retitle(hero_title(climb.content, climb.hero))
        self.status.show(lambda width: status(climb, width, self.has_class("-tall")))
        self.graph.border_title = self.padded(floor_title(climb.content, look, climb.floor))
        self.graph.display_floor(self._picture())
        self.refresh_bindings()

    def rows(self) -> list[Row]:
        return [self.row_for(option) for option in self.climb.options()]

    def row_for(self, option: Option) -> Row:
        climb, room = self.climb, option.room
        look = self.studio.look
        label = room_label(climb.content, look, climb.floor.rooms[room]) if room is not None else ""
        return Row(
            label or option.label,
            partial(self.choose, option),
            self.key_of(option),
            plain(option.note, "$error" if option.risky else "$muted"),
            "" if on_stage(climb, option) else option.detail,
            option.barred,
            room,
        )

    def key_of(self, option: Option) -> str | None:
        return " " if option.role else None

    def choose(self, option: Option) -> None:
        """Nothing, in a replay."""

    def _lead(self) -> str:
        climb = self.climb
        if climb.challenge:
            return ""
        if climb.room.type == "entrance" and self.has_class("-tall"):
            return climb.domain.text
        return self._spoils

    def _describe(self, room_id: int) -> None:
        climb, room = self.climb, self.climb.floor.rooms[room_id]
        standing = doors.standing(climb, room_id)
        label = room_label(climb.content, self.studio.look, room)
        self.choices.retitle(label[:1] + " Not yet seen" if standing == "unknown" else label)
        facts = [f"{room.colour or 'Its'} door: {promise(climb.content, room)}.".capitalize()]
        facts += [f"{kind_of(room).title}."] * doors.knows_type(climb, room_id)
        facts += ["Cleared."] * (standing == "cleared")
        facts += ["Something waits here."] * (room_id in climb.here.waiting)
        barred = doors.barrier(climb, room_id)
        travel = Row("Go there", partial(self.travel, room_id), "Enter", barred=barred)
        self.choices.offer([travel], " ".join(facts))

    def travel(self, room: int) -> None:
        """Nothing, in a replay."""

    def _picture(self) -> Picture:
        climb, here, marks = self.climb, self.climb.here, {}
        keys = {row.room: row.key or "" for row in self.choices.rows}
        found = doors.found(climb)
        secrets = climb.floor.secrets if here.revealed else found
        for room in range(len(climb.floor.rooms)):
            guise = "here" if room == here.room else _GUISES[doors.standing(climb, room)]
            if guise == "open" and doors.barrier(climb, room):
                guise = "unknown"
            secret = any(each.room == room for each in secrets)
            marks[room] = Mark(guise, doors.knows_type(climb, room), keys.get(room, ""), secret)
        row = self.choices.highlighted
        pointed = row.room if row and self.looking is None else self.looking
        return Picture(
            climb.content,
            climb.floor,
            marks,
            here.room if self.looking is None else self.looking,
            links_along([here.room, pointed]) if pointed is not None else (),
            pointed,
            any(secret.leads == "shortcut" for secret in found),
        )
