"""REXPaint's `.xp`: a gzip stream of layers, each a grid of code page 437 glyphs."""

import gzip
import io
import struct
import zlib
from typing import TYPE_CHECKING, Any

from generation.authored.importers.grid_glyphs import OUTSIDE, read_grid
from generation.authored.importers.source_map import (
    FILE_LIMIT,
    READ_LIMIT,
    SkippedMap,
    SourceMap,
    over_limit,
)
from generation.textfile import Unreadable

if TYPE_CHECKING:
    from numpy.typing import NDArray

_GZIP = b"\x1f\x8b"
_VERSION = struct.pack("<i", -1)
"""How a picture begins once it is unpacked."""
_MOST_LAYERS = 9
_CELL = [("glyph", "<u4"), ("ink", "u1", 3), ("paper", "u1", 3)]
_CELL_SIZE = 10
_TRANSPARENT = (255, 0, 255)
_BLANK = ord(" ")
_CUT_OFF = "it is cut off: the picture ends early"
_FONT = (
    OUTSIDE
    + "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    + bytes(range(32, 255)).decode("cp437").replace("\x7f", "⌂")
    + " \ufffd"
)
"""By glyph number. The last stands for any glyph of a larger font."""


def is_rexpaint(data: bytes) -> bool:
    return data.startswith((_GZIP, _VERSION))


def read_rexpaint(data: bytes, default_name: str) -> SourceMap | SkippedMap:
    import numpy as np

    layers = _layers(_unpacked(data) if data.startswith(_GZIP) else data)
    picture = np.zeros(layers[0].shape, "<u4")
    for layer in layers:
        opaque = (layer["paper"] != _TRANSPARENT).any(axis=-1)
        picture[opaque] = np.where(layer["glyph"] == 0, _BLANK, layer["glyph"])[opaque]
    ys, xs = np.nonzero((picture != 0) & (picture != _BLANK))
    if not len(xs):
        return SkippedMap(
            default_name, "it has no glyphs drawn in it, and colours alone are not read"
        )
    drawn = picture[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    if max(drawn.shape) > READ_LIMIT:
        return SkippedMap(default_name, over_limit(drawn.shape[1], drawn.shape[0]))
    rows = ["".join(_FONT[min(glyph, len(_FONT) - 1)] for glyph in row) for row in drawn.tolist()]
    found = read_grid(default_name, rows, "REXPaint", {})
    if isinstance(found, SkippedMap):
        return found._replace(damaged=False)
    return found._replace(lost=(*found.lost, "colours were left out"))


def _unpacked(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            unpacked = stream.read(FILE_LIMIT + 1)
    except EOFError:
        raise Unreadable("it is cut off: its gzip stream ends early") from None
    except (OSError, zlib.error):
        raise Unreadable("it is damaged: its gzip stream cannot be unpacked") from None
    if len(unpacked) > FILE_LIMIT:
        raise Unreadable(f"it unpacks to more than the limit of {FILE_LIMIT >> 20} MB")
    return unpacked


def _layers(data: bytes) -> list["NDArray[Any]"]:
    """Bottom first, each indexed by row and then column."""
    import numpy as np

    first, second = _pair(data, 0)
    count, offset = (second, 8) if first < 0 else (first, 4)  # Old files have no version.
    if not 1 <= count <= _MOST_LAYERS:
        if data.startswith(_VERSION):
            raise Unreadable(f"it is damaged: it claims {count} layers, not 1 to {_MOST_LAYERS}")
        raise Unreadable("it is a gzip file, but not a REXPaint picture; unpack it first")
    size, layers = _pair(data, offset), []
    for _ in range(count):
        width, height = _pair(data, offset)
        if min(width, height) < 1 or (width, height) != size:
            raise Unreadable(f"it is damaged: a layer claims to be {width}x{height}")
        start, offset = offset + 8, offset + 8 + width * height * _CELL_SIZE
        if offset > len(data):
            raise Unreadable(_CUT_OFF)
        layers.append(np.frombuffer(data[start:offset], _CELL).reshape(width, height).T)
    if offset < len(data):
        raise Unreadable("it is damaged: it holds more than its layers and their sizes account for")
    return layers


def _pair(data: bytes, offset: int) -> tuple[int, int]:
    if offset + 8 > len(data):
        raise Unreadable(_CUT_OFF)
    first, second = struct.unpack_from("<ii", data, offset)
    return first, second
