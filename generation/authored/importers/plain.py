"""Grids of characters that come with no legend: a text file, or what was drawn in REXPaint."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from generation.authored.importers.sketch import (
    FLOOR,
    PLANT,
    PUDDLE,
    RUBBLE,
    STAIRS,
    TREE,
    Meaning,
    Sketch,
    Unread,
    refusal,
    spread,
    translate,
)
from generation.authored.model import GLYPHS
from generation.model.geometry import Pos, neighbours

OUTSIDE = "\0"
"""A blank that is known not to be floor."""

_LINES = "-|"
_WALLS = "#■" + _LINES + "".join(map(chr, range(0x2500, 0x25A0)))
_FLOORS = ".·∙•"
_MEANINGS = {glyph: Meaning(glyph) for glyph in GLYPHS} | spread(
    {
        OUTSIDE: Meaning(" "),
        _WALLS: Meaning("#"),
        _FLOORS: FLOOR,
        "<>": STAIRS,
        "'/": Meaning("+"),
        "*?)[]♦": Meaning("!"),
        "≈": Meaning(PUDDLE),
        ",:;": Meaning(RUBBLE),
        '"': Meaning(PLANT),
        "♣♠": TREE,
    }
)
_WORD = re.compile(r"[^\W\d_]{3,}")
_PACKAGING = re.compile(r'```.*|sep=.?|""')
"""A Markdown fence, or a spreadsheet's hint or empty row: neither a row of the map nor its name."""


def read(text: str, stem: str) -> Iterator[Sketch | Unread]:
    """Each run of lines that looks like a map. A line of words above one is its name."""
    title = ""
    lines = unicodedata.normalize("NFC", text).replace("\xa0", " ").split("\n")
    lines = ["" if _PACKAGING.fullmatch(line.strip()) else line for line in lines]
    for filled, block in groupby(lines, key=lambda line: bool(line.strip())):
        for is_prose, run in groupby(block if filled else (), key=_is_prose):
            rows = list(run)
            if is_prose:
                title = rows[-1].strip(" \t#/;:=-*")
            elif len(rows) > 1 and _is_map(rows := _closed_up(rows)):
                yield sketch(title or stem, rows, "a text grid")
                title = ""


def _is_prose(line: str) -> bool:
    """Words make up most of it, or it starts with a word where a row would start with a wall."""
    line = line.strip()[:200]
    letters = sum(len(word) for word in _WORD.findall(line) if len(set(word)) > 2)
    return letters > 0.4 * len(line) and line[-1] not in _WALLS


def _closed_up(rows: list[str]) -> list[str]:
    """Spreadsheets put a separator between tiles, and some people a space, to keep them square."""
    for separator in "\t,; ":
        if all(separator in row.strip(" ") for row in rows):
            if separator == " " and not any(row[1::2].strip() for row in rows):
                return [row[::2] for row in rows]
            cells = [row.split(separator) for row in rows] if separator != " " else []
            if cells and all(len(cell) <= 1 for row in cells for cell in row):
                return ["".join(cell or " " for cell in row) for row in cells]
    return rows


def _is_map(rows: list[str]) -> bool:
    sample = [row[:300] for row in rows[:300]]
    drawn = "".join("".join(sample).split())
    terrain = _WALLS + _FLOORS + "~+" + (_outline(sample) or "")
    return len(drawn) >= 4 and sum(glyph in terrain for glyph in drawn) >= len(drawn) / 2


def _outline(rows: list[str]) -> str | None:
    """A letter or a digit that does the work of `#`: most of the map's edge is made of it."""
    drawn = [row.strip(f" {OUTSIDE}") for row in rows if row.strip(f" {OUTSIDE}")]
    if len(drawn) < 3:
        return None
    edge = Counter(drawn[0] + drawn[-1] + "".join(row[0] + row[-1] for row in drawn[1:-1]))
    glyph, count = edge.most_common(1)[0]
    is_wall = (glyph.isalnum() or glyph in "*%") and count > 0.6 * edge.total()
    return glyph if is_wall else None


def sketch(name: str, rows: list[str], origin: str) -> Sketch | Unread:
    if refused := refusal(name, rows):
        return refused
    cells = {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row.rstrip())}
    meanings = dict(_MEANINGS)
    if wall := _outline(rows):
        meanings |= {"0": FLOOR, wall: Meaning("#")}
    width = max(x for x, _ in cells) + 1
    settled = dict.fromkeys(_joints(cells), Meaning("#"))
    if not set(_FLOORS) & set(cells.values()):
        settled |= dict.fromkeys(_hollow(cells, width, len(rows)), FLOOR)

    def meaning(at: Pos) -> Meaning:
        glyph = cells.get(at, " ")
        return settled.get(at) or meanings.get(glyph) or _guess(glyph)

    tiles, lost = translate((meaning((x, y)) for x in range(width)) for y in range(len(rows)))
    return Sketch(name, tiles, origin, lost)


def _guess(glyph: str) -> Meaning:
    if glyph.isalpha():
        return Meaning("m", "letters were read as monsters")
    return Meaning(".", f"the glyph {glyph} became floor")


def _joints(cells: dict[Pos, str]) -> Iterator[Pos]:
    """Each `+` at which lines of wall meet or end, as in `+--+`. Any other is a door."""
    for at, glyph in cells.items():
        if glyph == "+":
            north, east, south, west = (cells.get(near, " ") for near in neighbours(at))
            down, across = "|" in (north, south), "-" in (east, west)
            in_line = {north, south} if down else {east, west}
            if (down and across) or ((down or across) and " " in in_line):
                yield at


def _hollow(cells: dict[Pos, str], width: int, height: int) -> Iterator[Pos]:
    """Where no floor is drawn, it is the blanks that have something on both sides."""
    rows = [[(x, y) for x in range(width)] for y in range(height)]
    for line in (*rows, *zip(*rows, strict=True)):
        drawn = [n for n, at in enumerate(line) if cells.get(at, " ") not in (" ", OUTSIDE)]
        if drawn:
            yield from (at for at in line[drawn[0] : drawn[-1]] if cells.get(at, " ") == " ")
