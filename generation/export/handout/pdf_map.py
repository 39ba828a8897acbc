"""Draws a map, or a part of one, on a PDF page."""

from collections.abc import Iterable, Iterator, Sequence

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from generation.export.picture.primitives import FADED, Circle, Mark, Point, Shapes, Text, placed
from generation.model.geometry import Box

RULER = 14
"""Points left above and beside a map for its column and row numbers."""
_PAINT = {(0, 0): "n", (1, 0): "S", (0, 1): "f", (1, 1): "B"}
"""PDF's operator that ends a path, by whether it is stroked and whether it is filled."""


class Drawing(Flowable):
    """Marks whose unit is a point, with the origin at the top left."""

    def __init__(self, marks: Sequence[Mark], width: float, height: float) -> None:
        super().__init__()
        self._marks, self.width, self.height = marks, width, height

    def draw(self) -> None:
        _draw(self.canv, self._marks, self.height)


class MapPart(Flowable):
    """The tiles of `box`, at `scale` points to a tile."""

    def __init__(self, marks: Sequence[Mark], box: Box, scale: float) -> None:
        super().__init__()
        self._marks, self._box, self._scale, self.hAlign = marks, box, scale, "CENTER"
        self.width, self.height = box.width * scale + RULER, box.height * scale + RULER

    def draw(self) -> None:
        canvas, box, scale = self.canv, self._box, self._scale
        origin = RULER - box.x * scale, RULER - box.y * scale
        every = 1 if scale >= 11 else 5
        rulers = [
            Text((origin[0] + (x + 0.5) * scale, RULER - 4), str(x), 6, FADED, "middle")
            for x in range(box.x, box.x + box.width)
            if x % every == 0
        ] + [
            Text((RULER - 3, origin[1] + (y + 0.5) * scale + 2), str(y), 6, FADED, "end")
            for y in range(box.y, box.y + box.height)
            if y % every == 0
        ]
        _draw(canvas, rulers, self.height)
        frame = canvas.beginPath()
        frame.rect(RULER, 0, box.width * scale, box.height * scale)
        canvas.setStrokeColor(FADED)
        canvas.setLineWidth(0.3)
        canvas.clipPath(frame, stroke=1)
        _draw(canvas, placed(marks_near(self._marks, box), origin, scale), self.height)


def marks_near(marks: Iterable[Mark], box: Box) -> Iterator[Mark]:
    """Leaves out what cannot show in the box, so that a sheet does not carry the whole map."""
    left, top, width, height = box.grown(2)

    def near(points: Sequence[Point]) -> bool:
        xs, ys = zip(*points, strict=True)
        across = max(xs) >= left and min(xs) <= left + width
        return bool(across and max(ys) >= top and min(ys) <= top + height)

    for mark in marks:
        if not isinstance(mark, Shapes):
            yield from [mark] * near([mark.at])
        elif paths := [path for path in mark.paths if path and near(path)]:
            yield mark._replace(paths=paths)


def _draw(canvas: Canvas, marks: Iterable[Mark], height: float) -> None:
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    for mark in marks:
        if isinstance(mark, Text):
            canvas.setFillColor(mark.ink)
            canvas.setFont("Helvetica-Bold" if mark.bold else "Helvetica", mark.size)
            share = {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
            x = mark.at[0] - canvas.stringWidth(mark.text) * share
            canvas.drawString(x, height - mark.at[1], mark.text)
            continue
        if mark.fill:
            canvas.setFillColor(mark.fill)
        if mark.ink:
            canvas.setStrokeColor(mark.ink)
            canvas.setLineWidth(mark.width)
        stroke, fill = int(bool(mark.ink)), int(bool(mark.fill))
        if isinstance(mark, Circle):
            canvas.circle(mark.at[0], height - mark.at[1], mark.radius, stroke, fill)
            continue
        paths = (_path(points, height) + " h" * fill for points in mark.paths if points)
        if operators := " ".join(paths):
            canvas.addLiteral(f"{operators} {_PAINT[stroke, fill]}")


def _path(points: Sequence[Point], height: float) -> str:
    """PDF's operators for a line. reportlab's own path object is several times slower."""
    first, *rest = (f"{x:.2f} {height - y:.2f}" for x, y in points)
    return f"{first} m" + "".join(f" {point} l" for point in rest)
