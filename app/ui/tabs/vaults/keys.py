"""The painter's keys. All act before the focused widget, which keeps type-ahead in order."""

from collections.abc import Sequence

from textual.binding import Binding, BindingType

from app.ui.keymap import bind, moves
from app.ui.tabs.vaults import supplies
from app.ui.tabs.vaults.paint.easel import Easel, Tool
from app.ui.tabs.vaults.paint.reshape import FLIP_ACROSS, FLIP_DOWN, TURN
from app.ui.widgets.footer import Hint

HELP = """
A vault is a room that you design, and the generator deals it onto real floors. In the library,
{library.new} begins one. Choose a thing from the palette, or search for one with {vaults.find},
and click or press {vaults.act} to paint it. {vaults.play} drops you at its entrance.

A line, a room or a selection takes a drag, or {vaults.act} at each end. Shift and an arrow drags
by keyboard, and the right button picks up what is under it.

A lever and a sealed door pair up as they are painted. To join others, take the {vaults.wire} tool
and go from the lever to the door. {vaults.change} changes the thing under the cursor: a monster's
stance, what a chest holds, or what else a seed may put there.
"""
HELP = "\n\n".join(" ".join(paragraph.split()) for paragraph in HELP.split("\n\n"))

TIPS = (
    " Nothing to mend. {vaults.play} plays it, and {vaults.bot} has the bot try it.\n"
    " A palette key fills the brush. {vaults.act} paints, and Shift+arrows drag.\n"
    " {vaults.change} changes the thing under the cursor, and {vaults.details} the name and tier."
)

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


def _bind(name: str, keys: str, action: str, label: str) -> Binding:
    action = action if name.startswith("drag") else f"do({action!r})"
    return bind(f"vaults.{name}", keys, action, label, priority=True)


ACTIONS = [
    _bind("play", "P", "play", "Playtest"),
    _bind("save", "ctrl+s", "save", "Save"),
    _bind("undo", "u,ctrl+z", "undo(-1)", "Undo"),
    _bind("redo", "U,ctrl+y", "undo(1)", "Redo"),
    _bind("details", "d", "details", "Name, tier, kind and notes"),
    _bind("find", "slash", "find", "Find a tile or thing to paint"),
    _bind("change", "e", "change", "Change the thing under the cursor"),
    _bind("mirror", "y", "mirror", "Mirror painting"),
    _bind("turn", "Q", f"orient({TURN})", "Turn a quarter right"),
    _bind("flip", "F", f"orient({FLIP_ACROSS})", "Flip left to right"),
    _bind("flip_down", "D", f"orient({FLIP_DOWN})", "Flip top to bottom"),
    _bind("resize", "z", "resize", "Resize"),
    _bind("select_all", "ctrl+a", "select_all", "Select all"),
    _bind("copy", "c", "copy", "Copy"),
    _bind("cut", "ctrl+x", "cut", "Cut"),
    _bind("paste", "V,ctrl+v", "paste", "Paste"),
    _bind("grab", "g", "grab", "Move the selection"),
    _bind("clear", "delete,backspace", "clear", "Clear the selection or the tile"),
    _bind("crop", "Z", "crop", "Crop to the selection"),
    _bind("mend", "ctrl+l", "mend", "Wall in, add entrances and mend"),
    _bind("tidy", "Y", "tidy", "Tidy the legend"),
    _bind("problem", "ctrl+n", "problem", "Go to the next problem"),
    _bind("next_seed", "n", "flip_seed(1)", "Preview the next seed"),
    _bind("previous_seed", "p", "flip_seed(-1)", "Preview the previous seed"),
    _bind("seed", "S", "seed", "Type the preview's seed"),
    _bind("toml", "ctrl+u", "toml", "Show the TOML, or the floor"),
    _bind("bot", "B", "bot", "Have the bot try it"),
    _bind("impact", "A", "impact", "Impact: what the edits affect"),
    _bind("inspect", "I", "inspect", "Inspect it on its floor"),
    _bind("save_copy", "ctrl+d", "save_copy", "Save as a copy"),
    _bind("new", "N", "new", "New vault"),
]
"""Those that the Actions menu lists."""

BINDINGS: list[BindingType] = [
    *moves("step", priority=True),
    *(_bind(f"drag_{way}", k, f"drag{d}", f"Drag {way}") for way, (k, d) in _DRAGS.items()),
    _bind("act", "space,enter", "act", "Use the tool here"),
    *(_bind(tool, key, f"tool('{tool}')", f"Tool: {tool}") for tool, (key, _) in TOOLS.items()),
    *ACTIONS,
    _bind("actions", "a", "actions", "Actions"),
    _bind("page_up", "pageup", "page(-1)", "Scroll the side panel up"),
    _bind("page_down", "pagedown", "page(1)", "Scroll the side panel down"),
    _bind("back", "escape", "back", "Call off, or back to the library"),
    *(
        bind(
            each.binding, each.keys, f"do('supply({index})')", f"Paint: {each.name}", priority=True
        )
        for index, each in enumerate(supplies.KEYED)
    ),
]

_ACT = {
    "brush": "Paint",
    "fill": "Fill",
    "eraser": "Erase",
    "eyedropper": "Pick up",
    "line": "Start here",
    "wire": "From this lever",
}


def hints(easel: Easel, on_canvas: bool, reading: bool) -> Sequence[Hint]:
    """`reading` while the side panel shows something other than the floor."""
    if not on_canvas:
        return [_hint("act", "Choose"), _hint("back", "Canvas")]
    if easel.tool == "type":
        return [_hint("back", "Stop typing"), _hint("save", "Save")]
    if easel.carried:
        return [_hint("act", "Put down"), _hint("turn", "Turn"), _hint("flip", "Flip"), _CALL_OFF]
    if easel.path and easel.tool not in ("brush", "eraser"):
        return [_hint("act", "To this door" if easel.tool == "wire" else "End here"), _CALL_OFF]
    if easel.selection:
        names = {"grab": "Move", "copy": "Copy", "cut": "Cut", "clear": "Clear", "crop": "Crop"}
        return [
            *map(_hint, names, names.values()),
            _hint("turn", "Turn"),
            _hint("back", "Deselect"),
        ]
    names = {
        "act": _ACT.get(easel.tool, "First corner"),
        "find": "Find",
        "play": "Play",
        "save": "Save",
        "actions": "Actions",
        "back": "Back" if reading else "Library",
        "undo": "Undo",
        "change": "Change",
        "details": "Details",
        "next_seed": "Next seed",
    }
    return list(map(_hint, names, names.values()))


def _hint(name: str, words: str) -> Hint:
    return f"vaults.{name}", words


_CALL_OFF = _hint("back", "Call off")
