"""The help text and the keys that the Maps tab adds to the painter's own."""

from textual.binding import Binding

from app.ui.documents import browser, editor
from app.ui.editor import keys as painter_keys
from app.ui.keymap import ALL_BINDINGS, bind

BASICS = """
A map is a whole floor. Draw the rooms that matter, and the generator
makes the rest round them.

Begin   {library.new} in the list of maps. {library.import} imports one instead.
Draw    {vaults.room}, then drag out a room. {maps.stamp} stamps a vault.
Roll    {maps.roll} makes the rest, and shows several to choose from.
Play    {vaults.play} plays from the cursor.
Save    {vaults.save} saves, and {vaults.undo} undoes.
Print   {maps.export} writes a picture, a booklet or a room key.

{vaults.actions} lists every action, and {vaults.find} finds anything to paint.
"""
HELP = """
Rolling keeps what is green. {maps.keep} keeps the room under the cursor or the selection, and lets
it go again. With a selection, {maps.roll} makes only that anew. It can also roll just the monsters,
the loot or the terrain, and {maps.stock} stocks an empty map.

With the {vaults.select} tool, drag a thing to move it, and click it again to change it. By
keyboard, {vaults.act} picks it up and puts it down, and {vaults.change} changes it. {maps.room}
names, describes, splits and joins rooms. {maps.corridor} digs a corridor between two clicks.

{vaults.bot} has the bot play, and marks where it was hurt and where it died. Any floor of the Seeds
tab or of a playtest can be opened here.

In the list of maps, {library.adventures} opens your adventures: floors in order, with a goal and
words, which a friend plays from one file. Each has monsters and items of its own.
"""
ADVENTURE_HELP = """
An adventure is floors in order, with an opening, a goal and an ending. This page is all of it, from
top to bottom. {adventure.change} changes the highlighted row, each change is saved at once, and
{vaults.undo} takes it back.

{library.new} adds a floor. A map is the same in every run, and you paint it. A recipe makes a new
floor each time. The last row makes monsters and items that are this adventure's alone.

{library.play} plays from the highlighted floor. {vaults.bot} proves that the goal can be reached,
has the bot play every class, and draws how many died on each floor.

{maps.export} packs it as one zip, which a friend opens from the title screen. It also writes a
booklet, to run at a table.
"""

FIRST_STEPS = """\
From nothing to a printed dungeon:

 {library.new}  Begin a map.
 {vaults.room}  Draw the rooms that matter,
 {maps.stamp}  or stamp a vault.
 {maps.roll}  Roll the rest round them.
 {maps.export}  Print it, with a key.

Or import a map with {library.import}, or open any floor from the Seeds tab.

 {library.adventures}  Make a game for a friend."""

ADVENTURE_FIRST_STEP = (
    "Begin with a floor: press {library.new}. Then choose a goal, and write its words."
)
ADVENTURE_TIPS = (
    "{library.play} plays from the highlighted floor. {vaults.bot} has the bot play every class,"
    " and shows where it dies. {maps.export} packs it all as one file to send."
)

BLANK_TIPS = (
    " Drag out a room ({vaults.room}) or stamp a vault ({maps.stamp}) for each set piece.\n"
    " Then {maps.roll} rolls the rest of the dungeon round them."
)
UNSTOCKED_TIPS = (
    " No monster is here yet. {maps.stock} stocks it with monsters, traps and treasure.\n"
    " {maps.roll} grows more rooms round it. {vaults.play} plays it, and {maps.export} prints."
)
TIPS = (
    " {maps.keep} keeps a room, and {maps.roll} rolls the rest. {maps.room} names a room.\n"
    " Drag a thing to move it. {vaults.play} plays from the cursor, and {maps.export} prints."
)

NEEDS_WAY_IN = (
    "It needs a way in. When your rooms are drawn, {maps.roll} rolls the rest of the dungeon round"
    " them. Or paint the stairs yourself, with {paint.stairs_up}."
)

TOOL_BUTTONS = {
    "vaults.select": "Select", "vaults.brush": "Brush", "vaults.room": "Room",
    "maps.corridor": "Corridor", "vaults.line": "Line", "vaults.fill": "Fill",
    "vaults.eraser": "Erase", "vaults.wire": "Wire", "vaults.rectangle": "Rect",
    "vaults.eyedropper": "Pick", "vaults.type": "Type",
}  # fmt: skip
SHORTCUTS = {
    "maps.stamp": "Stamp", "maps.keep": "Keep", "maps.roll": "Roll", "maps.room": "Name",
    "vaults.undo": "Undo", "maps.zoom": "Zoom", "vaults.play": "Play", "maps.export": "Export",
    "vaults.bot": "Bot", "maps.overlay": "Overlay", "vaults.change": "Change",
    "vaults.details": "Details",
}  # fmt: skip


def _bind(name: str, keys: str, label: str, action: str = "") -> Binding:
    return bind(f"maps.{name}", keys, action or f"do('{name}')", label, priority=True)


_COMMANDS = [
    _bind("roll", "n", "Roll the rest, or the selection"),
    _bind("keep", "ctrl+k", "Keep this room or the selection"),
    _bind("stock", "ctrl+f", "Stock it with monsters and treasure"),
    _bind("stamp", "T", "Stamp a vault"),
    _bind("room", "M", "Name, split or join rooms"),
    _bind("export", "X", "Export or print"),
    _bind("corridor", "C", "Tool: corridor", "edit('choose_tool', 'corridor')"),
    _bind("overlay", "ctrl+o", "Overlay: locks, distance, danger…"),
    _bind("zoom", "z", "Zoom out to fit, or back in"),
    _bind("save_vault", "ctrl+b", "Save the selection as a vault"),
]
_LEAPS = {
    "north": ("pageup", 0, -1),
    "south": ("pagedown", 0, 1),
    "west": ("home", -1, 0),
    "east": ("end", 1, 0),
}
BINDINGS = [
    *_COMMANDS,
    *(
        _bind(f"leap_{way}", key, f"Ten tiles {way}", f"leap({10 * dx}, {10 * dy})")
        for way, (key, dx, dy) in _LEAPS.items()
    ),
]
MENU = [*_COMMANDS, *editor.MAIN_KEYS, *editor.OTHER_KEYS, *painter_keys.MENU]

ADVENTURES = bind("library.adventures", "v", "adventures", "Adventures", show=True, priority=True)
ROLL, EXPORT, BOT, UNDO, CLEAR = (
    ALL_BINDINGS[id]
    for id in ("maps.roll", "maps.export", "vaults.bot", "vaults.undo", "vaults.clear")
)
NEW, PLAY = browser.NEW, browser.PLAY
"""An adventure's page binds these too, for its own commands of the same kind."""
