"""A climb on the screen: the graph, the room, its choices and the climber."""

from collections.abc import Sequence
from functools import partial
from textwrap import wrap

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from app.game.core.events import Event, StatusEnded
from app.game.core.narration import narrate, until_death
from app.game.core.traits import traits_of
from app.game.spire import doors
from app.game.spire.challenges import Foe, Shop
from app.game.spire.climb import Climb
from app.game.spire.commands import Choose, Told
from app.game.spire.option import Option
from app.game.spire.relics import traits_for_door
from app.game.spire.rooms.fight import FightRoom
from app.ui.board.event_display import styled
from app.ui.board.log_sentences import LoggedEvent, condensed, summed
from app.ui.board.panels import hero_title
from app.ui.spire_map.drawing import Mark, RoomStyle
from app.ui.tabs.spire.blows import Blows, blows_of
from app.ui.tabs.spire.choices import Row
from app.ui.tabs.spire.fight_panel import FightPanel, Rows
from app.ui.tabs.spire.graph_map import GraphMap, GraphState, tint
from app.ui.tabs.spire.page import Page
from app.ui.tabs.spire.panels import floor_title, room_label, status
from app.ui.tabs.spire.room_panel import room_text, room_title, row_aside, row_detail
from app.ui.text import line, lines, plain
from app.ui.widgets.log import MessageLog
from app.ui.widgets.panel import Panel
from generation.spire.describe import kind_of, promise
from generation.spire.graph import links_along
from generation.words import listed

_FLASH_SECONDS = 0.15
_ROOM_STYLES: dict[doors.RoomStatus, RoomStyle] = {
    "cleared": "done",
    "visited": "open",
    "seen": "open",
    "unknown": "unknown",
}


