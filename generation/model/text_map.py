"""Draws a floor of tiles as text, in the glyphs of a vault's map."""

from collections import Counter

from generation.model.floor import Floor
from generation.model.terrain import SPARE_GLYPHS
from generation.model.things import (
    Chest,
    Decor,
    Door,
    Gas,
    Key,
    Lever,
    Loot,
    Monster,
    Plate,
    Prop,
    Thing,
    Trader,
    Trap,
)
from generation.words import counted, printable

_AS_IN_VAULTS = {
    "closed door": "+", "locked door": "=", "secret": "%", "pit": "^", "trapped plate": "_",
    "chest": "$", "item": "!", "monster": "m", "fountain": "{", "shrine": "&",
}  # fmt: skip
_OTHERS = {
    "open door": "'", "sealed door": "X", "key": "k", "lever": "/", "door plate": "o", "trap": "*",
    "collapsing": ":", "rest": "R", "trader": "T", "boss": "B", "decor": ",",
    "prop": "0", "gas": "?",
}  # fmt: skip
_GLYPHS = _AS_IN_VAULTS | _OTHERS
_PLAIN_TERRAIN = "#.<>~"


def draw(floor: Floor, title: str) -> str:
    """The map, a key to the glyphs that vaults lack, and a list of what is there."""
    terrain_glyphs = _terrain_glyphs(floor)
    rows = [[terrain_glyphs[glyph] for glyph in row] for row in floor.terrain.rows]
    # A chest is drawn over the key inside it.
    for thing in sorted(floor.things, key=lambda thing: thing.blocks):
        rows[thing.at[1]][thing.at[0]] = _GLYPHS[_label(thing)]
    lines = [title, *("".join(row) for row in rows)]
    present = {_label(thing) for thing in floor.things}
    key = [f"{glyph} {label}" for label, glyph in _OTHERS.items() if label in present]
    key += [
        f"{terrain_glyphs[glyph]} {entry.id.replace('_', ' ')}"
        for glyph, entry in floor.terrain.legend.items()
        if glyph not in _PLAIN_TERRAIN
    ]
    if key:
        lines.append(f"Key: {'   '.join(key)}")
    if floor.mood:
        lines.append(f"Mood: {floor.mood}")
    if dark := [room.box for room in floor.rooms if room.dark]:
        boxes = (f"{box.width}x{box.height} at {box.x},{box.y}" for box in dark)
        lines.append(f"Dark rooms: {'; '.join(boxes)}")
    if vaults := [room.vault for room in floor.rooms if room.vault]:
        lines.append(f"Vaults: {', '.join(vaults)}")
    if monsters := Counter(thing.id for thing in floor.things if isinstance(thing, Monster)):
        tally = (
            f"{name} x{count}" if count > 1 else name for name, count in sorted(monsters.items())
        )
        lines.append(f"Monsters: {', '.join(tally)}")
    for thing in sorted(floor.things, key=lambda thing: (thing.kind, thing.at)):
        if detail := _detail(thing):
            lines.append(f"  {thing.at[0]:2},{thing.at[1]:<2}  {_label(thing)}: {detail}")
    return "\n".join(map(printable, lines))


def _terrain_glyphs(floor: Floor) -> dict[str, str]:
    """Each glyph of the terrain map stands for itself, unless a thing is drawn with it."""
    taken = {*_GLYPHS.values(), *floor.terrain.legend}
    spare = (glyph for glyph in SPARE_GLYPHS if glyph not in taken)
    return {g: next(spare) if g in _GLYPHS.values() else g for g in floor.terrain.legend}


def _label(thing: Thing) -> str:
    match thing:
        case Door():
            return f"{thing.state} door"
        case Plate():
            return "door plate" if thing.wire else "trapped plate"
        case Monster(boss=True):
            return "boss"
    return thing.kind


def _detail(thing: Thing) -> str | None:
    match thing:
        case Door():
            return thing.lock or thing.wire
        case Key():
            return thing.lock
        case Lever():
            return thing.wire
        case Plate():
            return thing.wire or thing.trap
        case Loot() | Trap() | Prop():
            return thing.id
        case Gas():
            return f"{thing.id}, filling {counted(thing.volume, 'tile')}"
        case Chest():
            state = " (locked)" * thing.locked + " (trapped)" * thing.trapped
            return ", ".join(thing.items) + state
        case Trader():
            return ", ".join(thing.items)
        case Decor():
            return thing.text
    return None
