"""Edits a plan on its graph, by keys or by mouse."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from operator import call
from typing import Any

from textual.content import Content

from app.storage.recipe_file import KeyPath, value_at
from app.ui.dialogs import Action, Choice, Menu, Prompt
from app.ui.help import with_keys
from app.ui.host import Host
from app.ui.latest_job import LatestJob
from app.ui.map.mouse import RIGHT_BUTTON
from app.ui.map.view import MapView
from app.ui.tabs.seeds.plan import edits
from app.ui.tabs.seeds.plan.graph_drawing import Part, door_tile, draw_plan
from app.ui.tabs.seeds.plan.graph_layout import GraphLayout, Pair, lay_out
from app.ui.tabs.seeds.plan.plan_fault import PlanFault, fault_in
from app.ui.tabs.seeds.recipe.draft import RecipeDraft
from app.ui.tabs.seeds.recipe.table_keys import keys_of
from app.ui.tabs.seeds.recipe.value_dialogs import ask_for_value
from app.ui.text import fit, line, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from generation.content.plan import MOST_ROOMS, LinkDoor, Plan, PlanLink, PlanRoom
from generation.errors import UsageError
from generation.generator import Sources
from generation.model.geometry import Pos

_DOORS: dict[LinkDoor | None, str] = {
    None: "A plain door or none, by the seed",
    "open": "An open door",
    "closed": "A closed door",
    "locked": "A locked door, which needs a key",
    "sealed": "A sealed door, which needs a lever",
    "secret": "A secret wall",
}
_LOCK_NAMES = ("iron", "brass", "bone", "silver", "copper", "jade", "glass", "gold")
_LONGEST_NAME = 60
_QUICK_LINKS = 12
"""A plan with more links than this takes long enough to check and arrange that a thread does it."""
_MARGIN = 4
"""Blank tiles below the graph, into which a new room can be dragged."""


class PlanGraph(MapView):
    """Tells `on_gesture` where the mouse went down and where it came up, and with which button."""

    def __init__(self, on_gesture: Callable[[Pos, Pos, int], object]) -> None:
        super().__init__(id="graph")
        self.border_title = "Plan"
        self._on_gesture, self._start = on_gesture, (0, 0)

    def on_map_view_pressed(self, event: MapView.Pressed) -> None:
        self._start = event.at

    def on_map_view_dragged(self, event: MapView.Dragged) -> None:
        self.cursor = event.at

    def on_map_view_released(self, event: MapView.Released) -> None:
        self.cursor = None
        studio_of(self).soon(self._on_gesture, self._start, event.at, event.button)


class PlanEditor:
    def __init__(
        self,
        draft: RecipeDraft,
        sources: Callable[[], Sources],
        set_key: Callable[[KeyPath, Any], object],
        on_selected: Action,
        on_stale: Action,
    ) -> None:
        self._draft, self._sources = draft, sources
        self._set_key, self._on_selected, self._on_stale = set_key, on_selected, on_stale
        self.graph = PlanGraph(self._gesture)
        self.plan = Plan(links=())
        self.selected: Part | None = None
        self.fault: PlanFault | None = None
        self.layout = lay_out((), ())
        """While `arranging`, it is that of an earlier plan."""
        self._shape: tuple[tuple[str, ...], tuple[Pair, ...]] = (), ()
        self._arranger, self._checker = LatestJob(self.graph), LatestJob(self.graph)

    @property
    def _studio(self) -> Host:
        return studio_of(self.graph)

    @property
    def _rooms(self) -> list[str]:
        return edits.rooms_in(self.plan)

    @property
    def _parts(self) -> list[Part]:
        return [*self._rooms, *self.plan.links]

    @property
    def _room(self) -> str | None:
        """The selected room, or the far end of the selected link."""
        return self.selected.b if isinstance(self.selected, PlanLink) else self.selected

    @property
    def arranging(self) -> bool:
        return self._arranger.busy or self._checker.busy

    def _arrange(self) -> None:
        def arranged(layout: GraphLayout) -> None:
            self.layout = layout
            self._on_stale()

        rooms = tuple(sorted(self._rooms, key=lambda name: name != self.plan.entry))
        links = tuple((link.a, link.b) for link in self.plan.links)
        if (rooms, links) == self._shape:
            return
        self._shape = rooms, links
        if len(links) > _QUICK_LINKS:
            self._arranger.run(partial(lay_out, rooms, links), arranged, self._studio.warn)
        else:
            self._arranger.cancel()
            self.layout = lay_out(rooms, links)

    def _check(self) -> None:
        def checked(fault: PlanFault | None) -> None:
            self.fault = fault
            self._on_stale()

        if len(self.plan.links) > _QUICK_LINKS:
            self.fault = None
            self._checker.run(partial(fault_in, self.plan), checked, self._studio.warn)
        else:
            self._checker.cancel()
            self.fault = fault_in(self.plan)

    def load(self, plan: Plan | None) -> None:
        if plan and plan != self.plan:
            self.plan, room = plan, self._room
            if self.selected not in self._parts:
                self.selected = room if room in self._rooms else next(reversed(self._rooms), None)
            self._check()
            self._arrange()

    def _commit(self, plan: Plan, selected: Part | None = None) -> None:
        self.selected = selected or self.selected
        self._set_key(("plan",), plan.to_toml())

    # Drawing

    def tile_of(self, part: Part) -> Pos:
        if isinstance(part, PlanLink):
            return door_tile(self.layout, part)
        box = self.layout.rooms[part]
        return box.x + box.width // 2, box.y

    def draw(self, active: bool) -> None:
        self.graph.border_subtitle = plain("arranging…" * self.arranging, "$accent")
        if self.arranging:
            return
        selected, faulty = self.selected if active else None, self.fault.parts if self.fault else ()
        cells = draw_plan(self.plan, self.layout, selected, faulty, self._studio.look)
        blank = cells[0][0]._replace(text="  ")
        self.graph.show([*cells, *[[blank] * len(cells[0])] * _MARGIN])
        self.graph.has_minimap = len(self._rooms) > MOST_ROOMS // 3
        if self.selected:
            self.graph.follow(self.tile_of(self.selected), _MARGIN)

    def hints(self) -> Sequence[Hint]:
        if isinstance(self.selected, PlanLink):
            return [("recipe.change", "Door"), ("recipe.clear", "Remove")]
        return [("plan.add", "Add"), "plan.link", ("recipe.change", "Edit")]

    def explanation(self) -> Content:
        keymap, link = self._studio.keymap, self.selected
        held = {name for room in self.plan.rooms.values() for name in (*room.key, *room.lever)}
        for opener in ("key", "lever"):
            for name in edits.openers_needed(self.plan, opener):
                if name not in held:
                    advice = f" Select a room before it, and press {{plan.{opener}}}."
                    cause = f'✗ The "{name}" door has no {opener} yet.'
                    return line((cause, "$error"), with_keys(advice, keymap))
        if self.fault:
            return plain(f"✗ {self.fault.text}", "$error")
        if isinstance(link, PlanLink):
            opened_by = f': "{link.lock or link.wire}"' * bool(link.lock or link.wire)
            return line((f"{link.a} to {link.b}  ", "bold"), f"{_DOORS[link.door]}{opened_by}.")
        words = (
            "The arrows select a room, or a link to give it a door. {recipe.clear} removes it."
            " Drag from a room to another to link them, or to a free place to add one."
        )
        return with_keys(words, keymap)

    # Selecting

    def select(self, part: Part) -> None:
        self.selected = part
        self._on_selected()

    def move(self, dx: int, dy: int) -> None:
        if self.arranging or not self.selected:
            return
        (x, y), ranked = self.tile_of(self.selected), []
        for part in self._parts:
            to_x, to_y = self.tile_of(part)
            along, aside = (to_x - x) * dx + (to_y - y) * dy, (to_x - x) * dy + (to_y - y) * dx
            if along > 0:
                ranked.append((along + 3 * abs(aside), part))
        if ranked:
            self.select(min(ranked, key=lambda each: each[0])[1])

    def select_next(self) -> None:
        parts = self._parts
        if self.selected:
            self.select(parts[(parts.index(self.selected) + 1) % len(parts)])

    def _part_at(self, at: Pos) -> Part | None:
        layout = self.layout
        rooms: list[Part] = [name for name, box in layout.rooms.items() if box.holds(at)]
        links: list[Part] = [link for link in self.plan.links if at in layout.links[link.a, link.b]]
        return next(iter(rooms or links), None)

    def _gesture(self, start: Pos, end: Pos, button: int) -> None:
        if self.arranging:
            return
        first, last, was = self._part_at(start), self._part_at(end), self.selected
        if not first:
            return
        self.select(first)
        if first == last and (was == first or button == RIGHT_BUTTON):
            self.change()
        elif isinstance(first, str) and isinstance(last, str):
            self._link(first, last)
        elif isinstance(first, str):
            self.add_room()

    # Rooms

    def _ask_for_name(
        self, title: str, text: str, value: str, taken: Sequence[str], then: Callable[[str], object]
    ) -> None:
        def check(typed: str) -> str:
            name = typed.strip()
            if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
                raise UsageError(f"a name has from 1 to {_LONGEST_NAME} letters")
            if name in taken:
                raise UsageError(f'"{name}" is taken; choose another name')
            return name

        self._studio.open(Prompt(title, text, value=value, check=check), then)

    def add_room(self) -> None:
        rooms, beside = self._rooms, self._room

        def add(name: str) -> None:
            alone = replace(self.plan, rooms={name: PlanRoom()})
            self._commit(edits.with_link(self.plan, beside, name) if beside else alone, name)

        if len(rooms) >= MOST_ROOMS:
            raise UsageError(f"a plan has {MOST_ROOMS} rooms at most")
        name = next(name for n in count(len(rooms) + 1) if (name := f"room{n}") not in rooms)
        self._ask_for_name("Add a room", f"Linked to {beside}." * bool(beside), name, rooms, add)

    def _rename(self, old: str) -> None:
        def rename(new: str) -> None:
            self._commit(edits.renaming_room(self.plan, old, new), new)

        self._ask_for_name("Rename", "", old, [name for name in self._rooms if name != old], rename)

    def link(self) -> None:
        if room := self._room:
            linked = {end for e in self.plan.links if room in (e.a, e.b) for end in (e.a, e.b)}
            others = [Choice(name, name) for name in self._rooms if name not in {room, *linked}]
            text = "It is linked to every other room already." * (not others)
            menu = Menu(f"Connect {room} to", others, text=text, width=48)
            self._studio.open(menu, partial(self._link, room))

    def _link(self, a: str, b: str) -> None:
        if (plan := edits.with_link(self.plan, a, b)) != self.plan:
            self._commit(plan, plan.links[-1])

    def set_entry(self) -> None:
        self._commit(replace(self.plan, entry=self._room))

    def set_exit(self) -> None:
        self._commit(replace(self.plan, exit=None if self.plan.exit == self._room else self._room))

    def put_key(self) -> None:
        self._put("key", "locked")

    def put_lever(self) -> None:
        self._put("lever", "sealed")

    def _put(self, opener: edits.Opener, door: str) -> None:
        room, names = self._room or "", edits.openers_needed(self.plan, opener)

        def put(name: str) -> None:
            self._commit(edits.toggling_opener(self.plan, room, opener, name), room)

        if not names:
            self._studio.tell(f"No door is {door} yet. Select a link, and change its door.")
        elif len(names) == 1:
            put(names[0])
        else:
            here = getattr(self.plan.room(room), opener)
            rows = [Choice(name, f"{name}{' (take it out)' * (name in here)}") for name in names]
            self._studio.open(Menu(f"Put a {opener} in {room}", rows, width=48), put)

    def remove(self) -> None:
        if isinstance(self.selected, PlanLink):
            self._commit(edits.replacing_link(self.plan, self.selected, None))
        elif self.selected:
            self._commit(edits.without_room(self.plan, self.selected))

    # The menus

    def change(self) -> None:
        if isinstance(self.selected, PlanLink):
            self._studio.open(self._link_menu(self.selected), call)
        elif self.selected:
            self._studio.open(self._room_menu(self.selected), call)

    def _room_menu(self, room: str) -> Menu[Action]:
        rows: list[Choice[Action]] = [
            Choice(partial(self._rename, room), "Rename"),
            Choice(self.add_room, "Add a room beside it"),
            Choice(self.link, "Connect it to a room"),
            Choice(self.put_key, "Put a key here, or take it out"),
            Choice(self.put_lever, "Put a lever here, or take it out"),
            Choice(self.set_entry, "Make it the entry"),
            Choice(self.set_exit, "Not the exit" if self.plan.exit == room else "Make it the exit"),
            Choice(self.remove, "Remove"),
        ]
        for key in keys_of(PlanRoom, ("plan", "rooms", room)):
            if key.name not in ("key", "lever"):
                then, sources = partial(self._set_key, key.path), self._sources()
                ask = partial(ask_for_value, self._studio, self._draft, key, sources, then)
                value = key.shown(value_at(self._draft.table, key.path))
                rows.append(Choice(ask, line((fit(key.name, 17), "$secondary"), value), key.help))
        return Menu(room, rows, width=48)

    def _link_menu(self, link: PlanLink) -> Menu[Action]:
        turned = replace(link, a=link.b, b=link.a)
        rows: list[Choice[Action]] = [
            Choice(partial(self._set_door, link, door), text) for door, text in _DOORS.items()
        ]
        rows += [
            Choice(partial(self._replace, link, turned), f"Hang the door at {link.a}'s end"),
            Choice(self.remove, "Remove the link"),
        ]
        return Menu(f"{link.a} to {link.b}", rows, start=list(_DOORS).index(link.door), width=48)

    def _replace(self, old: PlanLink, new: PlanLink) -> None:
        self._commit(edits.replacing_link(self.plan, old, new), new)

    def _set_door(self, link: PlanLink, door: LinkDoor | None) -> None:
        bare = PlanLink(link.a, link.b, door)
        used = [each.lock or each.wire or "" for each in self.plan.links if each != link]
        name = link.lock or link.wire or next((n for n in _LOCK_NAMES if n not in used), "")
        if door == "locked":
            text = "Name the lock. Its key will have the same name."
            self._ask_for_name(
                "Lock", text, name, used, lambda n: self._replace(link, replace(bare, lock=n))
            )
        elif door == "sealed":
            text = "Name the wire that runs to its levers. Doors may share one."
            self._ask_for_name(
                "Seal", text, name, (), lambda n: self._replace(link, replace(bare, wire=n))
            )
        else:
            self._replace(link, bare)
