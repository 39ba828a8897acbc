"""The two minimaps: the whole world, and the known dungeon, in half blocks."""

from collections import Counter

from textual.events import Resize
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from app.game.realm.goals.raiding import is_outgrown
from app.game.realm.loop import WorldLoop
from app.game.realm.worlds import DungeonWorld
from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.colour import BLACK, RGB, WHITE, legible, mix, rgb
from app.ui.map.floor_drawing import palette_of
from app.ui.map.land import LandPainter, portal_colour, terrain_of
from app.ui.map.miniature import Miniature
from app.ui.map.strips import strip_of
from app.ui.tabs.realm.scene import one_column_each, portal_cell, tier_sign
from generation.model.geometry import Box, Pos
from generation.model.things import Chest, Door, Rest
from generation.realm.model import Tile

Rows = list[list[Cell]]
"""Here a cell is one column wide, and stands for a block of tiles."""

ACROSS, DOWN = 2, 4
_GAP = 1
_GOLD, _RED, _ICE, _MUTED = (255, 210, 74), (255, 96, 88), (143, 208, 232), (130, 132, 146)


class WorldMap:
    def __init__(self, game: WorldLoop, look: Look) -> None:
        self.game, self.land, self.look = game, game.land, look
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
            sign = {"ready": tier_sign(game, entrance), "occupied": "@", "cooling": "x"}
            is_out = game.state.age.outcome == "won"
            status = "cooling" if is_out else game.state.status(entrance.id)
            _mark(rows, entrance.at, cell._replace(text=sign[status]))
        for raider in (r for band in game.state.age.bands for r in game.bands.raiders(band)[:1]):
            _mark(rows, raider.at, Cell("R", WHITE, _RED, True))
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
            if game.state.age.outcome == "won":
                colour = _MUTED
            elif (due := game.state.dungeons[entrance.id - 1].respawns_at) is not None:
                name, colour = f"back in {due - game.state.tick}", _MUTED
            elif is_outgrown(game.now, entrance):
                colour = _MUTED
            name = one_column_each(name)
            rows.append([sign, Cell(f" {name:<{width - 3}.{width - 3}}", colour, paper)])
        return rows


def dungeon_map(dungeon_world: DungeonWorld, look: Look, paper: RGB) -> list[Strip]:
    """The floor that the hero has seen, brighter where there is more of it."""
    grid, state = dungeon_world.grid, dungeon_world.state
    known = dungeon_world.terrain.passable & dungeon_world.seen - dungeon_world.layout.secrets
    ink = legible(rgb(palette_of(dungeon_world.floor.theme, dungeon_world.content).wall), look.dark)
    pixels: list[list[RGB | None]] = [[None] * grid.width for _ in range(grid.height)]
    for x, y in known:
        pixels[y][x] = ink
    marks = [(dungeon_world.floor.entry, "<", _ICE)]
    for fixture in state.fixtures.values():
        if isinstance(fixture.known, Chest | Rest) and not fixture.spent:
            marks.append((fixture.known.at, "$" if fixture.known.kind == "chest" else "*", _GOLD))
        elif isinstance(fixture.known, Door) and fixture.known.state == "sealed":
            marks.append((fixture.known.at, "=", _ICE))
    if (boss := dungeon_world.boss) and boss.at in dungeon_world.seen:
        marks.append((boss.at, "B", _RED))
    signs = {at: Cell(sign, legible(colour, look.dark), paper, True) for at, sign, colour in marks}
    signs.pop(dungeon_world.hero.at, None)  # The hero is drawn last, over any sign near by.
    signs[dungeon_world.hero.at] = Cell("@", BLACK, WHITE, True)
    room = Size(-(-grid.width // ACROSS), -(-grid.height // DOWN))
    return Miniature(pixels, room, look).strips(signs)


def _mark(rows: Rows, at: Pos, cell: Cell) -> None:
    rows[at[1] // DOWN][at[0] // ACROSS] = cell


class Minimap(Widget):
    """Both side by side where there is room, and otherwise the one that the hero is in."""

    def __init__(self) -> None:
        super().__init__(classes="box")
        self._world: WorldMap | None = None
        self._rows: list[Strip] = []
        self._title = ""

    def on_resize(self, event: Resize) -> None:
        if self._world:
            self.show(self._world.game, self._world.look)

    def show(self, game: WorldLoop, look: Look) -> None:
        if (
            self._world is None
            or self._world.game is not game
            or self._world.land is not game.land
            or self._world.look != look
        ):
            self._world = WorldMap(game, look)
        rows, paper = [strip_of(row, look) for row in self._world.rows()], self._world.painter.paper
        gap = strip_of([Cell(" " * _GAP, paper, paper)], look)
        spare, title = self.size.width - rows[0].cell_length - _GAP, "World"
        if game.dungeon_world:
            other = dungeon_map(game.dungeon_world, look, paper)
            fits = other[0].cell_length <= spare and len(other) <= len(rows)
            rows, title = (
                (_beside(rows, other, gap), "World · Dungeon") if fits else (other, "Dungeon")
            )
            top = max(0, min(game.hero.at[1] // DOWN - 4, len(rows) - self.size.height))
            rows = rows[top:]
        elif spare > 12:
            portals = [strip_of(row, look) for row in self._world.portals(spare)]
            rows, title = _beside(rows, portals, gap), "World · Portals"
        if title != self._title:
            self.border_title = self._title = title
        if rows != self._rows:
            self._rows = rows
            self.refresh()

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        if y >= len(self._rows):
            return Strip.blank(width, self.rich_style)
        indent = Strip.blank(max(0, width - self._rows[0].cell_length) // 2, self.rich_style)
        return Strip.join([indent, self._rows[y]]).crop_extend(0, width, self.rich_style)


def _beside(left: list[Strip], right: list[Strip], gap: Strip) -> list[Strip]:
    return [Strip.join([row, gap, *right[y : y + 1]]) for y, row in enumerate(left)]
