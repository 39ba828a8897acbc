"""Names the formats that are not imported, so that a refusal can say what the file is."""

import re

_SAMPLE = 200_000
"""How many characters at the start of a file are looked at."""

TILED, ONE_PAGE_DUNGEON, OWN_JSON = "a Tiled map", "a One Page Dungeon map", "Undercroft's own JSON"
WHOLE_FLOOR_FORMATS = (TILED, ONE_PAGE_DUNGEON, OWN_JSON)
"""These are imported as maps, and never as vaults."""

_BINARY = {
    rb"\x89PNG": "a PNG image",
    rb"\xff\xd8\xff": "a JPEG image",
    rb"GIF8[79]a": "a GIF image",
    rb"RIFF....WEBP": "a WebP image",
    rb"BM....\0\0\0\0": "a BMP image",
    rb"II\*\0|MM\0\*": "a TIFF image",
    rb"P[1-6]\s+(#[^\n]*\s+)?\d+\s+\d+\s": "a Netpbm image",
    rb"%PDF-": "a PDF",
    rb"PK\x03\x04": "a ZIP archive or an office document (save a sheet as CSV)",
    rb"\xd0\xcf\x11\xe0": "an office document (save a sheet as CSV)",
    rb"\{\\rtf": "rich text (save it as plain text)",
}
_XML = {
    r"<map\b[^<>]*\b(orientation|tilewidth)=": TILED,
    r"<tileset\b": "a Tiled tileset",
    r"<svg\b": "an SVG image",
    r"<graphml\b": "a GraphML graph",
    r"(?i)<(!doctype html|html|body|table|pre|div|p)\b": "an HTML page",
}
_JSON_KEYS = {
    ("tilewidth", "layers"): TILED,
    ("tilewidth", "tilecount"): "a Tiled tileset",
    ("jsonVersion",): "an LDtk project",
    ("layerInstances",): "an LDtk level",
    ("pixels_per_grid",): "a Universal VTT map",
    ("rects", "doors"): ONE_PAGE_DUNGEON,
    ("format", "kind", "seed"): OWN_JSON,
    ("object", "rows"): "a Cataclysm map in JSON (paste its rows into a text file)",
    ("rows",): "JSON (if its rows are a map, paste them into a text file)",
}
"""The first whose keys are all in the file. It is not parsed, so a cut-off file is named too."""
_BY_LINE = {
    r"(MAZE|LEVEL|GEOMETRY) *:|des\.(map|level_init)\(": "a NetHack level",
    r"(strict )?(di)?graph\b.*\{$": "a Graphviz graph",
    r"\[gd_(scene|resource)\b": "a Godot scene",
}
_CODE = re.compile(
    r"^(#include\b|#define\b|#!/|(def|fn|func|function) \w+ ?\(|class \w+.*[:{]$"
    r"|import [\w.{*]+.*[\w;]$|from [\w.]+ import |(if|for|while) ?\(.*\) ?\{?$"
    r"|(if|for|while) .*[:{]$|return\b.*[;)]$|(public|private|static|void|int) .*[({;]$)",
    re.MULTILINE,
)


def other_binary_format(data: bytes) -> str | None:
    return next((name for start, name in _BINARY.items() if re.match(start, data, re.DOTALL)), None)


def other_text_format(text: str) -> str | None:
    """None for text that may hold a grid, such as a bare JSON list of rows."""
    whole, text = text, text[:_SAMPLE].lstrip()
    if re.match(r"<(\?xml|!--|!?[A-Za-z][\w:]*[\s>])", text):
        return next((name for tag, name in _XML.items() if re.search(tag, text)), "XML")
    if re.match(r'[\[\s]*\{\s*"[^"\n]*"\s*:', text):
        keys = set(re.findall(r'"(\w+)"\s*:', whole))
        return next((name for wanted, name in _JSON_KEYS.items() if keys >= set(wanted)), "JSON")
    text = "\n".join(line.strip()[:200] for line in text.split("\n"))
    for start, name in _BY_LINE.items():
        if re.search(rf"^({start})", text, re.MULTILINE):
            return name
    is_markdown = "\n```" in text
    return "source code" if len(_CODE.findall(text)) > 1 and not is_markdown else None
