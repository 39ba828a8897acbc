"""Strips the lines of one grid down to a character a tile.

People paste grids out of spreadsheets, programs and chat, so there may be row numbers, brackets,
comment marks and separators to take off.
"""

import csv
import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from generation.authored.importers.donjon import donjon_cells, is_donjon

_LABEL = re.compile(r"\s*(?:\|\s*)?[\"']?(\d{1,4}|[A-Za-z](?![A-Za-z]))[\"']?")
_AFTER_LABEL = re.compile(r"[:)\]]|\.(?= )| \|(?= )|[|│]")
_MARGIN = re.compile(r"[\s,;]*(?:> ?(?=>))*(?:(?:>|//+|--|[#*-]) +)?")
_NOT_TILES = "\"'`,;\\/[]{}()<>$+:"


class GridRows(NamedTuple):
    """A grid with one character to a tile, and notes on what was taken off it."""

    rows: list[str]
    lost: tuple[str, ...] = ()
    fault: str | None = None
    """Why the rows cannot be trusted, although they may look like a map."""
    from_donjon: bool = False


def is_sequence(labels: list[str]) -> bool:
    """Whether three or more numbers, or letters, count up or down by one."""
    values = [int(label[:9]) if label.isdecimal() else ord(label[0]) + 1000 for label in labels]
    steps = {after - before for before, after in pairwise(values)}
    return len(labels) > 2 and (steps in ({1}, {-1}, {1, -9}))


def grid_rows(lines: list[str]) -> GridRows:
    lines = _without_margin(_without_outer_quotes([line.rstrip() for line in lines]))
    lost: tuple[str, ...] = ()
    if unlabelled := _without_row_labels(lines):
        lines, lost = _without_margin(unlabelled), ("the labels of its rows were left out",)
    if all(
        line.lstrip().startswith(tuple("[({")) and set(line[-3:]) & set("])}") for line in lines
    ):
        lines = [line.lstrip("[({ \t").rstrip("])},; ") for line in lines]
    if all(line.endswith((",", ";", "\t", "\\")) for line in lines[:-1]):
        lines = [line.rstrip(",;\t\\ ") for line in lines]
    cells = _split_cells(lines)
    found = _from_cells(cells or [list(line) for line in lines])
    fault = found.fault or (None if cells else _leftover_marks(lines))
    return found._replace(lost=lost + found.lost, fault=fault)


def _without_outer_quotes(lines: list[str]) -> list[str]:
    """The whole grid as one string of a program, or one cell of a spreadsheet."""
    opening = re.match(r"""\s*("{3}|'{3}|["'`])(?=[^"']*$)""", lines[0])
    closing = opening and re.search(rf"{opening[1]}[,;)]?$", lines[-1])
    if len(lines) > 1 and opening and closing:
        return [lines[0][opening.end() :], *lines[1:-1], lines[-1][: closing.start()]]
    return lines


def _without_margin(lines: list[str]) -> list[str]:
    """Takes off what every line starts with: indentation, empty columns, or a comment mark."""
    alike = takewhile(lambda column: len(set(column)) == 1, zip(*lines, strict=False))
    margin = _MARGIN.match("".join(column[0] for column in alike))
    start = margin[0] if margin else ""
    if start.rstrip().endswith(("#", "*", "-")) and len(lines[0].split()) > 3:
        start = start.rstrip()[:-1]  # It is the first tile of each row.
    return [line[len(start) :] for line in lines]


def _without_row_labels(lines: list[str]) -> list[str] | None:
    labels = [match for line in lines if (match := _LABEL.match(line))]
    if len(labels) < len(lines) or not is_sequence([label[1] for label in labels]):
        ends = [match for line in lines if (match := re.search(r"[\s,;](\d{1,4})$", line))]
        is_numbered = len(ends) == len(lines) and is_sequence([end[1] for end in ends])
        return [end.string[: end.start()].rstrip() for end in ends] if is_numbered else None
    rests = [
        re.sub(rf"[\s,;|]{{1,12}}{label[1]}$", "", label.string[label.end() :]) for label in labels
    ]
    marks = [match for rest in rests if (match := _AFTER_LABEL.match(rest))]
    if len(marks) == len(rests):
        rests = [mark.string[mark.end() :] for mark in marks]
    # Labels of one digit may or may not be padded to line up with those of two.
    gaps: dict[int, int] = {}
    for label, rest in zip(labels, rests, strict=True):
        gap = len(rest) - len(rest.lstrip(" "))
        gaps[label.end()] = min(gap, gaps.get(label.end(), gap))
    return [rest[gaps[label.end()] :] for label, rest in zip(labels, rests, strict=True)]


def _split_cells(lines: list[str]) -> list[list[str]] | None:
    """None if nothing separates the tiles."""
    for separator in "\t,;|":
        holding = sum(separator in line for line in lines)
        is_ragged_table = separator != "|" and holding > len(lines) / 2
        if holding == len(lines) or is_ragged_table:
            split = (
                next(csv.reader([line[:5000]], delimiter=separator, skipinitialspace=True), [])
                for line in lines
            )
            cells = [[_bare_cell(cell) for cell in row] for row in split]
            sizes = [len(cell) for row in cells for cell in row]
            if sum(size <= 1 for size in sizes) > 0.7 * len(sizes) and (
                separator != "|" or max(sizes) == 1
            ):
                return cells
    for step in (2, 3, 4):
        if not any(line[offset::step].strip() for line in lines for offset in range(1, step)):
            return [list(line[::step]) for line in lines]
    cells = [[_bare_cell(cell) for cell in line.split()] for line in lines]
    is_table = len({len(row) for row in cells}) == 1 and len(cells[0]) > 2
    return cells if is_table and all(len(cell) == 1 for cell in cells[0] + cells[-1]) else None


def _bare_cell(cell: str) -> str:
    """Without quotes, a spreadsheet's guard against formulas, or the `.0` of a whole number."""
    cell = cell.strip()
    wrapped = re.fullmatch(r"""=?(["'`])(.?)\1|['\\](.)|(\d)\.0*""", cell)
    return "".join(filter(None, wrapped.groups()[1:])) if wrapped else cell


def _from_cells(cells: list[list[str]]) -> GridRows:
    from_donjon, fault = is_donjon(cells), None
    cells, lost = donjon_cells(cells) if from_donjon else (cells, ())
    for number, row in enumerate(cells, 1):
        for cell in row:
            if len(cell) > 1 and not fault:
                fault = f'row {number} has the cell "{cell[:20]}"; give each tile one character'
    rows = ["".join(cell[:1] or " " for cell in row) for row in cells]
    return GridRows(rows, lost, fault, from_donjon)


def _leftover_marks(lines: list[str]) -> str | None:
    """Signs that something other than tiles is still in rows that have no separator."""
    spaced = [bool(re.search(r"(\S[ ,;] ?)\1\1", line)) for line in lines]
    for number, line in enumerate(lines, 1):
        if re.search(r"(#[,;] ?){2}#", line) or (spaced[0] and spaced[-1] and line[1::2].strip()):
            return f"row {number} does not separate its tiles as the others do; make them alike"
    for side, glyphs in (
        ("starts", {line[:1] for line in lines}),
        ("ends", {line[-1:] for line in lines}),
    ):
        if len(glyphs) == 1 and (glyph := glyphs.pop()) in _NOT_TILES and lines[0].strip(glyph):
            return f"every row {side} with {glyph}; remove it if it is not a tile, or wall it in"
    return None
