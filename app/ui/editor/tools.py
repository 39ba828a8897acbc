"""The editing state and the tools. Mouse and keys alike call `begin`, `move` and `finish`."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple
from unicodedata import category, east_asian_width, normalize

from app.ui.editor import reshape, shapes, wiring
from app.ui.editor.carried_rooms import with_rooms
from app.ui.editor.drawing import ROCK, Drawing, Tile, Tiles, built_in
from app.ui.editor.history import History
from app.ui.editor.reshape import Clip
from generation.authored.model import THING_KINDS
from generation.content.terrain import TerrainDef
from generation.model.geometry import Box, Pos, line, step

Tool = Literal[
    "brush", "line", "rectangle", "room", "fill", "eraser", "eyedropper", "select", "wire", "type",
    "corridor",
]  # fmt: skip

PAINTING: tuple[Tool, ...] = ("brush", "line", "rectangle", "fill")
"""Those that paint with what is on the brush."""
_TWO_POINTS: tuple[Tool, ...] = ("line", "rectangle", "room", "select", "wire", "corridor")
_MOVABLE = THING_KINDS | {"up", "down", "secret", ""}


class Carried(NamedTuple):
    """A clip that follows the cursor until it is put down."""

    clip: Clip
    grip: Pos
    """The tile of it that is under the cursor."""
    hole: Tiles
    """What it leaves where it was lifted."""
    is_thing: bool = False
    """Whether it is one thing, which leaves its ground behind."""


class Tools:
    """The cursor, tool, brush, selection and undo history of one document."""

    def __init__(self, drawing: Drawing) -> None:
        self.history = History(drawing)
        self.cursor = drawing.box.centre
        self.tool: Tool = "select" if drawing.is_map else "brush"
        self.brush = built_in("." if drawing.is_map else "#")
        self.terrain: Mapping[str, TerrainDef] = {}
        """By id. It tells which terrain stays under a thing that is painted on it."""
        self.route: Callable[[Pos, Pos], Tiles] = lambda start, end: {}
        """What the corridor tool digs between two tiles."""
        self.mirror = 0
        self.selection: Box | None = None
        self.clipboard: Clip | None = None
        self.carried: Carried | None = None
        self.path: list[Pos] = []
        """Where the cursor has been since the stroke began."""
        self.unfinished_wire: tuple[Pos, Pos] | None = None
        """The ends of a wire drawn to where no door fits. The painter asks what it should do."""
        self._last_painting: Tool = "brush"
        self._line_start = self.cursor[0]

    @property
    def drawing(self) -> Drawing:
        return self.history.now

    @property
    def with_stroke(self) -> Drawing:
        """The drawing as it would be if the stroke that is under way ended now."""
        drawing = self.drawing
        if self.carried and self.carried.is_thing:
            start = next(iter(self.carried.hole))
            return shapes.with_thing_moved(drawing, start, self.cursor, self.terrain)
        if self.carried:
            return drawing.painted(
                {**self.carried.hole, **self.carried.clip.at(self.selection_box[:2])}
            )
        if not self.path or self.tool in ("select", "eyedropper", "type", "corridor"):
            return drawing
        if self.tool == "wire":
            ends = self.path[0], self.cursor
            is_plain = ends[0] != ends[1] and not wiring.needs_asking(drawing, *ends)
            return wiring.joined(drawing, *ends) if is_plain else drawing
        return self._painted(self._stroke())

    @property
    def selection_box(self) -> Box:
        """The selection, or what is being selected or carried. It may be empty."""
        if self.carried:
            clip, (x, y), *_ = self.carried
            return Box(self.cursor[0] - x, self.cursor[1] - y, clip.width, clip.height)
        if self.path and self.tool == "select":
            return shapes.box_between(self.path[0], self.cursor)
        return self.selection or Box(0, 0, 0, 0)

    def _stroke(self) -> Tiles:
        drawing, first = self.drawing, self.path[0]
        box = shapes.box_between(first, self.cursor)
        match self.tool:
            case "room":
                return shapes.room(drawing, box)
            case "eraser":
                return shapes.erased(drawing, self.path)
            case "line":
                tiles = line(first, self.cursor)
            case "rectangle":
                tiles = shapes.outline(box)
            case "fill":
                tiles = shapes.flood(drawing, first)
            case _:
                tiles = self.path
        return dict.fromkeys(tiles, wiring.auto_linked(drawing, self.brush, first))

    def _painted(self, tiles: Tiles) -> Drawing:
        drawing = self.drawing
        tiles = shapes.mirrored(tiles, drawing.box, self.mirror)
        return drawing.painted(shapes.keeping_terrain(drawing, tiles, self.terrain))

    # Strokes

    def choose(self, tool: Tool) -> None:
        self.cancel()
        self.tool, self.selection, self._line_start = tool, None, self.cursor[0]
        if tool in PAINTING:
            self._last_painting = tool

    def set_brush(self, tile: Tile) -> None:
        """A thing switches to the brush tool. Terrain and gas keep the painting tool last used."""
        self.brush = tile
        is_change = tile.piece is not None and tile.piece.state == "terrain"
        if tile.kind not in ("wall", "floor", "terrain", "rock", "gas") and not is_change:
            self.choose("brush")
        elif self.tool not in PAINTING:
            self.choose(self._last_painting)

    def begin(self) -> None:
        if self.tool == "select" and not self.path and self.selection_box.holds(self.cursor):
            self.lift()
        elif not (self.path or self.carried or (self._drags_things and self.lift_thing())):
            self.path, self.selection = [self.cursor], None

    @property
    def _drags_things(self) -> bool:
        return self.tool == "select" and self.drawing.is_map

    @property
    def is_on_thing(self) -> bool:
        return self.drawing.tile_at(self.cursor).kind in _MOVABLE

    def move(self, to: Pos) -> None:
        area = self.drawing.area
        self.cursor = max(min(to[0], area.width - 1), 0), max(min(to[1], area.height - 1), 0)
        self._line_start = self.cursor[0]
        if self.path:
            self.path.append(self.cursor)

    def finish(self) -> None:
        drawing, selected, carried = self.with_stroke, self.selection_box, self.carried
        picked = self.path and self.tool == "eyedropper"
        if self.path and self.tool == "wire" and self.path[0] != self.cursor:
            ends = self.path[0], self.cursor
            self.unfinished_wire = ends if wiring.needs_asking(drawing, *ends) else None
        elif self.path and self.tool == "corridor":
            drawing = self._painted(self.route(self.path[0], self.cursor))
        elif carried and drawing != self.drawing:
            covered = [*carried.hole, *carried.clip.at(selected[:2])]
            drawing = with_rooms(drawing, carried.clip.rooms, selected[:2], covered)
        self.commit(drawing)
        stays = selected.area and self.tool == "select" and not (carried and carried.is_thing)
        # On a map, a selection decides what is rolled, so a click or a stamp leaves none.
        if drawing.is_map and (selected.area == 1 or (carried and not carried.hole)):
            stays = False
        self.selection = selected if stays else None
        if picked:
            self.set_brush(drawing.tile_at(self.cursor))

    def release(self) -> None:
        """A click, unlike a drag, leaves a shape or a wire waiting for its other end."""
        if self.tool == "select" or self.tool not in _TWO_POINTS or len(self.path) != 1:
            self.finish()

    def act(self) -> None:
        """The keyboard's click."""
        under_way = bool(self.path or self.carried)
        self.begin()
        if under_way or not (self.carried or self.tool in _TWO_POINTS):
            self.finish()

    def drag(self, dx: int, dy: int) -> None:
        """The keyboard's drag. It goes on until some other key ends it."""
        self.begin()
        self.move(step(self.cursor, (dx, dy)))

    def end_freehand(self) -> None:
        if self.path and self.tool not in _TWO_POINTS:
            self.finish()

    def cancel(self) -> bool:
        """Drop the stroke or the move that is under way. False if there was none."""
        under_way = bool(self.path or self.carried)
        self.path, self.carried = [], None
        return under_way

    def commit(self, drawing: Drawing) -> None:
        self.cancel()
        self.history.push(drawing)
        self._keep_cursor_inside()

    def undo(self, by: int = -1) -> bool:
        if self.cancel():
            return True
        moved, self.selection = self.history.step(by), None
        self._keep_cursor_inside()
        return moved

    def _keep_cursor_inside(self) -> None:
        if not self.drawing.area.holds(self.cursor):
            self.move(self.cursor)

    # Type mode

    def type(self, glyph: str) -> None:
        known = self.drawing.tile_for(glyph)
        tile = known if known.options else Tile(self.drawing.saved_legend.get(glyph, ()), glyph)
        tiles = shapes.mirrored({self.cursor: tile}, self.drawing.box, self.mirror)
        self.commit(self.drawing.painted(tiles))
        self._advance(1)

    def new_line(self) -> None:
        self.move((self._line_start, self.cursor[1] + 1))

    def backspace(self) -> None:
        self._advance(-1)
        self.commit(self.drawing.painted(shapes.erased(self.drawing, [self.cursor])))

    def _advance(self, by: int) -> None:
        line_start = self._line_start
        self.move(step(self.cursor, (by, 0)))
        self._line_start = line_start

    # The selection

    def select(self, box: Box) -> None:
        self.choose("select")
        self.selection = box

    def copy(self) -> None:
        self.clipboard = Clip.lifted(self.drawing, self.selection or self.drawing.box)

    def clear(self) -> None:
        drawing, box = self.drawing, self.selection
        tiles = reshape.hole(drawing, box) if box else shapes.erased(drawing, [self.cursor])
        self.commit(drawing.painted(tiles))

    def lift(self) -> None:
        if (box := self.selection) and not self.carried:
            if not box.holds(self.cursor):
                self.move(box.centre)
            grip = self.cursor[0] - box.x, self.cursor[1] - box.y
            self.carried = Carried(
                Clip.lifted(self.drawing, box), grip, reshape.hole(self.drawing, box)
            )

    def lift_thing(self) -> bool:
        """Pick up the thing under the cursor. False if there is none."""
        if not self.is_on_thing:
            return False
        tile = self.drawing.tile_at(self.cursor)
        self.cancel()
        self.selection, hole = None, {self.cursor: shapes.under(tile)}
        self.carried = Carried(Clip({(0, 0): tile}, 1, 1), (0, 0), hole, is_thing=True)
        return True

    def carry(self, clip: Clip) -> None:
        self.choose("select")
        self.carried = Carried(clip, (clip.width // 2, clip.height // 2), {})

    def carry_text(self, text: str) -> None:
        """Rows that were pasted into the terminal."""
        rows = text.strip("\r\n").expandtabs().splitlines()[: self.drawing.area.height]
        tiles = {
            (x, y): self.drawing.tile_for(glyph)
            for y, row in enumerate(rows)
            for x, glyph in enumerate(row[: self.drawing.area.width])
            if glyph != ROCK and is_glyph(glyph)
        }
        if tiles:
            self.carry(Clip(tiles, max(x for x, _ in tiles) + 1, len(rows)))

    def orient(self, way: int) -> None:
        """Turn or flip what is carried or selected, or else the whole vault."""
        in_place = not self.carried
        if in_place and self.selection:
            self.move(self.selection.centre)
            self.lift()
        if not self.carried:
            self.commit(reshape.turned(self.drawing, way))
            return
        clip = self.carried.clip.oriented(way)
        self.carried = self.carried._replace(clip=clip, grip=(clip.width // 2, clip.height // 2))
        if in_place:
            self.finish()

    def replace_with(self, drawing: Drawing) -> None:
        """For a change of shape, after which the old cursor and selection mean nothing."""
        self.commit(drawing)
        self.selection = None
        self.move(drawing.box.centre)


def is_glyph(character: str) -> bool:
    """Whether a file can hold it as one tile, and a terminal show it in one column."""
    narrow = east_asian_width(character) not in "WF" and category(character)[0] != "M"
    return character.isprintable() and narrow and normalize("NFC", character) == character
