"""Paints a terminal's screen as a picture. It needs the DejaVu Sans Mono font."""

import unicodedata
from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, SIZE = 12, 23, 20
_EIGHTHS = {
    "ONE EIGHTH": 1, "ONE QUARTER": 2, "THREE EIGHTHS": 3, "HALF": 4,
    "FIVE EIGHTHS": 5, "THREE QUARTERS": 6, "SEVEN EIGHTHS": 7,
}  # fmt: skip


@cache
def font(bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", SIZE)


def block(glyph):
    """The part of its cell that a block character fills. A font would leave seams between them."""
    side, _, share = unicodedata.name(glyph, "").removesuffix(" BLOCK").partition(" ")
    if glyph == "█":
        return 0, 0, WIDTH, HEIGHT
    if not "▀" <= glyph <= "▕" or share not in _EIGHTHS:
        return None
    across, down = (round(length * _EIGHTHS[share] / 8) for length in (WIDTH, HEIGHT))
    return {
        "LEFT": (0, 0, across, HEIGHT),
        "RIGHT": (WIDTH - across, 0, WIDTH, HEIGHT),
        "UPPER": (0, 0, WIDTH, down),
        "LOWER": (0, HEIGHT - down, WIDTH, HEIGHT),
    }[side]


@cache
def tile(glyph, ink, paper, bold):
    picture = Image.new("RGB", (WIDTH, HEIGHT), paper)
    if area := block(glyph):
        picture.paste(ink, area)
    else:
        ImageDraw.Draw(picture).text((0, -1), glyph, fill=ink, font=font(bold))
    return picture


def photograph(screen):
    picture = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink = "#d8d4c8" if cell.fg == "default" else f"#{cell.fg}"
            paper = "#000000" if cell.bg == "default" else f"#{cell.bg}"
            colours = (paper, ink) if cell.reverse else (ink, paper)
            picture.paste(tile(cell.data or " ", *colours, cell.bold), (x * WIDTH, y * HEIGHT))
    return picture
