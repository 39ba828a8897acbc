"""The tools. The mouse and the keyboard both come down to `begin`, `move` and `finish`."""

from typing import Literal, NamedTuple
from unicodedata import category, east_asian_width, normalize

from app.ui.tabs.vaults.paint import reshape, shapes, wiring
from app.ui.tabs.vaults.paint.history import History
from app.ui.tabs.vaults.paint.reshape import Clip
from app.ui.tabs.vaults.paint.sheet import ROCK, Ink, Sheet, Tiles, built_in
from generation.model.geometry import Box, Pos, line, step

Tool = Literal[
    "brush", "line", "rectangle", "room", "fill", "eraser", "eyedropper", "select", "wire", "type"
]  # fmt: skip

PAINTING: tuple[Tool, ...] = ("brush", "line", "rectangle", "fill")
"""Those that paint with what is on the brush."""
_TWO_POINTS: tuple[Tool, ...] = ("line", "rectangle", "room", "select", "wire")


class Carried(NamedTuple):
    """A clip that follows the cursor until it is put down."""

    clip: Clip
    grip: Pos
    """The tile of it that is under the cursor."""
    hole: Tiles


class Easel:
    def __init__(self, sheet: Sheet) -> None:
        self.history = History(sheet)
        self.cursor = sheet.box.centre
        self.tool: Tool = "brush"
        self.ink = built_in("#")
        self.mirror = 0
        self.selection: Box | None = None
        self.clipboard: Clip | None = None
        self.carried: Carried | None = None
        self.path: list[Pos] = []
        """Where the cursor has been since the stroke began."""
        self._last_painting: Tool = "brush"
        self._margin = self.cursor[0]

    @property
    def sheet(self) -> Sheet:
        return self.history.now

    @property
    def shown(self) -> Sheet:
        """With the stroke that is under way."""
        sheet = self.sheet
        if self.carried:
            return sheet.painted({**self.carried.hole, **self.carried.clip.at(self.marquee[:2])})
        if not self.path or self.tool in ("select", "eyedropper", "type"):
            return sheet
        if self.tool == "wire":
            ends = self.path[0], self.cursor
            return wiring.joined(sheet, *ends) if ends[0] != ends[1] else sheet
        return sheet.painted(shapes.mirrored(self._stroke(), sheet.box, self.mirror))

    @property
    def marquee(self) -> Box:
        """The selection, or what is being selected or carried. It may be empty."""
        if self.carried:
            clip, (x, y), _ = self.carried
            return Box(self.cursor[0] - x, self.cursor[1] - y, clip.width, clip.height)
        if self.path and self.tool == "select":
            return shapes.box_between(self.path[0], self.cursor)
        return self.selection or Box(0, 0, 0, 0)

    def _stroke(self) -> Tiles:
        sheet, first = self.sheet, self.path[0]
        box = shapes.box_between(first, self.cursor)
        match self.tool:
            case "room":
                return shapes.room(sheet, box)
            case "eraser":
                return shapes.erased(sheet, self.path)
            case "line":
                tiles = line(first, self.cursor)
            case "rectangle":
                tiles = shapes.outline(box)
            case "fill":
                tiles = shapes.flood(sheet, first)
            case _:
                tiles = self.path
        return dict.fromkeys(tiles, wiring.tied(sheet, self.ink))

    # Strokes

    def take_up(self, tool: Tool) -> None:
        self.cancel()
        self.tool, self.selection, self._margin = tool, None, self.cursor[0]
        if tool in PAINTING:
            self._last_painting = tool

    def dip(self, ink: Ink) -> None:
        """A thing is set down with the brush. Terrain keeps the shape that was last used."""
        self.ink = ink
        if ink.kind not in ("wall", "floor", "terrain", "rock"):
            self.take_up("brush")
        elif self.tool not in PAINTING:
            self.take_up(self._last_painting)

    def begin(self) -> None:
        if self.tool == "select" and not self.path and self.marquee.holds(self.cursor):
            self.lift()
        elif not self.path and not self.carried:
            self.path, self.selection = [self.cursor], None

    def move(self, to: Pos) -> None:
        area = self.sheet.area
        self.cursor = max(min(to[0], area.width - 1), 0), max(min(to[1], area.height - 1), 0)
        self._margin = self.cursor[0]
        if self.path:
            self.path.append(self.cursor)

    def finish(self) -> None:
        sheet, selected = self.shown, self.marquee
        picked = self.path and self.tool == "eyedropper"
        self.commit(sheet)
        self.selection = selected if selected.area and self.tool == "select" else None
        if picked:
            self.dip(sheet.ink_at(self.cursor))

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

    def settle(self) -> None:
        """End a freehand stroke."""
        if self.path and self.tool not in _TWO_POINTS:
            self.finish()

    def cancel(self) -> bool:
        """Whether there was anything to call off."""
        under_way = bool(self.path or self.carried)
        self.path, self.carried = [], None
        return under_way

    def commit(self, sheet: Sheet) -> None:
        self.cancel()
        self.history.push(sheet)
        self._keep_on_board()

    def undo(self, by: int = -1) -> bool:
        if self.cancel():
            return True
        moved, self.selection = self.history.step(by), None
        self._keep_on_board()
        return moved

    def _keep_on_board(self) -> None:
        if not self.sheet.area.holds(self.cursor):
            self.move(self.cursor)

    # Type mode

    def type(self, glyph: str) -> None:
        known = self.sheet.ink(glyph)
        ink = known if known.options else Ink(self.sheet.filed.get(glyph, ()), glyph)
        tiles = shapes.mirrored({self.cursor: ink}, self.sheet.box, self.mirror)
        self.commit(self.sheet.painted(tiles))
        self._advance(1)

    def new_line(self) -> None:
        self.move((self._margin, self.cursor[1] + 1))

    def rub_out(self) -> None:
        self._advance(-1)
        self.commit(self.sheet.painted(shapes.erased(self.sheet, [self.cursor])))

    def _advance(self, by: int) -> None:
        margin = self._margin
        self.move(step(self.cursor, (by, 0)))
        self._margin = margin

    # The selection

    def select(self, box: Box) -> None:
        self.take_up("select")
        self.selection = box

    def copy(self) -> None:
        self.clipboard = Clip.lifted(self.sheet, self.selection or self.sheet.box)

    def clear(self) -> None:
        sheet, box = self.sheet, self.selection
        tiles = reshape.hole(sheet, box) if box else shapes.erased(sheet, [self.cursor])
        self.commit(sheet.painted(tiles))

    def lift(self) -> None:
        if (box := self.selection) and not self.carried:
            if not box.holds(self.cursor):
                self.move(box.centre)
            grip = self.cursor[0] - box.x, self.cursor[1] - box.y
            self.carried = Carried(
                Clip.lifted(self.sheet, box), grip, reshape.hole(self.sheet, box)
            )

    def carry(self, clip: Clip) -> None:
        self.take_up("select")
        self.carried = Carried(clip, (clip.width // 2, clip.height // 2), {})

    def carry_text(self, text: str) -> None:
        """Rows that were pasted into the terminal."""
        rows = text.strip("\r\n").expandtabs().splitlines()[: self.sheet.area.height]
        tiles = {
            (x, y): self.sheet.ink(glyph)
            for y, row in enumerate(rows)
            for x, glyph in enumerate(row[: self.sheet.area.width])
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
            self.commit(reshape.turned(self.sheet, way))
            return
        clip = self.carried.clip.oriented(way)
        self.carried = self.carried._replace(clip=clip, grip=(clip.width // 2, clip.height // 2))
        if in_place:
            self.finish()

    def replace_with(self, sheet: Sheet) -> None:
        """For a change of shape, after which the old cursor and selection mean nothing."""
        self.commit(sheet)
        self.selection = None
        self.move(sheet.box.centre)


def is_glyph(character: str) -> bool:
    """Whether a file can hold it as one tile, and a terminal show it in one column."""
    narrow = east_asian_width(character) not in "WF" and category(character)[0] != "M"
    return character.isprintable() and narrow and normalize("NFC", character) == character
