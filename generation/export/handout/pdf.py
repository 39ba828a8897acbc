"""The booklet: for each floor the master's map, the key, the players' map and any battle map."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, product
from math import ceil
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import inch
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    KeepTogether,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from generation.export.escaping import one_line
from generation.export.handout.cover import Cover, paragraphs
from generation.export.handout.key import room_key
from generation.export.handout.pdf_fonts import markup
from generation.export.handout.pdf_map import RULER, Drawing, MapPart, marks_near
from generation.export.outlines import outlines
from generation.export.picture.dungeon import dungeon_page_content, room_numbers
from generation.export.picture.page_layout import Legend
from generation.export.picture.primitives import (
    FADED,
    INK,
    WHITE,
    Mark,
    Shapes,
    centred,
    mix,
    placed,
    rectangle,
)
from generation.export.picture.symbol_parts import RED
from generation.export.picture.terrain import draw_fill, terrain_styles
from generation.export.picture.walls import print_colours
from generation.export.player_view import for_players
from generation.export.regions import open_tiles, terrain_layers
from generation.export.request import ExportRequest
from generation.model.floor import Floor
from generation.model.geometry import Box

_PAPERS = {"a4": A4, "letter": LETTER}
_MARGIN, _GUTTER, _HEADING = 36, 20, 80
_SMALLEST_TILE, _LARGEST_TILE, _NUMBER = 11, 36, 13
"""In points. A map whose tiles would be smaller is printed again in parts."""
_LEGEND_COLUMNS, _LEGEND_ROW = 5, 15


def files(floor: Floor, request: ExportRequest) -> dict[str, bytes]:
    return {request.name: booklet([floor], request, floor.name)}


def booklet(
    floors: Sequence[Floor], request: ExportRequest, title: str, cover: Cover | None = None
) -> bytes:
    """One PDF of any number of floors, each of which has been through `describe_floor`."""
    rl_config.useA85 = 0  # Spelling the pages in ASCII is slow, and makes the file larger.
    file, paper = io.BytesIO(), _PAPERS[request.options.paper]
    width, height = (side - 2 * _MARGIN for side in paper)
    column = (width - _GUTTER) / 2
    templates = [
        PageTemplate(name, [Frame(x, _MARGIN, w, height, 0, 0, 0, 0) for x in xs], _page_number)
        for name, w, xs in (
            ("map", width, [_MARGIN]),
            ("key", column, [_MARGIN, _MARGIN + column + _GUTTER]),
        )
    ]
    chapters = [_Chapter(floor, request, width, height, bool(cover)) for floor in floors]
    pages = [page for chapter in chapters for page in chapter.pages()]
    if cover:
        pages.insert(0, ("map", list(chapters[0].cover_page(cover, floors))))
    story: list[Flowable] = []
    for template, flowables in pages:
        story += [NextPageTemplate(template), PageBreak(), *flowables] if story else flowables
    BaseDocTemplate(
        file, pagesize=paper, pageTemplates=templates, title=one_line(title), invariant=1,
        author="", creator="Undercroft",
    ).build(story)  # fmt: skip
    return file.getvalue()


def _page_number(canvas: Canvas, document: BaseDocTemplate) -> None:
    canvas.setFont("Times-Roman", 8)
    canvas.drawCentredString(document.pagesize[0] / 2, _MARGIN - 14, str(canvas.getPageNumber()))


_Page = tuple[str, list[Flowable]]


class _Chapter:
    """The pages of one floor."""

    def __init__(
        self, floor: Floor, request: ExportRequest, width: float, height: float, numbered: bool
    ) -> None:
        self._floor, self._request, self._width, self._height = floor, request, width, height
        self._before_title = f"Floor {floor.depth}: " if numbered else ""
        self._colours = print_colours(floor, request.sources.content)
        accent = self._colours.accent
        self._styles = {
            "title": _style("Times-Bold", 20, textColor=accent),
            "cover": _style("Times-Bold", 34, textColor=accent, spaceAfter=4),
            "fact": _style("Times-Roman", 11.5, leftIndent=12, firstLineIndent=-12, spaceAfter=4),
            "caption": _style("Times-Italic", 9.5, textColor=FADED, spaceAfter=5),
            "section": _style("Times-Bold", 15, textColor=accent, spaceBefore=12, spaceAfter=3),
            "heading": _style("Times-Bold", 11.5, textColor=accent, spaceBefore=9),
            "line": _style("Times-Roman", 9.5, leftIndent=9, firstLineIndent=-9, spaceAfter=2),
            "legend": _style("Helvetica", 7),
            "aloud": _style(
                "Times-Italic", 10, backColor=mix(accent, WHITE, 0.9), borderPadding=4,
                leftIndent=4, rightIndent=4, spaceBefore=6, spaceAfter=7,
            ),
        }  # fmt: skip

    def pages(self) -> Iterator[_Page]:
        players = self._floor
        if not self._request.player:
            yield from self._maps(self._floor, player=False)
            yield "key", list(self._key())
            players = for_players(self._floor)
        yield from self._maps(players, player=True)

    def cover_page(self, cover: Cover, floors: Sequence[Floor]) -> Iterator[Flowable]:
        """The booklet's first page, in this chapter's colours."""
        yield from (Spacer(0, self._height / 10), self._text(cover.title, "cover"))
        yield self._text(cover.subtitle, "caption")
        contents = [(f"Floor {floor.depth}", floor.name) for floor in floors]
        for title, aloud, facts in (
            ("The opening", cover.opening, ()),
            ("In brief", "", cover.facts),
            ("The floors", "", contents),
            ("The ending", cover.ending, ()),
        ):
            if aloud or facts:
                yield self._text(title, "section")
            yield from (self._text(paragraph, "aloud") for paragraph in paragraphs(aloud))
            yield from (self._labelled(label, text, "fact") for label, text in facts)

    def _labelled(self, label: str, text: str, style: str) -> Paragraph:
        return Paragraph(f"<b>{markup(label)}.</b> {markup(text)}", self._styles[style])

    def _text(self, text: str, style: str) -> Paragraph:
        return Paragraph(markup(text), self._styles[style])

    def _key(self) -> Iterator[Flowable]:
        for title, entries in room_key(self._floor, self._request.sources).items():
            heading = [self._text(title, "section")]
            for entry in entries:
                parts = (entry.heading, "heading"), (entry.read_aloud, "aloud")
                opening = [self._text(text, style) for text, style in parts if text]
                first, *rest = (self._labelled(label, text, "line") for label, text in entry.lines)
                yield from (KeepTogether([*heading, *opening, first]), *rest)
                heading = []

    def _maps(self, floor: Floor, player: bool) -> Iterator[_Page]:
        page = dungeon_page_content(floor, self._request.sources, player)
        marks, whole = page.drawing.marks, Box(0, 0, floor.grid.width, floor.grid.height)
        legend = self._legend(page.key)
        width = self._width - RULER
        height = self._height - RULER - _HEADING - legend.wrap(self._width, self._height)[1]
        height = max(height, self._height / 2)
        whose = "Players' map" if player else "Game master's map"

        def sheet(note: str, shown: Sequence[Mark], box: Box, scale: float) -> _Page:
            caption = self._text(f"{whose}{note} · {page.subtitle} · north is up", "caption")
            part = MapPart(shown, box, scale)
            return "map", [self._text(self._before_title + page.title, "title"), caption, part]

        def keyed(note: str, shown: Sequence[Mark], box: Box) -> _Page:
            scale = min(width / box.width, height / box.height, _LARGEST_TILE)
            template, flowables = sheet(note, shown, box, scale)
            return template, [*flowables, self._legend(page.key)]

        across, down = int(width / _SMALLEST_TILE), int(height / _SMALLEST_TILE)
        if whole.width <= across and whole.height <= down:
            yield keyed("", marks, whole)
        else:
            parts = list(_parts(floor, across, down))
            scale = min(width / whole.width, (self._height - RULER - _HEADING) / whole.height)
            overview = self._overview(floor, parts, scale, player)
            yield sheet(", with its parts", overview, whole, scale)
            for number, (box, near) in enumerate(_with_marks(parts, marks, whole), 1):
                yield keyed(f", part {number}", near, box)
        if player and self._request.options.battle_map:
            sheets = _parts(floor, int(width / inch), int((self._height - 2 * RULER - 4) / inch))
            for box, near in _with_marks(sheets, marks, whole):
                caption = self._text(f"Print at 100% · {_extent(box)}", "caption")
                yield "map", [caption, MapPart(near, box, inch)]

    def _overview(self, floor: Floor, parts: list[Box], scale: float, player: bool) -> list[Mark]:
        """A large map without the detail that would be too small to read."""
        content, colours, dug = self._request.sources.content, self._colours, set(open_tiles(floor))
        layers = terrain_layers(floor, content)
        styles = terrain_styles(content, (terrain for terrain, _ in layers))
        marks: list[Mark] = [
            Shapes([rectangle(0, 0, floor.grid.width, floor.grid.height)], colours.rock),
            draw_fill(dug, colours.floor),
            *(draw_fill(tiles, styles[t.id].fill) for t, tiles in layers if t.id in styles),
            Shapes(outlines(dug), ink=colours.ink, width=0.6 / scale),
            Shapes([rectangle(*box) for box in parts], ink=RED, width=0.7 / scale),
        ]
        for number, (x, y, _, _) in enumerate(parts, 1):
            marks.append(Shapes([rectangle(x, y, 30 / scale, 10 / scale)], RED))
            marks.append(
                centred((x + 15 / scale, y + 5 / scale), f"Part {number}", 7 / scale, WHITE)
            )
        return [*marks, *(() if player else room_numbers(floor, colours, _NUMBER / scale))]

    def _legend(self, key: Legend) -> Table:
        cells = [
            [Drawing(placed(symbol, (6, 6), 12), 12, 12), self._text(label, "legend")]
            for label, symbol in key.items()
        ]
        count = max(ceil(len(cells) / _LEGEND_COLUMNS), 1)
        cells += [["", ""]] * (count * _LEGEND_COLUMNS - len(cells))  # type: ignore[list-item]
        rows = [[part for cell in cells[row::count] for part in cell] for row in range(count)]
        widths = [16, self._width / _LEGEND_COLUMNS - 16] * _LEGEND_COLUMNS
        every = (0, 0), (-1, -1)
        style: list[Any] = [("VALIGN", *every, "MIDDLE"), ("LEFTPADDING", *every, 0)]
        return Table(rows, widths, _LEGEND_ROW, style=style, spaceBefore=8)


def _style(font: str, size: float, **more: Any) -> ParagraphStyle:
    return ParagraphStyle(
        font, fontName=font, fontSize=size, leading=size * 1.22, **{"textColor": INK, **more}
    )


def _parts(floor: Floor, across: int, down: int) -> Iterator[Box]:
    """Boxes of about one size, and no larger than this, that cover all but solid rock."""

    def cuts(length: int, most: int) -> list[tuple[int, int]]:
        count = ceil(length / most)
        return list(pairwise(length * n // count for n in range(count + 1)))

    grid, dug = floor.grid, open_tiles(floor)
    for (top, bottom), (left, right) in product(cuts(grid.height, down), cuts(grid.width, across)):
        if dug.overlaps(grid.box(box := Box(left, top, right - left, bottom - top))):
            yield box


def _with_marks(
    boxes: Iterable[Box], marks: Sequence[Mark], whole: Box
) -> Iterator[tuple[Box, list[Mark]]]:
    """Each box with the marks of its row of boxes, which are fewer to look through than all."""
    for (top, height), row in groupby(boxes, key=lambda box: (box.y, box.height)):
        near = list(marks_near(marks, Box(0, top, whole.width, height)))
        yield from ((box, near) for box in row)


def _extent(box: Box) -> str:
    return f"columns {box.x} to {box.x + box.width - 1}, rows {box.y} to {box.y + box.height - 1}"
