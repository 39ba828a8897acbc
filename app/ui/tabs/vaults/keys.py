"""The help text and the keys that the Vaults tab adds to the painter's own."""

from textual.binding import Binding

from app.ui.documents import editor
from app.ui.editor import keys as painter_keys
from app.ui.editor.keys import bind_key

BASICS = """
A vault is a room that you design. The generator deals it onto real
floors, and you meet it in play.

Begin   {library.new} in the library, or {library.open} to open one of ours.
Choose  Click a thing in the palette, or press its key.
Paint   Click, or move with the arrows and press {vaults.act}.
Check   The line under the map says what is wrong, and where.
Play    {vaults.play} drops you at its entrance.
Save    {vaults.save} saves, and {vaults.undo} undoes.

{vaults.actions} lists every action, and {vaults.find} finds anything to paint.
"""
HELP = """
A line, a room or a selection takes a drag, or {vaults.act} at each end. Shift and an arrow drags
by keyboard, and the right button picks up what is under it.

A lever and a sealed door pair up as they are painted. To join others, take the {vaults.wire} tool
and go from a lever or a monster to a door, or to a tile that it should change.
{vaults.change} changes the thing under the cursor: a monster's
stance, what a chest holds, or what else a seed may put there.
"""

TIPS = (
    " Nothing to mend. {vaults.play} plays it, and {vaults.bot} has the bot try it.\n"
    " A palette key fills the brush. {vaults.act} paints, and Shift+arrows drag.\n"
    " {vaults.change} changes the thing under the cursor, and {vaults.details} the name and tier."
)

SHORTCUTS = {
    "vaults.undo": "Undo", "vaults.redo": "Redo", "vaults.change": "Change",
    "vaults.mirror": "Mirror", "vaults.turn": "Turn", "vaults.flip": "Flip",
    "vaults.resize": "Resize", "vaults.toml": "TOML", "vaults.bot": "Bot",
    "vaults.impact": "Impact", "vaults.inspect": "Inspect",
}  # fmt: skip

TOOL_BUTTONS = {f"vaults.{tool}": name for tool, (_, name) in painter_keys.TOOLS.items()}

_OWN = [
    bind_key("resize", "z", "edit('resize')", "Resize"),
    bind_key("crop", "Z", "edit('crop')", "Crop to the selection"),
    bind_key("mend", "ctrl+l", "do('mend')", "Wall in, add entrances and mend"),
    bind_key("next_seed", "n", "do('step_seed(1)')", "Preview the next seed"),
    bind_key("previous_seed", "p", "do('step_seed(-1)')", "Preview the previous seed"),
    bind_key("seed", "S", "do('ask_seed')", "Type the preview's seed"),
    bind_key("toml", "ctrl+u", "do('toml')", "Show the TOML, or the floor"),
    bind_key("impact", "A", "playtest('show_impact')", "Impact: what the edits affect"),
    bind_key("inspect", "I", "playtest('inspect')", "Inspect it on its floor"),
]

MENU: list[Binding] = [*editor.MAIN_KEYS, *painter_keys.MENU, *_OWN, *editor.OTHER_KEYS]
BINDINGS = [
    *_OWN,
    bind_key("page_up", "pageup", "do('page(-1)')", "Scroll the side panel up"),
    bind_key("page_down", "pagedown", "do('page(1)')", "Scroll the side panel down"),
]
