"""A floor's graph as cells for the map widget. Every state differs in shape as well as colour."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple
from zlib import crc32

from app.ui.look import Look
from app.ui.map.cell import TILE_WIDTH, Cell, Cells, paper_of
from app.ui.map.colour import BLACK, RGB, WHITE, brightness, legible, mix, rgb
from generation.content.model import Content
from generation.content.spire import DomainDef
from generation.model.geometry import Pos
from generation.spire.chart import Chart, Line, Scale
from generation.spire.describe import door_colour, door_sign, kind_of
from generation.spire.model import Link, Room, SpireFloor

SCALES = (Scale(12, 3, 4, 2), Scale(12, 1, 4, 2), Scale(6, 1, 4, 2), Scale(6, 1, 2, 2))
"""Largest first. Their widths are even, so that no two lines share a cell of two columns."""

RoomStyle = Literal["here", "open", "done", "unknown"]

_TINT = 0.07
_CELLS_TO_AN_ORNAMENT = 11
_BRACKETS = {"here": "[]", "open": "[]", "done": "()", "unknown": "{}"}
_FRAMES = {
    "here": "╔═╗║╚╝╧╟╤╢",
    "open": "┏━┓┃┗┛┷┠┯┨",
    "done": "╭─╮│╰╯┴├┬┤",
    "unknown": "╭╌╮┆╰╯┴├┬┤",
}
"""A box's corners and sides, then where a line meets its top, right, bottom and left."""
_HEAVY = str.maketrans("│─╭╮╰╯", "┃━┏┓┗┛")
_DASHED = str.maketrans("│─", "┆╌")
_DOUBLE = str.maketrans("│─╭╮╰╯", "║═╔╗╚╝")


class Mark(NamedTuple):
    """How one room is to appear."""

    style: RoomStyle = "open"
    known: bool = True
    """Whether its type shows."""
    key: str = ""
    """The number of its door."""
    secret: bool = False


def scale_for(layers: int, width: int, height: int) -> Scale:
    """The largest that fits, with its channels as deep as there is room for."""
    for scale in SCALES:
        for channel in (3, 2):
            across, up = scale._replace(channel=channel).size(layers)
            if across <= width and up <= height:
                return scale._replace(channel=channel)
    fitting = (scale for scale in SCALES[1:] if scale.size(layers)[0] <= width)
    return next(fitting, SCALES[-1])._replace(channel=1)


