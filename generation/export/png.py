"""A picture as a PNG. Pillow draws with hard edges, so it is drawn large and then reduced."""

import io
from typing import Any

from PIL import Image, ImageDraw, PngImagePlugin

from generation.export.formats import Request
from generation.export.picture.lettering import spelled, typeface
from generation.export.picture.marks import Disc, Picture, Point, Shapes, Words, placed
from generation.export.picture.pages import page_of

_PIXELS_A_SQUARE = 60
_PRINTED_INCHES = 7.5, 10.5
"""It fits both A4 and Letter paper."""
_OVERSAMPLING = 2
_BOLDNESS = 0.022
_CAPITAL_RISE = 0.19


def files(floor: Any, request: Request) -> dict[str, bytes]:
    page = page_of(floor, request)
    return {request.name: encode(page, _PIXELS_A_SQUARE)}


def encode(picture: Picture, pixels: int) -> bytes:
    """`pixels` is the side of one square."""
    image, info, file = painted(picture, pixels), PngImagePlugin.PngInfo(), io.BytesIO()
    if picture.title:
        info.add_itxt("Title", picture.title)
    dpi = max(side / inches for side, inches in zip(image.size, _PRINTED_INCHES, strict=True))
    image.save(file, "PNG", pnginfo=info, dpi=(dpi, dpi), compress_level=4)
    return file.getvalue()


def painted(picture: Picture, pixels: int) -> Image.Image:
    scale = pixels * _OVERSAMPLING
    size = round(picture.width * scale), round(picture.height * scale)
    image = Image.new("RGB" if picture.paper else "RGBA", size, picture.paper or (0, 0, 0, 0))
    draw = ImageDraw.Draw(image)
    # Pillow's coordinates are the middles of pixels, and a picture's are their corners.
    for mark in placed(picture.marks, (-0.5, -0.5), scale):
        if isinstance(mark, Shapes):
            _shapes(draw, mark)
        elif isinstance(mark, Disc):
            _disc(draw, mark)
        else:
            _words(draw, mark)
    return image.reduce(_OVERSAMPLING)


def _shapes(draw: ImageDraw.ImageDraw, mark: Shapes) -> None:
    width = max(round(mark.width), 1)
    for path in mark.paths:
        if mark.fill:
            draw.polygon(list(path), mark.fill)
        if mark.ink:
            draw.line([*path, path[0]] if mark.fill else list(path), mark.ink, width)
            for point in path if width > 4 else ():
                draw.ellipse(_square(point, width / 2 - 0.5), mark.ink)


def _disc(draw: ImageDraw.ImageDraw, mark: Disc) -> None:
    radius = mark.radius + (mark.width / 2 if mark.ink else 0)
    draw.ellipse(_square(mark.at, radius), mark.fill, mark.ink, max(round(mark.width), 1))


def _square(at: Point, radius: float) -> tuple[float, float, float, float]:
    return at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius


def _words(draw: ImageDraw.ImageDraw, mark: Words) -> None:
    (letters, accents), font = spelled(mark.text), typeface(round(mark.size, 1))
    share = {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
    x, y = mark.at[0] - font.getlength(letters) * share, mark.at[1]
    weight = max(round(mark.size * _BOLDNESS), 1) if mark.bold else 0
    draw.text((x, y), letters, mark.ink, font, "ls", stroke_width=weight)
    for index, accent in accents:
        middle = x + (font.getlength(letters[:index]) + font.getlength(letters[: index + 1])) / 2
        tall = accent.rise >= 0 and (letters[index].isupper() or letters[index] == "i")
        at = middle, y - (accent.rise + tall * _CAPITAL_RISE) * mark.size
        draw.text(at, accent.sign, mark.ink, typeface(round(mark.size * accent.size, 1)), "ms")
