"""Draws a vault, and over it what the painter has to show: wires, problems and the selection."""

from collections.abc import Iterable
from functools import lru_cache

from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.colour import mix, rgb
from app.ui.map.plan import lava_glow, palette_of
from app.ui.map.tileset import Tileset, tileset
from app.ui.tabs.vaults.paint.easel import Easel
from app.ui.tabs.vaults.paint.sheet import ROCK, Sheet
from app.ui.tabs.vaults.paint.wiring import links
from app.ui.tabs.vaults.pieces import cell_of
from generation.authored.model import TIER_NAMES, Problem, Vault
from generation.content.model import Content
from generation.crawl.tiers import THRONE
from generation.model.geometry import Box, Pos

Cells = list[list[Cell]]

_GRID, _SELECTED, _AXIS = "#808090", "#74a8e8", "#b08ae0"
_LEVELS = {"error": "#ff3c30", "warning": "#ecb04e"}
_WIRES = ("#ffb030", "#50b0ff", "#ff6090", "#b090ff", "#50e090", "#e0e070")


def tiles_for(vault: Vault, content: Content, look: Look) -> Tileset:
    theme = THRONE if vault.kind == "boss" else TIER_NAMES[vault.tier - 1]
    return tileset(palette_of(theme, content), look)


def draw_vault(vault: Vault, content: Content, look: Look, rock: Cell | None = None) -> Cells:
    tiles, sheet = tiles_for(vault, content, look), Sheet(vault)
    inks = {glyph: sheet.ink(glyph) for glyph in set("".join(vault.rows))}
    glow, rock = lava_glow(vault.rows), rock or tiles.void

    def cell(glyph: str, at: Pos) -> Cell:
        if glyph in "#.":
            return tiles.ground(glyph, at, glow=glow.get(at, 0))
        return rock if glyph == ROCK else cell_of(inks[glyph], at, tiles, content, glow.get(at, 0))

    cells = [[cell(g, (x, y)) for x, g in enumerate(row)] for y, row in enumerate(vault.rows)]
    _number_links(cells, sheet, tiles)
    return cells


def _number_links(cells: Cells, sheet: Sheet, tiles: Tileset) -> None:
    """What shares a wire or a lock shares a colour and, where there are several, a number."""
    names = list(links(sheet))
    for glyph, options in sheet.board.meanings.items():
        if link := next((piece.link for piece in options if piece.link), None):
            number = names.index(link)
            for x, y in sheet.board.find(glyph):
                sign = str((number + 1) % 10) if len(names) > 1 else cells[y][x].text[1]
                cells[y][x] = tiles.mark(cells[y][x], _WIRES[number % len(_WIRES)], sign, 0.3)


def mark_problems(cells: Cells, problems: Iterable[Problem], corner: Pos, tiles: Tileset) -> None:
    for at, level in {p.at: p.level for p in problems if p.at}.items():
        x, y = at[0] + corner[0], at[1] + corner[1]
        cells[y][x] = tiles.mark(cells[y][x], _LEVELS[level], "×", 0.55)


def draw_easel(
    easel: Easel, sheet: Sheet, problems: Iterable[Problem], content: Content, look: Look
) -> Cells:
    tiles = tiles_for(sheet.board, content, look)
    dot = Cell("· " if look.colour else "  ", mix(tiles.paper, rgb(_GRID), 0.35), tiles.paper)
    cells = draw_vault(sheet.board, content, look, dot)
    for x, y in _axis_ends(easel.sheet, easel.mirror):
        cells[y][x] = tiles.mark(cells[y][x], _AXIS, "|" if y in (0, len(cells) - 1) else "-", 0.3)
    mark_problems(cells, problems, sheet.box[:2], tiles)
    anchor = [easel.path[0]] if easel.path and easel.tool == "wire" else []
    for x, y in filter(sheet.area.holds, [*easel.marquee.tiles(), *anchor]):
        sign = cells[y][x].text[1] if look.colour else ":"
        cells[y][x] = tiles.mark(cells[y][x], _SELECTED, sign, 0.35)
    return cells


def _axis_ends(sheet: Sheet, mirror: int) -> list[Pos]:
    """Where the mirror lines meet the edge of the board."""
    box, area = sheet.box, sheet.area
    xs = {box.x + (box.width - 1) // 2, box.x + box.width // 2} if mirror & 1 else set()
    ys = {box.y + (box.height - 1) // 2, box.y + box.height // 2} if mirror & 2 else set()
    ends = [(x, y) for x in xs for y in (0, area.height - 1)]
    return ends + [(x, y) for y in ys for x in (0, area.width - 1)]


def spotlit(cells: Cells, box: Box, tiles: Tileset) -> Cells:
    """All but `box` is dimmed."""
    return [
        [cell if box.holds((x, y)) else _dimmed(cell, tiles) for x, cell in enumerate(row)]
        for y, row in enumerate(cells)
    ]


@lru_cache(maxsize=2048)
def _dimmed(cell: Cell, tiles: Tileset) -> Cell:
    return Cell(cell.text, mix(cell.fg, tiles.paper, 0.4), mix(cell.bg, tiles.paper, 0.45))
