"""The painter's one-key commands: choosing a tool or a brush, undo, the clipboard and reshaping."""

import re
from collections.abc import Callable

from app.ui.dialogs import Prompt
from app.ui.editor import reshape
from app.ui.editor.palette import ENTRIES_WITH_KEYS
from app.ui.editor.shapes import MIRRORS
from app.ui.editor.tile_dialogs import TileDialogs
from app.ui.editor.tools import Tool, Tools
from app.ui.host import Host
from generation.authored.model import MAP_LIMIT, SMALLEST
from generation.errors import UsageError


class EditCommands:
    """`redraw` is for a change that comes later, when a dialog closes."""

    def __init__(self, studio: Host, tools: Tools, redraw: Callable[[], None]) -> None:
        self._studio, self._tools, self._redraw = studio, tools, redraw
        self._dialogs = TileDialogs(studio, tools, redraw)

    def _tell(self, message: str) -> None:
        self._studio.tell(message, seconds=2)

    def choose_tool(self, tool: Tool) -> None:
        self._tools.choose(tool)

    def choose_brush(self, index: int) -> None:
        self._dialogs.choose_brush(ENTRIES_WITH_KEYS[index])

    def find_brush(self) -> None:
        self._dialogs.choose_brush()

    def change_tile(self) -> None:
        self._dialogs.change_tile()

    def set_off(self) -> None:
        from app.ui.editor.reactions import set_off_at_cursor

        set_off_at_cursor(self._studio, self._tools)

    def next_mirror(self) -> None:
        self._tools.mirror = (self._tools.mirror + 1) % len(MIRRORS)

    def undo(self, by: int) -> None:
        if not self._tools.undo(by):
            self._tell(f"There is nothing to {'undo' if by < 0 else 'redo'}.")

    # The selection

    def select_all(self) -> None:
        self._tools.select(self._tools.drawing.box)

    def _has_selection(self) -> bool:
        tools = self._tools
        if tools.tool == "select" and (tools.path or tools.carried):
            tools.finish()
        if not tools.selection:
            self._tell(
                f"Select something first, with {self._studio.keymap.label('vaults.select')}."
            )
        return bool(tools.selection)

    def copy(self) -> None:
        if self._has_selection():
            self._tools.copy()
            self._tell(f"Copied. {self._studio.keymap.label('vaults.paste')} pastes it.")

    def cut(self) -> None:
        if self._has_selection():
            self._tools.copy()
            self._tools.clear()

    def paste(self) -> None:
        if self._tools.clipboard:
            self._tools.carry(self._tools.clipboard)
        else:
            self._tell("Nothing has been copied yet.")

    def move_selection(self) -> None:
        tools = self._tools
        is_idle = not (tools.selection or tools.path or tools.carried)
        if not (is_idle and tools.lift_thing()) and self._has_selection():
            tools.lift()

    def clear(self) -> None:
        self._tools.clear()

    # The whole drawing

    def orient(self, way: int) -> None:
        tools = self._tools
        if not tools.drawing.is_map or tools.carried or self._has_selection():
            tools.orient(way)

    def crop(self) -> None:
        if self._has_selection() and (box := self._tools.selection):
            self._tools.replace_with(reshape.cropped(self._tools.drawing, box))

    def resize(self) -> None:
        def apply(typed: str) -> None:
            self._tools.replace_with(reshape.resized(self._tools.drawing, *parse_size(typed)))
            self._redraw()

        def check(typed: str) -> str:
            return "{}x{}".format(*parse_size(typed))

        box = self._tools.drawing.box
        text = "Width and height, walls included. The plainest rows are repeated or taken out."
        prompt = Prompt("Resize", text, value=f"{box.width}x{box.height}", check=check)
        self._studio.open(prompt, apply)

    def tidy_legend(self) -> None:
        drawing = self._tools.drawing
        used = {g: o for g, o in drawing.padded.legend.items() if g in drawing.padded.meanings}
        self._tools.commit(drawing.changed(legend=used))


def parse_size(typed: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[x×*, ]\s*([0-9]{1,9})\s*", typed.lower())
    if not found or not all(SMALLEST <= int(n) <= MAP_LIMIT for n in found.groups()):
        raise UsageError(f"Give two numbers from {SMALLEST} to {MAP_LIMIT}, such as 11x9.")
    return int(found[1]), int(found[2])
