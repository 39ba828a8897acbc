"""Lays out a printed page: a border, a title, the map, a key and the game master's notes."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from generation.export.picture.fonts import width_of, wrapped
from generation.export.picture.primitives import (
    FADED,
    INK,
    PAPER,
    Circle,
    Colour,
    Mark,
    Picture,
    Shapes,
    Text,
    centred,
    mix,
    placed,
    rectangle,
    star,
)
from generation.export.provenance import non_default_settings
from generation.generator import Sources
from generation.words import printable

WIDTH = 30
"""A map is scaled to fit this width, so that text is the same size on every page."""
_TALLEST_MAP = 36

_MARGIN = 2.0
_TEXT = 0.42
_LEADING = 0.56
_KEY_COLUMNS, _KEY_ROW = 5, 1.0
_NOTE_COLUMNS, _GUTTER = 3, 0.8
_SMALL_TILE = 0.6
"""A map with tiles smaller than this has many rooms, so its notes shrink along with its tiles."""

Legend = dict[str, Sequence[Mark]]
"""Each label, and its symbol, drawn about the origin."""
_Block = list[tuple[str, bool]]
"""The lines of one note, and whether each is bold."""


class Note(NamedTuple):
    heading: str
    text: str


class PageContent(NamedTuple):
    """What goes on a page, before it is laid out."""

    title: str
    subtitle: str
    drawing: Picture
    key: Legend
    notes: Sequence[Note] = ()
    accent: Colour = INK
    gridded: bool = True
    """Whether the drawing is of tiles, and so gets row and column numbers and a compass."""


def subtitle(place: str, floor: Any, sources: Sources, player: bool) -> str:
    """The players' version omits the seed, from which they could make the full map."""
    origin = [] if player else [f"seed {floor.seed}", *non_default_settings(floor, sources)]
    return " · ".join([place, *origin])


def _tile_size(width: float, height: float) -> float:
    """The side of a tile on the page, for a map of this many tiles."""
    return min(WIDTH / width, _TALLEST_MAP / height)


def lay_out(page: PageContent) -> Picture:
    marks: list[Mark] = []
    y = _heading(page, marks)
    drawing = page.drawing
    scale = _tile_size(drawing.width, drawing.height) if page.gridded else WIDTH / drawing.width
    corner = _MARGIN + (WIDTH - drawing.width * scale) / 2, y
    marks += placed(drawing.marks, corner, scale)
    if page.gridded:
        marks += placed(_rulers(page.drawing, scale), corner)
        marks += placed(_compass(page.accent), (_MARGIN + WIDTH - 1, 2.85))
    y += page.drawing.height * scale + 0.6
    y = _key(page.key, marks, _section("KEY", page.accent, marks, y))
    if page.notes:
        y = _section("NOTES", page.accent, marks, y)
        text_scale = min(1, scale / _SMALL_TILE)
        notes, notes_height = _notes(page, WIDTH / text_scale)
        marks += placed(notes, (_MARGIN, y), text_scale)
        y += notes_height * text_scale
    width, height = WIDTH + 2 * _MARGIN, round(y + 1.7)
    for inset, weight in ((0.55, 0.09), (0.75, 0.025)):
        border = rectangle(inset, inset, width - 2 * inset, height - 2 * inset)
        marks.append(Shapes([border], ink=page.accent, width=weight))
    return Picture(
        width, height, marks, printable(f"{page.title}: {page.subtitle}"), tile_size=scale
    )


def _heading(page: PageContent, marks: list[Mark]) -> float:
    room, title = WIDTH - 3, printable(page.title)
    size = min(1.4, room / max(width_of(title, 1), 1))
    marks.append(Text((_MARGIN, 2.75), title, size, page.accent, bold=True))
    y = 3.0
    for line in wrapped(printable(page.subtitle), 0.55, room):
        y += 0.7
        marks.append(Text((_MARGIN, y), line, 0.55, FADED))
    return y + (1.4 if page.gridded else 0.8)


def _rulers(drawing: Picture, scale: float) -> Iterator[Mark]:
    """The column and row numbers, which the notes and the JSON use."""
    every = 1 if scale > 0.8 else 5
    for x in range(0, int(drawing.width), every):
        yield Text(((x + 0.5) * scale, -0.3), str(x), 0.3, FADED, "middle")
    for y in range(0, int(drawing.height), every):
        yield Text((-0.3, (y + 0.5) * scale + 0.1), str(y), 0.3, FADED, "end")


def _compass(accent: Colour) -> list[Mark]:
    corners = star(4, 0.85, 0.22)
    halves = [[(0.0, 0.0), corners[n], corners[n + 1]] for n in range(0, 8, 2)]
    return [
        Circle((0, 0), 0.55, ink=accent, width=0.03),
        Shapes([corners], PAPER, accent, 0.035),
        Shapes(halves, accent),
        centred((0, -1.2), "N", 0.45, accent),
    ]


def _section(name: str, accent: Colour, marks: list[Mark], y: float) -> float:
    rule = [(_MARGIN + width_of(name, 0.5) + 0.5, y + 0.3), (_MARGIN + WIDTH, y + 0.3)]
    marks.append(Text((_MARGIN, y + 0.48), name, 0.5, accent, bold=True))
    marks.append(Shapes([rule], ink=mix(accent, PAPER, 0.5), width=0.025))
    return y + 0.85


def _key(key: Legend, marks: list[Mark], top: float) -> float:
    rows, width = -(-len(key) // _KEY_COLUMNS), WIDTH / _KEY_COLUMNS
    for index, (label, symbol) in enumerate(key.items()):
        column, row = divmod(index, rows)
        x, y = _MARGIN + column * width, top + (row + 0.5) * _KEY_ROW
        size = min(_TEXT, (width - 1.4) / max(width_of(label, 1), 1))
        marks += placed(symbol, (x + 0.45, y), 0.85)
        marks.append(Text((x + 1.15, y + 0.15), printable(label), size))
    return top + rows * _KEY_ROW + 0.2


def _notes(page: PageContent, full_width: float) -> tuple[list[Mark], float]:
    """The notes in columns from the origin, and their height."""
    count = round(_NOTE_COLUMNS * full_width / WIDTH)
    width = (full_width + _GUTTER) / count - _GUTTER
    blocks = [
        [(line, True) for line in wrapped(printable(note.heading), _TEXT, width)]
        + [(line, False) for line in wrapped(printable(note.text), _TEXT, width) if line]
        for note in page.notes
    ]
    marks: list[Mark] = []
    bottom = 0.0
    for index, column in enumerate(_columns(blocks, count)):
        x, y = index * (width + _GUTTER), 0.0
        for block in column:
            for line, bold in block:
                y += _LEADING
                marks.append(Text((x, y), line, _TEXT, page.accent if bold else INK, bold=bold))
            y += _LEADING / 3
        bottom = max(bottom, y)
    return marks, bottom


def _columns(blocks: list[_Block], count: int) -> list[list[_Block]]:
    """The blocks in at most `count` columns, as short as they can be without splitting one."""
    most = max(map(len, blocks))
    while True:
        columns: list[list[_Block]] = [[]]
        for block in blocks:
            if sum(map(len, columns[-1])) + len(block) > most:
                columns.append([])
            columns[-1].append(block)
        if len(columns) <= count:
            return columns
        most += 1
