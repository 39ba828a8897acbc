"""A foe's portrait, with the mark of the blow that it has just taken."""

from itertools import groupby

from textual.content import Content

from app.ui.look import Look
from app.ui.tabs.spire.blows import Blow
from app.ui.text import fit, line, plain
from generation.content.model import Content as Tables
from generation.content.spire_tables import PortraitDef

SMALL_WIDTH = 13
_RUBBLE = ".,:'"


def portrait_of(tables: Tables, kind: str) -> PortraitDef:
    """A monster that has none is shown by its glyph, in a frame."""
    monster = tables.monsters[kind]
    framed = f".---.\n| {monster.glyph} |\n'---'"
    return tables.spire.portraits.get(kind) or PortraitDef(art=framed, colour=monster.colour)


def draw_portrait(
    portrait: PortraitDef, look: Look, blow: Blow | None, *, flashing: bool = False
) -> list[Content]:
    """Rows of one width. While it is `flashing`, one that was hurt reels to the side, in red."""
    width = max(portrait.width, SMALL_WIDTH)
    reeling = flashing and blow is not None and blow.lost > 0
    indent = " " * ((width - portrait.width) // 2 + reeling)
    rows = [indent + row for row in portrait.rows]
    if reeling:
        drawn = [plain(row, "bold $error") for row in rows]
    elif blow and blow.fatal:
        drawn = [plain(_crumbled(row, len(rows) - n), "$muted") for n, row in enumerate(rows)]
    else:
        drawn = [_inked(row, portrait, look) for row in rows]
    drawn = [fit(row[:width], width) for row in drawn]
    if blow and blow.words:
        stamp = plain(f" {blow.words} "[:width], f"bold reverse {blow.style}")
        at, start = len(drawn) * 2 // 3, (width - stamp.cell_length) // 2
        drawn[at] = line(drawn[at][:start], stamp, drawn[at][start + stamp.cell_length :])
    return drawn


def _inked(row: str, portrait: PortraitDef, look: Look) -> Content:
    styles = look.ink(portrait.colour), f"bold {look.ink(portrait.glow_colour)}"
    runs = groupby(row, key=portrait.glow.__contains__)
    return line(*(("".join(run), styles[glows]) for glows, run in runs))


def _crumbled(row: str, height: int) -> str:
    """The higher the row, the less of it is left."""
    return "".join(
        _RUBBLE[n % len(_RUBBLE)] if mark != " " and n % height == 0 else " "
        for n, mark in enumerate(row)
    )
