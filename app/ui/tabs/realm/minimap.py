"""The two minimaps: the whole world, and the known dungeon, in half blocks."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from textual.events import Resize
from textual.strip import Strip
from textual.widget import Widget

from app.game.realm.loop import WorldLoop
from app.game.realm.worlds import DungeonWorld
from app.ui.look import Look
from app.ui.map.cell import Cell, style_of
from app.ui.map.colour import BLACK, RGB, WHITE, legible, mix, rgb
from app.ui.map.few_colours import for_terminal
from app.ui.map.floor_drawing import palette_of
from app.ui.map.land import LandPainter, portal_colour, terrain_of
from app.ui.tabs.realm.scene import portal_cell
from app.ui.text import plain
from generation.model.geometry import Box, Pos
from generation.model.things import Chest, Door, Rest
from generation.model.tiles import Grid, TileSet
from generation.realm.model import Tile
from generation.words import printable

Rows = list[list[Cell]]
"""Here a cell is one column wide, and stands for a block of tiles."""

ACROSS, DOWN = 2, 4
_GAP = 1
_GOLD, _RED, _ICE, _MUTED = (255, 210, 74), (255, 96, 88), (143, 208, 232), (130, 132, 146)


class WorldMap:
    def __init__(self, game: WorldLoop, look: Look) -> None:
        self.game, self.look = game, look
        self.painter = LandPainter(game.land, look, terrain_of(game.content))
        grid = game.land.terrain.grid
        self._blocks = [
            [(x, y) for x in range(0, grid.width, ACROSS)] for y in range(0, grid.height, DOWN)
        ]
        self._seen = grid.empty
        self._land: Rows = []
        self._cells: dict[tuple[Pos, bool, bool], Cell] = {}

    def rows(self) -> Rows:
        game, land, seen = self.game, self.game.land, self.game.outdoor_view.seen
        if seen != self._seen or not self._land:
            self._seen = seen
            self._land = [[self._block(at) for at in row] for row in self._blocks]
        rows = [row.copy() for row in self._land]
        _mark(rows, land.town, Cell("T", BLACK, _GOLD, True))
        for entrance in land.entrances:
            cell = portal_cell(game, self.painter, entrance, 0)
            sign = {"ready": str(entrance.tier), "occupied": "@", "cooling": "x"}
            _mark(rows, entrance.at, cell._replace(text=sign[game.state.status(entrance.id)]))
        if game.dungeon_world is None:
            _mark(rows, game.hero.at, Cell("@", BLACK, WHITE, True))
        return rows

    def _block(self, at: Pos) -> Cell:
        land, (x, y) = self.game.land, at
        key = at, (x, y + 1) in self._seen, (x, y + 2) in self._seen
        if key not in self._cells:
            if self.look.ascii or not self.look.colour:
                glyph = Counter(map(land.glyph_at, Box(x, y, ACROSS, DOWN).tiles())).most_common()
                cell = self.painter.ground((x, y + 1), "known" if key[1] else "unknown")
                self._cells[key] = cell._replace(
                    text=self.painter.terrain[Tile(glyph[0][0])].plain[0]
                )
            else:
                self._cells[key] = Cell(
                    "▀", self._shade(x, y, key[1]), self._shade(x, y + 2, key[2])
                )
        return self._cells[key]

    def _shade(self, x: int, y: int, seen: bool) -> RGB:
        tiles = Box(x, y, 2, 2).tiles()
        a, b, c, d = (self.painter.ground(at, "lit" if seen else "unknown").bg for at in tiles)
        return mix(mix(a, b, 0.5), mix(c, d, 0.5), 0.5)

    def portals(self, width: int) -> Rows:
        """A row for each, with the ticks that it has still to cool."""
        game, rows, paper = self.game, [], self.painter.paper
        for entrance in game.land.entrances:
            sign = portal_cell(game, self.painter, entrance, 0)
            name = game.content.realm.templates[entrance.template].name
            colour = legible(rgb(portal_colour(game.content, entrance)), self.look.dark)
            if (due := game.state.dungeons[entrance.id - 1].respawns_at) is not None:
                name, colour = f"back in {due - game.state.tick}", _MUTED
            name = "".join(c if plain(c).cell_length == 1 else "?" for c in printable(name))
            rows.append([sign, Cell(f" {name:<{width - 3}.{width - 3}}", colour, paper)])
        return rows


def dungeon_map(dungeon_world: DungeonWorld, look: Look, paper: RGB) -> Rows:
    """The floor that the hero has seen, brighter where there is more of it."""
    grid, state = dungeon_world.grid, dungeon_world.state
    known = dungeon_world.terrain.passable & dungeon_world.seen - dungeon_world.layout.secrets
    ink = legible(rgb(palette_of(dungeon_world.floor.theme, dungeon_world.content).wall), look.dark)
    rows = [row.copy() for row in _shaded(grid, known, ink, paper, look)]
    marks = [(dungeon_world.floor.entry, "<", _ICE)]
    for fixture in state.fixtures.values():
        if isinstance(fixture.known, Chest | Rest) and not fixture.spent:
            marks.append((fixture.known.at, "$" if fixture.known.kind == "chest" else "*", _GOLD))
        elif isinstance(fixture.known, Door) and fixture.known.state == "sealed":
            marks.append((fixture.known.at, "=", _ICE))
    if (boss := dungeon_world.boss) and boss.at in dungeon_world.seen:
        marks.append((boss.at, "B", _RED))
    for at, sign, colour in marks:
        _mark(rows, at, Cell(sign, legible(colour, look.dark), paper, True))
    _mark(rows, dungeon_world.hero.at, Cell("@", BLACK, WHITE, True))
    return rows


@lru_cache(maxsize=1)
def _shaded(grid: Grid, tiles: TileSet, ink: RGB, paper: RGB, look: Look) -> Rows:
    halves = Counter((x // ACROSS, y * 2 // DOWN) for x, y in tiles)
    shades = [mix(paper, ink, share) for share in (0, 0.3, 0.45, 0.7, 0.9)]

    def block(above: int, below: int) -> Cell:
        if look.ascii or not look.colour:
            return Cell(" ..::::##"[above + below], ink, paper)
        return Cell("▀", shades[above], shades[below])

    return [
        [block(halves[x, y], halves[x, y + 1]) for x in range(-(-grid.width // ACROSS))]
        for y in range(0, -(-grid.height // 2), 2)
    ]


def _mark(rows: Rows, at: Pos, cell: Cell) -> None:
    rows[at[1] // DOWN][at[0] // ACROSS] = cell


class Minimap(Widget):
    """Both side by side where there is room, and otherwise the one that the hero is in."""

    def __init__(self) -> None:
        super().__init__(classes="box")
        self._world: WorldMap | None = None
        self._rows: Rows = []
        self._title = ""

    def on_resize(self, event: Resize) -> None:
        if self._world:
            self.show(self._world.game, self._world.look)

    def show(self, game: WorldLoop, look: Look) -> None:
        if self._world is None or self._world.game is not game or self._world.look != look:
            self._world = WorldMap(game, look)
        rows, paper = self._world.rows(), self._world.painter.paper
        spare, title = self.size.width - len(rows[0]) - _GAP, "World"
        if game.dungeon_world:
            other = dungeon_map(game.dungeon_world, look, paper)
            fits = len(other[0]) <= spare and len(other) <= len(rows)
            rows, title = (
                (_beside(rows, other, paper), "World · Dungeon") if fits else (other, "Dungeon")
            )
            top = max(0, min(game.hero.at[1] // DOWN - 4, len(rows) - self.size.height))
            rows = rows[top:]
        elif spare > 12:
            rows, title = _beside(rows, self._world.portals(spare), paper), "World · Portals"
        if title != self._title:
            self.border_title = self._title = title
        rows = [[for_terminal(cell, look) for cell in row] for row in rows]
        if rows != self._rows:
            self._rows = rows
            self.refresh()

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        if y >= len(self._rows):
            return Strip.blank(width, self.rich_style)
        runs = groupby(self._rows[y], key=lambda cell: cell[1:])
        segments = [Segment("".join(c.text for c in run), style_of(*style)) for style, run in runs]
        indent = max(0, width - sum(len(cell.text) for cell in self._rows[0])) // 2
        strip = Strip([Segment(" " * indent, self.rich_style), *segments])
        return strip.crop_extend(0, width, self.rich_style)


def _beside(left: Rows, right: Rows, paper: RGB) -> Rows:
    gap = [Cell(" " * _GAP, paper, paper)]
    return [row + gap + (right[y] if y < len(right) else []) for y, row in enumerate(left)]
