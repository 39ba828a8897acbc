"""The forms for a map's details, and for a room's name and words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from textual.app import ComposeResult

from app.ui.documents.form import UNTITLED, Form, WordCycler, WordSelector, text_box
from app.ui.editor.commands import parse_size
from app.ui.editor.drawing import Drawing
from app.ui.widgets.footer import Hint
from app.ui.widgets.text_field import TextField, wait_for_typing
from generation.authored import values
from generation.authored.maps.details import MapRoom
from generation.authored.model import TIER_NAMES, Vault
from generation.content.model import Content
from generation.errors import UsageError
from generation.model.floor import Room


class MapForm(Form[Vault]):
    """Escape keeps what was typed, unless the map is `new`: then it cancels."""

    DEFAULT_CSS = "MapForm #hook { height: 4; margin-bottom: 0; }"

    def __init__(self, vault: Vault, content: Content, *, new: bool = False) -> None:
        super().__init__("New map" if new else "Details", width=64)
        self._vault, self._new, details = vault, new, vault.details
        self._themes = [None, *content.palettes]
        names = ["to suit the tier", *(palette.name for palette in content.palettes.values())]
        theme = self._themes.index(details.theme) if details.theme in self._themes else 0
        self._name_field = TextField("" if new else vault.name, UNTITLED, max_length=0)
        self._size_field = TextField("{}x{}".format(*Drawing.of(vault).area[2:]))
        self._tier = WordSelector([str(n + 1) for n in range(len(TIER_NAMES))], vault.tier - 1)
        self._theme = WordCycler(names, theme)
        self._way_down = WordSelector(("stairs down", "none"), not details.way_down)
        self._hook = text_box(details.hook, "Why would anyone come? Left empty, one is written.")

    def body(self) -> ComposeResult:
        yield from self.rows(
            {
                "Name": self._name_field,
                "Size": self._size_field,
                "Tier": self._tier,
                "Theme": self._theme,
                "Way on": self._way_down,
                "Hook": self._hook,
            }
        )

    def hints(self) -> Sequence[Hint]:
        return [("form.accept", "Start drawing" if self._new else "Done"), "form.down"]

    def on_mount(self) -> None:
        self.set_focus(self._name_field)

    def _filled(self) -> tuple[Vault, str]:
        """The map as the form has it, and why its size will not do."""
        try:
            vault, problem = resized(self._vault, *parse_size(self._size_field.value)), ""
        except UsageError as error:
            vault, problem = self._vault, str(error)
        details = replace(
            vault.details,
            theme=self._themes[self._theme.index],
            way_down=not self._way_down.index,
            hook=values.text(self._hook.text),
        )
        name = values.line(self._name_field.value) or UNTITLED
        return replace(vault, name=name, tier=self._tier.index + 1, details=details), problem

    async def action_accept(self) -> None:
        await wait_for_typing(self.focused)
        vault, problem = self._filled()
        if problem:
            self.problem.show(problem)
            self.set_focus(self._size_field)
        else:
            self.finish(vault)

    def action_cancel(self) -> None:
        self.finish(None if self._new else self._filled()[0])


def resized(vault: Vault, width: int, height: int) -> Vault:
    """Rock is added or taken away, to the right and below. Nothing that is drawn is cut off."""
    drawing = Drawing.of(vault)
    if drawing.area[2:] == (width, height):
        return vault
    dug = drawing.dug(drawing.area)
    needs = [max((at[axis] + 2 for at in dug), default=0) for axis in (0, 1)]
    if width < min(needs[0], drawing.area.width) or height < min(needs[1], drawing.area.height):
        raise UsageError(
            "What is drawn needs {}x{}. Erase or move some of it first.".format(*needs)
        )
    rows = (*drawing.padded.rows, *[""] * height)[:height]
    filled = tuple(row[:width].replace(" ", "#").ljust(width, "#") for row in rows)
    return replace(vault, rows=filled, details=replace(vault.details, size=None))


class RoomForm(Form[dict[str, Any]]):
    """Its result, on Escape too, holds those of a `MapRoom`'s fields that were changed."""

    DEFAULT_CSS = "RoomForm #text { height: 9; }"

    def __init__(self, room: Room, entry: MapRoom) -> None:
        """`room` has the words that would be printed, and `entry` those that the map holds."""
        super().__init__(f"Room {room.number}", width=72)
        self._room = room
        self._name_field = TextField(room.name or "", "Left empty, one is chosen.", max_length=0)
        self._words = text_box(room.text or "", "To read aloud. Left empty, it is written for you.")
        self._light = WordSelector(("lit", "dark"), entry.dark)

    def body(self) -> ComposeResult:
        yield from self.rows({"Name": self._name_field, "Text": self._words, "Light": self._light})

    def hints(self) -> Sequence[Hint]:
        return ["form.accept", "form.down"]

    def on_mount(self) -> None:
        self.set_focus(self._name_field)

    async def action_accept(self) -> None:
        await wait_for_typing(self.focused)
        self.finish(self._changes())

    def action_cancel(self) -> None:
        self.finish(self._changes())

    def _changes(self) -> dict[str, Any]:
        typed = {
            "name": values.line(self._name_field.value) or None,
            "text": values.text(self._words.text) or None,
            "dark": bool(self._light.index),
        }
        return {key: new for key, new in typed.items() if new != getattr(self._room, key)}
