"""Draws a plan as cells: a card for each room, and a line with its door for each link."""

import re
from collections import defaultdict
from collections.abc import Collection

from app.ui.look import Look
from app.ui.map.cell import TILE_WIDTH, Cell, Cells, paper_of
from app.ui.map.colour import BLACK, RGB, ink_on, legible, mix
from app.ui.map.highlight import ALARM, GOLD, HUES
from app.ui.map.sprites import ART
from app.ui.tabs.seeds.plan.edits import openers_needed
from app.ui.tabs.seeds.plan.graph_layout import ROOM_WIDTH, GraphLayout
from app.ui.text import plain
from generation.content.plan import Plan, PlanLink
from generation.model.floor import Floor
from generation.model.geometry import Box, Pos

Part = str | PlanLink
"""A room, by its id, or a link."""

_DOOR_ART = {
    "open": "door.open", "closed": "door", "locked": "door.locked", "sealed": "door.sealed",
    "secret": "secret",
}  # fmt: skip
_WAYS = {(0, -1): 1, (1, 0): 2, (0, 1): 4, (-1, 0): 8}
_THIN, _THICK = " │─└││┌├─┘─┴┐┤┬┼", " ┃━┗┃┃┏┣━┛━┻┓┫┳╋"
"""By the sum of the ways in which a line leaves a tile."""
_OPENER_HUES = [HUES[index] for index in (0, 2, 3, 4, 7, 8, 6)]
"""None is like the gold of the selection or the red of a fault."""


def door_tile(layout: GraphLayout, link: PlanLink) -> Pos:
    path = layout.links[link.a, link.b]
    return path[len(path) // 2]


def draw_plan(
    plan: Plan, layout: GraphLayout, selected: Part | None, faulty: Collection[Part], look: Look
) -> Cells:
    paper = paper_of(look)
    cells = [[Cell("  ", paper, paper)] * layout.width for _ in range(layout.height)]
    openers = [*openers_needed(plan, "key"), *openers_needed(plan, "lever")]
    hues = {
        name: legible(_OPENER_HUES[index % len(_OPENER_HUES)], look.dark)
        for index, name in enumerate(openers)
    }
    ways: dict[Pos, int] = defaultdict(int)
    links = sorted(plan.links, key=lambda link: (link == selected, link in faulty))
    for link in links:
        path, glyphs = layout.links[link.a, link.b], _THICK if link == selected else _THIN
        colour = ALARM if link in faulty else GOLD if link == selected else None
        ink = legible(colour, look.dark) if colour else mix(paper, ink_on(paper), 0.5)
        for before, (x, y), after in zip(path, path[1:], path[2:], strict=False):
            for other in (before, after):
                ways[x, y] |= _WAYS[other[0] - x, other[1] - y]
            text = glyphs[ways[x, y]] + (glyphs[2] if ways[x, y] & 2 else " ")
            cells[y][x] = Cell(text, ink, paper)
    for link in links:
        if link.door or link in faulty:
            x, y = door_tile(layout, link)
            cells[y][x] = _door(link, hues, link in faulty, look)
    for name, box in layout.rooms.items():
        _draw_room(cells, box, plan, name, hues, name == selected, name in faulty, look)
    return cells


def label_rooms(cells: Cells, floor: Floor, look: Look) -> None:
    """Write each room's id on its top wall, where that hides no way in."""
    paper = paper_of(look)
    for room in floor.rooms:
        x, y, name = room.box.x, room.box.y - 1, room.id or ""
        wall = floor.rows[y][x : x + room.box.width]
        longest = max(re.findall("#+", wall), key=len, default="")
        if tiles := min(len(longest), -(-len(name) // TILE_WIDTH)):
            style = Cell("", ink_on(paper), paper, True)
            _write(cells, x + wall.index(longest), y, name, style, tiles)


def _sign(art: str, look: Look) -> str:
    return ART[art].ascii if look.ascii else ART[art].unicode


def _door(link: PlanLink, hues: dict[str, RGB], faulty: bool, look: Look) -> Cell:
    paper = paper_of(look)
    text = _sign(_DOOR_ART[link.door], look) if link.door else "  "
    if faulty:
        return Cell(f"{text[0].strip() or '✗'}✗", ink_on(ALARM), ALARM, True)
    ink = hues.get(link.lock or link.wire or "", ink_on(paper))
    return Cell(text, ink, mix(paper, ink, 0.22), True)


def _draw_room(
    cells: Cells,
    box: Box,
    plan: Plan,
    name: str,
    hues: dict[str, RGB],
    selected: bool,
    faulty: bool,
    look: Look,
) -> None:
    paper, room = paper_of(look), plan.room(name)
    card = mix(paper, ALARM, 0.4) if faulty else mix(paper, ink_on(paper), 0.16)
    held = [(_sign("key", look), key) for key in room.key]
    held += [(_sign("lever", look), wire) for wire in room.lever]
    is_entry = name == (plan.entry_id if plan.links else plan.entry)
    stairs = "< entry" if is_entry else "> exit" * (name == plan.exit)
    if held:
        signs = "".join(sign for sign, _ in held)
        note, ink = f"{stairs[:1]}{signs} {held[0][1]}", hues.get(held[0][1], ALARM)
    else:
        note, ink = stairs or room.vault or "…" * bool(room.to_toml()), mix(card, ink_on(card), 0.6)
    title = f"{'▸' if selected else '✗' if faulty else ' '}{name}"
    ground = GOLD if selected else card
    _write(cells, box.x, box.y, title, Cell("", BLACK if selected else ink_on(card), ground, True))
    _write(cells, box.x, box.y + 1, f" {note}", Cell("", ink, card))


def _write(cells: Cells, x: int, y: int, text: str, style: Cell, tiles: int = ROOM_WIDTH) -> None:
    width = tiles * TILE_WIDTH
    text = "".join(letter if plain(letter).cell_length == 1 else "?" for letter in text)
    text = f"{text[: width - 1]}…" if len(text) > width else text.ljust(width)
    for index in range(tiles):
        cells[y][x + index] = style._replace(text=text[TILE_WIDTH * index :][:TILE_WIDTH])
