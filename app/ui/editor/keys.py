"""The painter's key bindings, and the footer's hints for them.

All act before the focused widget, which keeps keys that are typed ahead in order. The ids begin
with `vaults.` wherever the painter is used, since users' settings name them so.
"""

from collections.abc import Sequence

from textual.binding import Binding, BindingType

from app.ui.editor.palette import ENTRIES_WITH_KEYS
from app.ui.editor.reshape import FLIP_ACROSS, FLIP_DOWN, TURN
from app.ui.editor.tools import Tool, Tools
from app.ui.keymap import bind, moves
from app.ui.widgets.footer import Hint

TOOLS: dict[Tool, tuple[str, str]] = {
    "brush": ("b", "Brush"),
    "line": ("s", "Line"),
    "rectangle": ("q", "Rect"),
    "room": ("o", "Room"),
    "fill": ("f", "Fill"),
    "eraser": ("0", "Erase"),
    "eyedropper": ("i", "Pick"),
    "select": ("v", "Select"),
    "wire": ("w", "Wire"),
    "type": ("t", "Type"),
}
_DRAGS = {
    "north": ("shift+up,K", (0, -1)),
    "south": ("shift+down,J", (0, 1)),
    "west": ("shift+left,H", (-1, 0)),
    "east": ("shift+right,L", (1, 0)),
}


def bind_key(name: str, keys: str, action: str, label: str) -> Binding:
    return bind(f"vaults.{name}", keys, action, label, priority=True)


MENU = [
    bind_key("undo", "u,ctrl+z", "edit('undo', -1)", "Undo"),
    bind_key("redo", "U,ctrl+y", "edit('undo', 1)", "Redo"),
    bind_key("find", "slash", "edit('find_brush')", "Find a tile or thing to paint"),
    bind_key("change", "e", "edit('change_tile')", "Change the thing under the cursor"),
    bind_key("react", "ctrl+e", "edit('set_off')", "Set off a chain of reactions here"),
    bind_key("mirror", "y", "edit('next_mirror')", "Mirror painting"),
    bind_key("turn", "Q", f"edit('orient', {TURN})", "Turn a quarter right"),
    bind_key("flip", "F", f"edit('orient', {FLIP_ACROSS})", "Flip left to right"),
    bind_key("flip_down", "D", f"edit('orient', {FLIP_DOWN})", "Flip top to bottom"),
    bind_key("select_all", "ctrl+a", "edit('select_all')", "Select all"),
    bind_key("copy", "c", "edit('copy')", "Copy"),
    bind_key("cut", "ctrl+x", "edit('cut')", "Cut"),
    bind_key("paste", "V,ctrl+v", "edit('paste')", "Paste"),
    bind_key("grab", "g", "edit('move_selection')", "Move the selection or the thing"),
    bind_key("clear", "delete,backspace", "edit('clear')", "Clear the selection or the tile"),
    bind_key("tidy", "Y", "edit('tidy_legend')", "Tidy the legend"),
    bind_key("problem", "ctrl+n,G", "do('next_problem')", "Go to the next problem"),
]
"""Those that belong in the Actions menu."""

BINDINGS: list[BindingType] = [
    *moves("step", priority=True),
    *(bind_key(f"drag_{way}", k, f"drag{d}", f"Drag {way}") for way, (k, d) in _DRAGS.items()),
    bind_key("act", "space,enter", "do('act')", "Use the tool here"),
    *(
        bind_key(tool, key, f"edit('choose_tool', '{tool}')", f"Tool: {tool}")
        for tool, (key, _) in TOOLS.items()
    ),
    *MENU,
    bind_key("actions", "a", "do('menu')", "Actions"),
    bind_key("back", "escape", "do('back')", "Cancel, or go back"),
    *(
        bind(e.binding, e.keys, f"edit('choose_brush', {n})", f"Paint: {e.name}", priority=True)
        for n, e in enumerate(ENTRIES_WITH_KEYS)
    ),
]

_ACT = {
    "brush": "Paint",
    "fill": "Fill",
    "eraser": "Erase",
    "eyedropper": "Pick up",
    "line": "Start here",
    "wire": "From this switch",
    "corridor": "Dig from here",
}


def hints(tools: Tools, on_canvas: bool, own: Sequence[Hint]) -> Sequence[Hint]:
    """`own` is what the painter's owner adds while no stroke is under way."""
    if not on_canvas:
        return [_hint("act", "Choose"), _hint("back", "Canvas")]
    if tools.tool == "type":
        return [_hint("back", "Stop typing"), _hint("save", "Save")]
    if tools.carried and tools.carried.is_thing:
        return [_hint("act", "Put down"), _CANCEL]
    if tools.carried:
        return [_hint("act", "Put down"), _hint("turn", "Turn"), _hint("flip", "Flip"), _CANCEL]
    if tools.path and tools.tool not in ("brush", "eraser"):
        return [_hint("act", "To what it works" if tools.tool == "wire" else "End here"), _CANCEL]
    if tools.selection:
        names = {"grab": "Move", "copy": "Copy", "cut": "Cut", "clear": "Clear", "turn": "Turn"}
        return [*own, _hint("back", "Deselect"), *map(_hint, names, names.values())]
    if tools.tool == "select" and tools.drawing.is_map and tools.is_on_thing:
        return [_hint("act", "Pick up"), _hint("change", "Change"), *own]
    return [_hint("act", _ACT.get(tools.tool, "First corner")), *own]


def _hint(name: str, words: str) -> Hint:
    return f"vaults.{name}", words


_CANCEL = _hint("back", "Cancel")