class ClimbView(Page):
    """Draws a climb. A subclass says what choosing does."""

    def __init__(self, climb: Climb) -> None:
        super().__init__()
        self.climb = climb
        self.graph = GraphMap(id="graph")
        self.room_panel = Panel(id="room")
        self.status = Panel(id="status", classes="box")
        self.messages = MessageLog()
        self.looking: int | None = None
        """The room under the cursor, while the graph is being looked over."""
        self._shown_for: object = None
        self._long_messages = ""
        self._blows: Blows = {}
        self._flashing = False
        self._foe_rows: Rows = []

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Vertical(self.graph, self.room_panel, id="centre")
            yield Vertical(self.choices, self.status, id="side")
        yield self.messages

    def present(self, events: Sequence[Event]) -> None:
        every_roll = self.studio.settings.show_rolls
        tuning, statuses = self.climb.world.tuning, self.climb.content.statuses
        stances = statuses[tuning.guarding].name, statuses[tuning.poised].name
        events = [e for e in events if not (isinstance(e, StatusEnded) and e.name in stances)]
        each = (LoggedEvent(e, said) for e in summed(until_death(events)) for said in narrate([e]))
        told = condensed(each, keep_rolls=every_roll)
        self.messages.add(styled(s, roll=every_roll or isinstance(e, Told)) for e, s in told)
        # The log is short beside the graph, so a long ending is kept in the room's panel too.
        ending = " ".join(said.text for _, said in told[-6:])
        overflows = len(wrap(ending, max(self.size.width - 2, 10))) > 2 + self.has_class("-tall")
        self._long_messages = ending if overflows and not self.climb.world.challenge else ""
        if events:
            self._blows = blows_of(events)
            if self.climb.world.fight and self.studio.look.animation:
                self._flashing = True
                self.set_timer(_FLASH_SECONDS, self._end_flash)
        self.redraw()

    def _end_flash(self) -> None:
        self._flashing = False
        self.room_panel.show(self._room_text)

    def _room_text(self, width: int) -> Content:
        room, look = self.climb.active_room, self.studio.look
        if not isinstance(room, FightRoom):
            self._foe_rows = []
            return room_text(self.climb, look, width)
        panel = FightPanel(room, look, self._blows, self._flashing)
        self._foe_rows = panel.rows(width, self.room_panel.size.height)
        return lines(*(row for _, row in self._foe_rows))

    def foe_at(self, x: int, y: int) -> Foe | None:
        """The living foe whose entry covers a cell of the room's panel."""
        if not 0 <= y < len(self._foe_rows):
            return None
        foes, text = self._foe_rows[y]
        column = min(x * len(foes) // max(text.cell_length, 1), len(foes) - 1)
        return foes[column] if foes and foes[column].alive else None

    def redraw(self) -> None:
        climb, look = self.climb, self.studio.look
        shown_for = climb.state.depth, climb.world.here.room, type(climb.world.challenge)
        if shown_for != self._shown_for:
            self._shown_for, self.choices.index = shown_for, self._first_highlight()
        in_room = climb.world.challenge is not None and self.looking is None
        self.set_class(in_room, "-in-room").set_class(
            in_room and bool(climb.world.fight), "-fighting"
        )
        is_boss = bool(climb.world.fight) and climb.world.room.rank == "guardian"
        self.set_class(in_room and is_boss, "-guardian")
        tint(self.room_panel, climb.world.domain, look)
        if self.looking is None:
            self.choices.retitle(room_label(climb.content, look, climb.world.room))
            self.choices.offer(self.rows(), self._lead())
        else:
            self._describe(self.looking)
        if in_room:
            self.room_panel.retitle(self.padded(room_title(climb)))
            self.room_panel.show(self._room_text)
        self.status.retitle(hero_title(climb.content, climb.hero))
        blow = self._blows.get(climb.hero.id)
        self.status.show(lambda width: status(climb, look, blow, width, self.has_class("-tall")))
        rule = "".join(f" · {each.name}" for each in traits_of(climb.content, climb.hero, "rule"))
        title = floor_title(climb.content, look, climb.world.floor)
        self.graph.border_title = self.padded(line(title, rule))
        self.graph.display_floor(self._graph_state())
        self.refresh_bindings()

    def _first_highlight(self) -> int:
        """The row for Enter: the way on, and at a merchant one that spends nothing."""
        world, options = self.climb.world, self.climb.options()
        if isinstance(world.challenge, Shop):
            return len(options) - 1
        onward = (n for n, option in enumerate(options) if option.room not in world.here.cleared)
        return next(onward, 0)

    def rows(self) -> list[Row]:
        return [self.row_for(option) for option in self.climb.options()]

    def row_for(self, option: Option) -> Row:
        climb, room = self.climb, option.room
        look = self.studio.look
        label = (
            room_label(climb.content, look, climb.world.floor.rooms[room])
            if room is not None
            else ""
        )
        deadly = not option.barred and climb.could_kill(Choose(option.id))
        return Row(
            label or option.label,
            partial(self.choose, option),
            self.key_of(option),
            plain(option.note, "$error" if option.risky else "$muted"),
            row_detail(climb, option),
            option.barred,
            room,
            deadly,
            row_aside(climb, option),
        )

    def key_of(self, option: Option) -> str | None:
        return " " if option.role else None

    def choose(self, option: Option) -> None:
        """Nothing, in a replay."""

    def _lead(self) -> str:
        climb = self.climb
        if climb.world.challenge:
            return ""
        if climb.world.room.type == "entrance":
            domain = climb.world.domain
            rule = climb.content.traits[domain.rule] if domain.rule else None
            words = [domain.text] * self.has_class("-tall")
            return "\n".join(words + ([f"{rule.name}: {rule.text}"] if rule else []))
        return self._long_messages

    def _describe(self, room_id: int) -> None:
        climb, room = self.climb, self.climb.world.floor.rooms[room_id]
        status_now = doors.room_status(climb.world, room_id)
        label = room_label(climb.content, self.studio.look, room)
        self.choices.retitle(label[:1] + " Not yet seen" if status_now == "unknown" else label)
        facts = [f"{room.colour or 'Its'} door: {promise(climb.content, room)}.".capitalize()]
        facts += [f"{kind_of(room).title}."] * doors.knows_type(climb.world, room_id)
        if suited := traits_for_door(climb.world, room.colour):
            facts.append(f"Suits your {listed(trait.name for trait in suited)}.")
        facts += ["Cleared."] * (status_now == "cleared")
        facts += ["Something waits here."] * (room_id in climb.world.here.waiting)
        barred = doors.why_barred(climb.world, room_id)
        travel = Row("Go there", partial(self.travel, room_id), "Enter", barred=barred)
        self.choices.offer([travel], " ".join(facts))

    def travel(self, room: int) -> None:
        """Nothing, in a replay."""

    def _graph_state(self) -> GraphState:
        climb, here, marks = self.climb, self.climb.world.here, {}
        keys = {row.room: row.key or "" for row in self.choices.rows}
        found = doors.found_secrets(climb.world)
        secrets = climb.world.floor.secrets if here.revealed else found
        for room in range(len(climb.world.floor.rooms)):
            style = (
                "here" if room == here.room else _ROOM_STYLES[doors.room_status(climb.world, room)]
            )
            if style == "open" and doors.why_barred(climb.world, room):
                style = "unknown"
            secret = any(each.room == room for each in secrets)
            marks[room] = Mark(
                style, doors.knows_type(climb.world, room), keys.get(room, ""), secret
            )
        row = self.choices.highlighted
        pointed = row.room if row and self.looking is None else self.looking
        return GraphState(
            climb.content,
            climb.world.floor,
            marks,
            here.room if self.looking is None else self.looking,
            links_along([here.room, pointed]) if pointed is not None else (),
            pointed,
            any(secret.leads == "shortcut" for secret in found),
        )
