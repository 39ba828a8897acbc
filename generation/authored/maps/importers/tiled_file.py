"""Opens a Tiled map, `.tmx` or `.tmj`, within the limits."""

import base64
import binascii
import json
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree import ElementTree

import pytiled_parser
from pytiled_parser import Layer, LayerGroup, TiledMap, TileLayer

from generation.authored.importers.source_map import FILE_LIMIT
from generation.model.geometry import Pos
from generation.textfile import Unreadable, read_bytes

_FLIP_FLAGS = 0xF0000000
_PACKED = re.compile(r"[A-Za-z0-9+/\\]{24,}={0,2}")
_ORIENTATION = re.compile(r"""orientation["']?\s*[=:]\s*["'](\w+)""")
_NAMES_ZSTD = re.compile(r"""compression["']?\s*[=:]\s*["']zstd""")
_OMITTED: dict[str, dict[str, Any]] = {
    "map": {
        "nextobjectid": 1,
        "nextlayerid": 1,
        "renderorder": "right-down",
        "tiledversion": "1.0",
        "infinite": 0,
    },
    "tileset": {"tilecount": 0, "columns": 0, "spacing": 0, "margin": 0},
    "object": {"id": 0, "width": 0, "height": 0},
    "layer": {"id": 0},
    "objectgroup": {"id": 0, "name": ""},
}
_ZSTD = b"\x28\xb5\x2f\xfd"


def open_tiled_map(path: Path, text: str) -> TiledMap:
    """The parser is given a copy in UTF-8, with what it needs and older versions of Tiled omit."""
    if sum(map(_unpacked_size, _PACKED.findall(text))) > FILE_LIMIT:
        raise Unreadable(f"unpacked, it is over the limit of {FILE_LIMIT >> 20} MB")
    if (stated := _ORIENTATION.search(text)) and stated[1] != "orthogonal":
        raise Unreadable(f"this Tiled map is {stated[1]}; only orthogonal ones can be read")
    if _NAMES_ZSTD.search(text) and not find_spec("zstd"):
        raise Unreadable('its layers need "pip install zstd"; or save it with zlib compression')
    complete = _complete_xml if text.lstrip().startswith("<") else _complete_json
    try:
        with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            copy = Path(folder, "map")
            copy.write_text(complete(text.lstrip(), path.resolve().parent), encoding="utf-8")
            return pytiled_parser.parse_map(copy)
    except Unreadable:
        raise
    except Exception as error:  # The parser lets any kind of error out for a damaged file.
        raise Unreadable(f"it is a damaged Tiled map: {type(error).__name__}: {error}") from None


def _complete_xml(text: str, folder: Path) -> str:
    root = ElementTree.fromstring(text)
    for element in root.iter():
        for key in ("source", "template") if element.tag in ("tileset", "object") else ():
            if key in element.attrib:
                element.set(key, _linked_file(folder, element.attrib[key]))
        if element.tag == "data" and "encoding" not in element.attrib:
            element.set("encoding", "csv")
            for block in element.findall("chunk") or [element]:
                block.text = ",".join(tile.get("gid", "0") for tile in block.findall("tile"))
        if not {"source", "template"} & element.attrib.keys():
            omitted = {key: str(value) for key, value in _OMITTED.get(element.tag, {}).items()}
            element.attrib = omitted | element.attrib
    return ElementTree.tostring(root, "unicode")


def _complete_json(text: str, folder: Path) -> str:
    def completed(table: dict[str, Any]) -> dict[str, Any]:
        if "template" in table:
            return table | {"template": _linked_file(folder, table["template"])}
        if "firstgid" in table and "source" in table:
            return table | {"source": _linked_file(folder, table["source"])}
        return _OMITTED["tileset"] | table if "firstgid" in table else table

    return json.dumps(
        _OMITTED["map"] | json.loads(text, object_hook=completed, parse_float=_number)
    )


def _number(written: str) -> float:
    """Some tools write every number with a point."""
    return int(number) if (number := float(written)).is_integer() else number


def _linked_file(folder: Path, name: str) -> str:
    """The full path of an external tileset or template."""
    try:
        read_bytes(folder / name, FILE_LIMIT)
    except Unreadable as fault:
        raise Unreadable(f"it needs {name}, and {fault}; put that file in its place") from None
    return str(folder / name)


def _unpacked_size(blob: str) -> int:
    """Of a compressed layer, without unpacking more than the limit. Other text gives 0."""
    try:
        packed = base64.b64decode(blob.replace("\\", ""))
        if packed.startswith(_ZSTD):
            # The top bit of its header is set if the size that it states needs over two bytes.
            return FILE_LIMIT + 1 if packed[4] & 0x80 and _zstd_size(packed) > FILE_LIMIT else 0
        return len(zlib.decompressobj(wbits=47).decompress(packed, FILE_LIMIT + 1))
    except (binascii.Error, zlib.error):
        return 0


def _zstd_size(packed: bytes) -> int:
    start = 5 if packed[4] & 0x20 else 6
    return int.from_bytes(packed[start : start + (8 if packed[4] & 0x40 else 4)], "little")


def flattened(layers: Iterable[Layer], visible: bool = True) -> Iterator[tuple[Layer, bool]]:
    """From the bottom up, with groups opened. Each comes with whether it is shown."""
    for layer in layers:
        if isinstance(layer, LayerGroup):
            yield from flattened(layer.layers or (), visible and layer.visible)
        else:
            yield layer, visible and layer.visible


def cells_of(layer: TileLayer) -> Iterator[tuple[Pos, int]]:
    """Each tile that is not empty, with its global id."""
    blocks = [
        (chunk.coordinates.x, chunk.coordinates.y, chunk.data) for chunk in layer.chunks or ()
    ]
    for left, top, rows in blocks or [(0, 0, layer.data or [])]:
        for y, row in enumerate(rows, int(top)):
            yield from (((x, y), plain_gid(gid)) for x, gid in enumerate(row, int(left)) if gid)


def plain_gid(gid: int) -> int:
    return gid & ~_FLIP_FLAGS
