"""Keeping, naming, splitting and joining the rooms of the open map."""

from collections.abc import Callable
from functools import partial
from operator import call
from typing import Any

from app.ui.dialogs import Action, Choice, Menu
from app.ui.dialogs.picker import Picker
from app.ui.host import Host
from app.ui.tabs.maps.analysis import MapAnalysis
from app.ui.tabs.maps.document import MapDocument
from app.ui.tabs.maps.forms import RoomForm
from generation.authored.maps.room_edits import MapRooms, with_area_kept
from generation.authored.model import Vault
from generation.model.geometry import Box, manhattan


class RoomActions:
    """They act on the selection, or on the room under the cursor."""

    def __init__(
        self, studio: Host, document: MapDocument, analysis: MapAnalysis, changed: Action
    ) -> None:
        self._studio, self._document, self._changed = studio, document, changed
        self._analysis, self._tools = analysis, document.tools
        self._at = self._tools.cursor
        if (box := self._tools.selection) and analysis.room_at(self._at) is None:
            # A drag often ends on a wall.
            rooms = analysis.floor.grid.union(room.tiles for room in analysis.rooms.rooms)
            inside = (at for at in box.tiles() if at in rooms)
            self._at = next(inside, self._at)
        self._index = analysis.room_at(self._at)

    def _commit(self, vault: Vault, message: str = "") -> None:
        self._document.commit(vault)
        self._changed()
        if message:
            self._studio.tell(message, seconds=2)

    def _named_rooms(self) -> MapRooms:
        return MapRooms(self._analysis.named, self._analysis.sources.content)

    # Keeping

    def keep(self) -> None:
        """What is kept already is let go."""
        analysis, box = self._analysis, self._tools.selection
        if box:
            self._keep_area(box)
        elif self._index is not None:
            entry, tiles = analysis.rooms.rooms[self._index]
            keep = not (entry.keep or tiles <= analysis.kept)
            vault = analysis.rooms.changed(self._at, keep=keep)
            self._commit(vault if keep else with_area_kept(vault, tiles.grown(), keep=False))
        else:
            self._studio.tell("Put the cursor in a room, or select an area, to keep it.")

    def _keep_area(self, box: Box) -> None:
        analysis, vault = self._analysis, self._analysis.vault
        grid, walls = analysis.floor.grid, analysis.survey.walls
        tiles = grid.tiles(filter(grid.holds, box.tiles()))
        if (dug := tiles - walls) <= analysis.kept and tiles.overlaps(analysis.kept):
            for room in analysis.rooms.rooms:
                if room.entry.keep and room.tiles <= tiles:
                    rooms = MapRooms(vault, analysis.sources.content)
                    vault = rooms.changed(room.tiles[0], keep=False)
            self._commit(with_area_kept(vault, tiles, keep=False))
        else:
            # No corridor could reach a room that was kept with all the wall round it.
            is_walled_in = dug and dug <= tiles.shrunk()
            self._commit(with_area_kept(vault, dug if is_walled_in else tiles))

    # The menu

    def menu(self) -> None:
        analysis, index = self._analysis, self._index
        if not analysis.floor.rooms:
            self._studio.tell("There is no room yet. Open ground two tiles wide makes one.")
        elif index is None:
            self._choose_room("Go to a room", analysis.in_key_order(), self._go_to)
        else:
            is_kept, has_others = analysis.rooms.rooms[index].entry.keep, analysis.floor.rooms[1:]
            go = partial(self._choose_room, "Go to a room", analysis.in_key_order(), self._go_to)
            choices = [
                Choice[Action](partial(self._describe, index), "Name and describe it…"),
                Choice[Action](self.keep, "Let it be rolled" if is_kept else "Keep it"),
                Choice[Action](self._split, "Split off the part that is selected"),
                Choice[Action](
                    partial(self._join, index), "Join it with…", enabled=bool(has_others)
                ),
                Choice[Action](go, "Go to another room…", enabled=bool(has_others)),
            ]
            menu = Menu(analysis.label(index), choices, text=analysis.floor.rooms[index].text or "")
            self._studio.open(menu, call)

    def _choose_room(self, title: str, indexes: list[int], take: Callable[[int], None]) -> None:
        analysis = self._analysis
        choices = [
            Choice(partial(take, n), analysis.label(n), analysis.floor.rooms[n].text or "")
            for n in indexes
        ]
        self._studio.open(Picker(title, choices, width=72), call)

    def _go_to(self, index: int) -> None:
        self._tools.move(self._analysis.middle_of(index))
        self._changed()

    def _describe(self, index: int) -> None:
        rooms = self._named_rooms()
        form = RoomForm(self._analysis.floor.rooms[index], rooms.rooms[index].entry)

        def apply(changes: dict[str, Any]) -> None:
            if changes:
                self._commit(rooms.changed(self._at, **changes))

        self._studio.open(form, apply)

    def _split(self) -> None:
        grid, box = self._analysis.floor.grid, self._tools.selection
        part = grid.tiles(filter(grid.holds, box.tiles() if box else ()))
        self._commit(self._named_rooms().split(part), "It is two rooms now.")

    def _join(self, index: int) -> None:
        def join(other: int) -> None:
            joined = self._named_rooms().joined(self._at, analysis.middle_of(other))
            self._commit(joined, "They are one room now.")

        analysis, rooms = self._analysis, self._analysis.floor.rooms
        others = [n for n in range(len(rooms)) if n != index]
        others.sort(key=lambda n: manhattan(rooms[n].box.centre, rooms[index].box.centre))
        self._choose_room("Join it with", others, join)
