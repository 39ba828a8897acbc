"""A picture as a PNG. Pillow draws with hard edges, so it is drawn large and then reduced."""

import io
import math
from typing import Any

from PIL import Image, ImageDraw, PngImagePlugin

from generation.export.picture.fonts import load_font, to_font_characters
from generation.export.picture.pages import page_of
from generation.export.picture.primitives import Circle, Mark, Picture, Point, Shapes, Text, placed
from generation.export.request import ExportRequest

_PIXELS_PER_UNIT = 60
_LEAST_PIXELS_PER_TILE = 32
_BAND_HEIGHT = 1024
"""Pixel rows drawn at a time, which bounds the memory that oversampling takes."""
_PRINTED_INCHES = 7.5, 10.5
"""A page of this size fits both A4 and Letter paper."""
_OVERSAMPLING = 2
_BOLDNESS = 0.022
_CAPITAL_RISE = 0.19


def files(floor: Any, request: ExportRequest) -> dict[str, bytes]:
    page = page_of(floor, request)
    pixels = max(_PIXELS_PER_UNIT, math.ceil(_LEAST_PIXELS_PER_TILE / page.tile_size))
    return {request.name: encode(page, pixels)}


def encode(picture: Picture, pixels: int) -> bytes:
    """`pixels` is the length of one of the picture's units."""
    image, info, file = rasterise(picture, pixels), PngImagePlugin.PngInfo(), io.BytesIO()
    if picture.title:
        info.add_itxt("Title", picture.title)
    dpi = max(side / inches for side, inches in zip(image.size, _PRINTED_INCHES, strict=True))
    image.save(file, "PNG", pnginfo=info, dpi=(dpi, dpi), compress_level=4)
    return file.getvalue()


def rasterise(picture: Picture, pixels: int) -> Image.Image:
    mode, paper = ("RGB", picture.paper) if picture.paper else ("RGBA", (0, 0, 0, 0))
    image = Image.new(mode, (round(picture.width * pixels), round(picture.height * pixels)))
    extents = [_vertical_extent(mark) for mark in picture.marks]
    for top in range(0, image.height, _BAND_HEIGHT):
        height = min(_BAND_HEIGHT, image.height - top)
        marks = (
            mark
            for mark, (start, end) in zip(picture.marks, extents, strict=True)
            if start * pixels <= top + height and end * pixels >= top
        )
        band = Image.new(mode, (image.width * _OVERSAMPLING, height * _OVERSAMPLING), paper)
        # Pillow's coordinates are the middles of pixels, and a picture's are their corners.
        origin = -0.5, -0.5 - top * _OVERSAMPLING
        _draw(ImageDraw.Draw(band), placed(marks, origin, pixels * _OVERSAMPLING))
        image.paste(band.reduce(_OVERSAMPLING), (0, top))
    return image


def _vertical_extent(mark: Mark) -> tuple[float, float]:
    """A top and a bottom that the mark is sure to lie between."""
    if isinstance(mark, Shapes):
        heights = [y for path in mark.paths for _, y in path] or [0]
        return min(heights) - mark.width, max(heights) + mark.width
    reach = mark.radius + mark.width if isinstance(mark, Circle) else 2 * mark.size
    return mark.at[1] - reach, mark.at[1] + reach


def _draw(draw: ImageDraw.ImageDraw, marks: list[Mark]) -> None:
    for mark in marks:
        if isinstance(mark, Shapes):
            _shapes(draw, mark)
        elif isinstance(mark, Circle):
            _circle(draw, mark)
        else:
            _text(draw, mark)


def _shapes(draw: ImageDraw.ImageDraw, mark: Shapes) -> None:
    width = max(round(mark.width), 1)
    for path in mark.paths:
        if mark.fill:
            draw.polygon(list(path), mark.fill)
        if mark.ink:
            draw.line([*path, path[0]] if mark.fill else list(path), mark.ink, width)
            for point in path if width > 4 else ():
                draw.ellipse(_square(point, width / 2 - 0.5), mark.ink)


def _circle(draw: ImageDraw.ImageDraw, mark: Circle) -> None:
    radius = mark.radius + (mark.width / 2 if mark.ink else 0)
    draw.ellipse(_square(mark.at, radius), mark.fill, mark.ink, max(round(mark.width), 1))


def _square(at: Point, radius: float) -> tuple[float, float, float, float]:
    return at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius


def _text(draw: ImageDraw.ImageDraw, mark: Text) -> None:
    (letters, accents), font = to_font_characters(mark.text), load_font(max(round(mark.size, 1), 1))
    share = {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
    x, y = mark.at[0] - font.getlength(letters) * share, mark.at[1]
    weight = max(round(mark.size * _BOLDNESS), 1) if mark.bold else 0
    draw.text((x, y), letters, mark.ink, font, "ls", stroke_width=weight)
    for index, accent in accents:
        middle = x + (font.getlength(letters[:index]) + font.getlength(letters[: index + 1])) / 2
        tall = accent.rise >= 0 and (letters[index].isupper() or letters[index] == "i")
        at = middle, y - (accent.rise + tall * _CAPITAL_RISE) * mark.size
        draw.text(at, accent.sign, mark.ink, load_font(round(mark.size * accent.size, 1)), "ms")