def cells_of(chart: Chart, room: int) -> list[Pos]:
    x, y, width, height = chart.boxes[room]
    across = range(x // TILE_WIDTH, (x + width) // TILE_WIDTH)
    return [(column, row) for row in range(y, y + height) for column in across]


def room_under(chart: Chart, at: Pos) -> int | None:
    return chart.room_at((at[0] * TILE_WIDTH, at[1]))


def tinted_paper(domain: DomainDef, look: Look) -> RGB:
    """With fewer colours than true colour, so faint a tint would be rounded to a loud one."""
    paper = paper_of(look)
    return mix(paper, rgb(domain.colour), _TINT) if look.truecolor and look.colour else paper


class Drawing:
    """Given a `domain`, it has that Domain's tint and ornaments."""

    def __init__(
        self,
        content: Content,
        look: Look,
        floor: SpireFloor,
        chart: Chart,
        domain: DomainDef | None = None,
    ) -> None:
        self._content, self._look, self._floor, self._chart = content, look, floor, chart
        self._domain = domain
        self._paper = tinted_paper(domain, look) if domain else paper_of(look)

    def draw(
        self,
        marks: Mapping[int, Mark],
        *,
        lit: Collection[Link] = (),
        pointed: int | None = None,
        shortcuts: bool = True,
    ) -> Cells:
        """`lit` links are drawn heavy, and the `pointed` room stands out."""
        chart, blank = self._chart, Cell("  ", self._paper, self._paper)
        cells = [[blank] * (chart.width // TILE_WIDTH) for _ in range(chart.height)]
        for line in reversed(chart.lines):
            if shortcuts or not line.secret:
                self._line(cells, line, marks, (min(line.rooms), max(line.rooms)) in lit)
        for room in self._floor.rooms:
            self._room(cells, room, marks.get(room.id, Mark()), room.id == pointed)
        if self._domain and self._domain.ornaments:
            self._decorate(cells, self._domain)
        return cells

    def _decorate(self, cells: Cells, domain: DomainDef) -> None:
        """An ornament goes only where there is a clear cell all round it."""
        ink = mix(legible(rgb(domain.colour), self._look.dark), self._paper, 0.55)
        places = [(x, y) for y in range(len(cells)) for x in range(len(cells[0]) - 1)]
        places.sort(key=lambda at: crc32(repr((self._floor.depth, at)).encode()))
        for n, (x, y) in enumerate(places[: len(places) // _CELLS_TO_AN_ORNAMENT]):
            near = (
                cell for row in cells[max(y - 1, 0) : y + 2] for cell in row[max(x - 1, 0) : x + 3]
            )
            if all(cell.text.isspace() for cell in near):
                ornament = domain.ornaments[n % len(domain.ornaments)]
                _write(cells, (x * TILE_WIDTH, y), ornament, ink, self._paper, False)

    def _ink(self, room: Room, fade: float = 0) -> RGB:
        colour = legible(rgb(door_colour(self._content, room)), self._look.dark)
        return mix(colour, self._paper, fade)

    def _line(self, cells: Cells, line: Line, marks: Mapping[int, Mark], lit: bool) -> None:
        styles = [marks.get(room, Mark()).style for room in line.rooms]
        unwalked = "unknown" in styles
        table = _DOUBLE if line.secret else _HEAVY if lit else _DASHED if unwalked else {}
        for at, glyph, room in line.strokes():
            ink = self._ink(self._floor.rooms[room], 0 if lit else 0.4 if unwalked else 0.15)
            _write(cells, at, glyph.translate(table), ink, self._paper, lit)

    def _room(self, cells: Cells, room: Room, mark: Mark, pointed: bool) -> None:
        x, y, width, height = self._chart.boxes[room.id]
        fg, bg = self._colours(room, mark.style)
        label, bold = self._label(room, mark, width - 2), mark.style in ("here", "open")
        if height == 1:
            left, right = tuple("▸◂" if pointed else _BRACKETS[mark.style])
            _write(cells, (x, y), f"{left}{label}{right}", fg, bg, bold)
            return
        frame = tuple(_FRAMES[mark.style])
        top_left, rule, top_right, side, bottom_left, bottom_right, *tees = frame
        left, right = ("▸", "◂") if pointed else (side, side)
        rows = [
            [top_left, label[0].strip() or rule, *rule * (width - 3), top_right],
            [left, " ", *label[1:], right],
            [bottom_left, *rule * (width - 2), bottom_right],
        ]
        for line in self._chart.lines:
            if room.id in line.rooms and not line.secret:
                at_x, at_y = line.cells[-line.rooms.index(room.id)]
                across, down = at_x - x, at_y - y
                if down != 1 or not pointed:
                    rows[down][across] = tees[down if down != 1 else 1 if across else 3]
        edge = self._ink(room, 0 if bold or pointed else 0.45)
        for down, row in enumerate(rows):
            _write(cells, (x, y + down), "".join(row), edge, self._paper, bold)
        _write(cells, (x + 2, y + 1), label[1:-1], fg, bg, bold)

    def _colours(self, room: Room, style: RoomStyle) -> tuple[RGB, RGB]:
        paper, pure = self._paper, rgb(door_colour(self._content, room))
        if style == "here":
            return paper, WHITE if self._look.dark else BLACK
        if style == "open":
            return (BLACK if brightness(pure) > 0.4 else WHITE), pure
        if style == "done":
            return self._ink(room, 0.3), paper
        return self._ink(room), mix(paper, pure, 0.14)

    def _label(self, room: Room, mark: Mark, width: int) -> str:
        kind, sign = kind_of(room), door_sign(self._content, room)
        key, secret = "@" if mark.style == "here" else mark.key or " ", "*" if mark.secret else " "
        hidden = "" if mark.style == "unknown" else "?"
        if width < 10:
            what = kind.sign if mark.known else hidden
            if key.strip() and not mark.secret:  # Run together, a door's "2O" reads as twenty.
                return f"{key} {sign}{what or ' '}"
            return f"{key}{sign}{what or ' '}{secret}"
        what = kind.word if mark.known else hidden
        return f"{key}{f'{sign} {what}'.strip().center(width - 2)}{secret}"


def _write(cells: Cells, at: Pos, text: str, fg: RGB, bg: RGB, bold: bool) -> None:
    for x, character in enumerate(text, at[0]):
        column, half = divmod(x, TILE_WIDTH)
        old = cells[at[1]][column].text
        cells[at[1]][column] = Cell(old[:half] + character + old[half + 1 :], fg, bg, bold)
