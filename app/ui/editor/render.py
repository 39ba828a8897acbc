"""Turns a drawing into map cells, and marks its wires, problems, mirror lines and selection."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import islice, product
from typing import NamedTuple

from app.ui.editor.drawing import ROCK, Drawing, Tile
from app.ui.editor.tile_display import cell_of, terrain_of
from app.ui.editor.wiring import ends_of, is_outcome, links
from app.ui.look import Look
from app.ui.map.cell import Cell, Cells
from app.ui.map.colour import mix, rgb
from app.ui.map.floor_drawing import draw_air, palette_of
from app.ui.map.glow import Glow, glow_map
from app.ui.map.tileset import Tileset, tileset
from generation.authored.model import BOSS_VAULT_ID, MAP_LIMIT, TIER_NAMES, Piece, Problem, Vault
from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.model.gas import spread
from generation.model.geometry import Box, Pos, line, manhattan
from generation.model.terrain import plain_glyph
from generation.model.things import Gas
from generation.model.tiles import TileSet, grid_of

Backdrop = Callable[[Drawing], Cells]
"""Gives new lists of cells for a drawing, with nothing marked on them."""
_RowGlow = tuple[tuple[int, Glow], ...]

_GRID, _SELECTED, _AXIS = "#808090", "#74a8e8", "#b08ae0"
_LEVELS = {"error": "#ff3c30", "warning": "#ecb04e"}
_WIRES = ("#ffb030", "#50b0ff", "#ff6090", "#b090ff", "#50e090", "#e0e070")
_MOST_LINES = 32


class Scene(NamedTuple):
    """Everything that decides how the canvas looks, apart from the cursor and the mouse."""

    drawing: Drawing
    problems: Sequence[Problem]
    selection: Box
    wire_start: Pos | None
    mirror: int
    mirror_about: Box
    content: Content
    look: Look
    backdrop: Backdrop | None = None
    traced: str | None = None
    """The wire or the lock whose ends are joined by a line."""


def tileset_for(vault: Vault, content: Content, look: Look) -> Tileset:
    theme = BOSS_VAULT_ID if vault.kind == "boss" else TIER_NAMES[vault.tier - 1]
    if vault.details.theme in content.palettes:
        theme = vault.details.theme
    return tileset(palette_of(theme, content), look)


def rock_cell(tiles: Tileset) -> Cell:
    """A dot for each tile that is not yet dug, so that they can be counted."""
    text = "· " if tiles.look.colour else " ,"  # Without colour, a dot would pass for floor.
    return Cell(text, mix(tiles.paper, rgb(_GRID), 0.35), tiles.paper)


def draw_scene(scene: Scene) -> Cells:
    drawing, look = scene.drawing, scene.look
    tiles = tileset_for(drawing.padded, scene.content, look)
    if scene.backdrop:
        cells = scene.backdrop(drawing)
    else:
        cells = draw_vault(drawing.padded, scene.content, look, rock_cell(tiles))
    for x, y in _mirror_line_ends(scene.mirror, scene.mirror_about, drawing.area):
        cells[y][x] = tiles.mark(cells[y][x], _AXIS, "|" if y in (0, len(cells) - 1) else "-", 0.3)
    if scene.traced:
        _trace(cells, drawing, scene.traced, tiles)
    mark_problems(cells, scene.problems, drawing.box[:2], tiles)
    selected = [*scene.selection.tiles(), *filter(None, [scene.wire_start])]
    for x, y in filter(drawing.area.holds, selected):
        cells[y][x] = _selected(cells[y][x], tiles)
    return cells


def draw_vault(vault: Vault, content: Content, look: Look, rock: Cell | None = None) -> Cells:
    """`rock` is the cell for a space in the map."""
    tiles, drawing = tileset_for(vault, content, look), Drawing(vault)
    glow = _glow_by_row(_glowing_layers(vault, content))
    cells = []
    for y, row in enumerate(vault.rows):
        legend = frozenset(map(drawing.tile_for, set(row)))
        cells.append(list(_draw_row(row, y, legend, glow.get(y, ()), tiles, content, rock)))
    _mark_air(cells, vault, content, tiles)
    _mark_links(cells, drawing, tiles)
    return cells


@lru_cache(maxsize=4 * MAP_LIMIT)
def _draw_row(
    row: str,
    y: int,
    legend: frozenset[Tile],
    glow: _RowGlow,
    tiles: Tileset,
    content: Content,
    rock: Cell | None,
) -> tuple[Cell, ...]:
    """Cached, so that a stroke on a large map draws only the rows that it changed."""
    tile_of, glow_at = {tile.glyph: tile for tile in legend}, dict(glow)
    return tuple(
        rock
        if rock and glyph == ROCK
        else cell_of(tile_of[glyph], (x, y), tiles, content, glow_at.get(x))
        for x, glyph in enumerate(row)
    )


def _glowing_layers(vault: Vault, content: Content) -> tuple[tuple[TerrainDef, TileSet], ...]:
    grid = grid_of(vault.width, vault.height)
    return tuple(
        (terrain, grid.matching(vault.rows, glyph))
        for glyph, options in vault.meanings.items()
        if (terrain := terrain_of(options[0], content)).light
    )


@lru_cache(maxsize=4)
def _glow_by_row(layers: tuple[tuple[TerrainDef, TileSet], ...]) -> dict[int, _RowGlow]:
    rows: dict[int, list[tuple[int, Glow]]] = defaultdict(list)
    for (x, y), glow in glow_map(layers).items():
        rows[y].append((x, glow))
    return {y: tuple(row) for y, row in rows.items()}


def _mark_air(cells: Cells, vault: Vault, content: Content, tiles: Tileset) -> None:
    """Darkness, and the tiles that each pocket of gas spreads to."""
    pieces = {glyph: options[0] for glyph, options in vault.meanings.items()}
    spreading = {glyph: piece for glyph, piece in pieces.items() if piece.volume > 1}
    if not spreading and not vault.dark:
        return
    grid = grid_of(vault.width, vault.height)
    bare = grid.matching(vault.rows, ".")
    air = grid.matching(vault.rows, "".join(g for g, p in pieces.items() if _holds_air(p, content)))
    cover = {
        gas: spread(gas, air)
        for glyph, piece in spreading.items()
        for gas in (Gas(at, piece.id or "", piece.volume) for at in vault.find(glyph))
    }
    draw_air(cells, air if vault.dark else grid.empty, cover, bare, content, tiles)


def _holds_air(piece: Piece, content: Content) -> bool:
    if piece.kind == "door":
        return piece.state == "open"
    is_solid = piece.kind in ("rock", "entrance", "secret")
    return not is_solid and plain_glyph(terrain_of(piece, content)) != "#"


def _mark_links(cells: Cells, drawing: Drawing, tiles: Tileset) -> None:
    """What shares a wire or a lock shares a colour and, where there are several, a number."""
    names = list(links(drawing))
    for glyph, options in drawing.padded.meanings.items():
        if link := next((piece.link for piece in options if piece.link), None):
            number = names.index(link)
            for x, y in drawing.padded.find(glyph):
                sign = str((number + 1) % 10) if len(names) > 1 else cells[y][x].text[1]
                cells[y][x] = tiles.mark(cells[y][x], _WIRES[number % len(_WIRES)], sign, 0.3)


def _trace(cells: Cells, drawing: Drawing, link: str, tiles: Tileset) -> None:
    """A dotted line from each switch to the nearest tile of each stretch that it works."""
    ends, grid = ends_of(drawing, link), grid_of(drawing.area.width, drawing.area.height)
    colour = _WIRES[list(links(drawing)).index(link) % len(_WIRES)]
    worked = list(grid.tiles(at for at, piece in ends.items() if is_outcome(piece)).regions())
    switches = [at for at, piece in ends.items() if not is_outcome(piece)]
    lines = (
        line(switch, min(stretch, key=partial(manhattan, switch)))
        for switch, stretch in islice(product(switches, worked), _MOST_LINES)
    )
    for x, y in {at for tiles_of_line in lines for at in tiles_of_line} - ends.keys():
        cells[y][x] = tiles.mark(cells[y][x], colour, "•", 0.2)


def mark_problems(cells: Cells, problems: Iterable[Problem], corner: Pos, tiles: Tileset) -> None:
    """`corner` is where the vault's top left tile is in `cells`."""
    for at, level in {p.at: p.level for p in problems if p.at}.items():
        x, y = at[0] + corner[0], at[1] + corner[1]
        if y < len(cells) and x < len(cells[y]):
            cells[y][x] = tiles.mark(cells[y][x], _LEVELS[level], "×", 0.55)


def _mirror_line_ends(mirror: int, box: Box, area: Box) -> list[Pos]:
    """Where the middle lines of `box` meet the edge of `area`."""
    xs = {box.x + (box.width - 1) // 2, box.x + box.width // 2} if mirror & 1 else set()
    ys = {box.y + (box.height - 1) // 2, box.y + box.height // 2} if mirror & 2 else set()
    ends = [(x, y) for x in xs for y in (0, area.height - 1)]
    return ends + [(x, y) for y in ys for x in (0, area.width - 1)]


@lru_cache(maxsize=2048)
def _selected(cell: Cell, tiles: Tileset) -> Cell:
    return tiles.mark(cell, _SELECTED, cell.text[1] if tiles.look.colour else ":", 0.35)


def dim_outside(cells: Cells, box: Box, tiles: Tileset) -> Cells:
    return [
        [cell if box.holds((x, y)) else _dimmed(cell, tiles) for x, cell in enumerate(row)]
        for y, row in enumerate(cells)
    ]


@lru_cache(maxsize=2048)
def _dimmed(cell: Cell, tiles: Tileset) -> Cell:
    return Cell(cell.text, mix(cell.fg, tiles.paper, 0.4), mix(cell.bg, tiles.paper, 0.45))
