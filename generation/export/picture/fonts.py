"""Measures and wraps text in the font that comes with Pillow, so no system font is needed."""

import unicodedata
from functools import cache
from typing import NamedTuple

from PIL import ImageFont

from generation.errors import UndercroftError

_MEASURED_AT = 100
_IN_FONT = {*map(chr, range(32, 127)), *"©«°±´·»‘’“”…‹›"}
_SUBSTITUTES = {"–": "-", "—": "-", "×": "x", "æ": "ae", "œ": "oe", "ß": "ss", "\xa0": " "}


class Accent(NamedTuple):
    """A character of the font that is drawn as an accent. Lengths are in ems."""

    sign: str
    size: float
    rise: float


_ACCENTS = {
    "\u0300": Accent("`", 1, 0),
    "\u0301": Accent("´", 1, 0),
    "\u0302": Accent("^", 0.6, 0.35),
    "\u0303": Accent("~", 0.7, 0.45),
    "\u0308": Accent("..", 0.8, 0.62),
    "\u030a": Accent("°", 0.7, 0.27),
    "\u0327": Accent(",", 1, -0.08),
}


@cache
def load_font(pixels: float) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(pixels)
    if not isinstance(font, ImageFont.FreeTypeFont):
        raise UndercroftError("this Pillow was built without FreeType; install its usual wheel")
    return font


def to_font_characters(text: str) -> tuple[str, list[tuple[int, Accent]]]:
    """The text in the font's own characters, and each accent with its letter's index.

    A character that it lacks is given by its code point, so that a seed can still be typed in.
    """
    letters, accents = "", []
    for character in text:
        base, *marks = list(unicodedata.normalize("NFD", character))
        if base in _IN_FONT and all(mark in _ACCENTS for mark in marks):
            accents += [(len(letters), _ACCENTS[mark]) for mark in marks]
            letters += base
        else:
            letters += _SUBSTITUTES.get(character) or f"‹U+{ord(character):04X}›"
    return letters, accents


def width_of(text: str, size: float) -> float:
    return load_font(_MEASURED_AT).getlength(to_font_characters(text)[0]) * size / _MEASURED_AT


def wrapped(text: str, size: float, width: float) -> list[str]:
    """Broken between words, or inside one that is longer than a line."""
    lines = [""]
    for word in text.split(" "):
        if width_of(joined := f"{lines[-1]} {word}".lstrip(), size) <= width:
            lines[-1] = joined
            continue
        lines += [""] if lines[-1] else []
        if width_of(word, size) <= width:
            lines[-1] = word
            continue
        for character in word:
            lines += [""] if width_of(lines[-1] + character, size) > width else []
            lines[-1] += character
    return lines
