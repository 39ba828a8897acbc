"""Finds the grids in a text file, among its titles, notes and legend."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from generation.authored.importers.grid_glyphs import (
    FLOORS,
    WALLS,
    is_drawing,
    legend_meaning,
    read_grid,
    words_in,
)
from generation.authored.importers.grid_rows import grid_rows, is_sequence
from generation.authored.importers.source_map import Meaning, SkippedMap, SourceMap
from generation.textfile import Unreadable
from generation.words import counted

_MOST_LINES = 10_000
_LONGEST_LINE = 2_000
"""The rest of a line is not looked at. A row of this length is far too wide already."""

_PASTED = {
    **{full_width: full_width - 0xFEE0 for full_width in range(0xFF01, 0xFF5F)},
    **str.maketrans({"\u3000": " ", "…": "...", "“": '"', "”": '"', "‘": "'", "’": "'"}),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufe0f")),
}
"""Undoes what word processors and input methods do to typed characters."""
_BLANK = re.compile(r"""(""|[\s,;])*|sep=.?|```\w*|~~~|\[/?code\]|/\*+|\*/""")
_ASSIGNMENT = re.compile(r"""^\s*[A-Za-z_][\w .:*<>\[\]]*(\+?=|\()\s*(?=[\[({"'`])""")
_BRACKETS = re.compile(r"""\s*("{3}|'{3}|`)?[\[\](){};, ]*""")
_QUOTED = re.compile(
    r"""[\s\[({+-]*(["'])((?:\\.|\1\1|(?!\1)[^\\])+?)(?:\\n)?\1[\s\])},;+\\]*((//|#|--) .*)?"""
)
_TABLE_RULE = re.compile(r"\|?( ?:?-+:? ?\|)+( ?:?-+:? ?)?")
_SIZE = re.compile(r"\d+ ?[ x×,] ?\d+")
_LEGEND_ENTRY = re.compile(
    r"""(?:^|[\s,;(])['"`]?(\S)['"`]?(?: ?[=:] ?| +(?:[-–—=]|is|->) +)([A-Za-z][A-Za-z ]*[a-z])\b"""
)
_BARE_LEGEND_ENTRY = re.compile(r"(?:^|[,;:] |  )([^\w\s])[ \t]+([a-z]+(?: [a-z]+)?)(?=$|[,;]|  )")


@dataclass
class _Block:
    """Consecutive lines that may be a grid, and the lines of text above them."""

    text: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)


def read_text_grids(text: str, default_name: str) -> Iterator[SourceMap | SkippedMap]:
    """Each run of lines that is a drawing. The line of text above one is its name."""
    blocks, notes = _blocks(_lines(text))
    legend: dict[str, Meaning] = {}
    notes += (line for block in blocks for line in block.text)
    legend_lines = set()
    for line in notes:
        if entries := _legend_entries(line):
            legend |= entries
            legend_lines.add(line)
    unused, grids = sum(line not in legend_lines for line in notes), []
    for block in blocks:
        grid = grid_rows(block.lines) if len(block.lines) > 1 else None
        if grid and is_drawing(grid.rows, legend):
            titles = (_title(line) for line in reversed(block.text) if line not in legend_lines)
            title = next(filter(None, titles), "")
            unused -= bool(title)
            grids.append((title or default_name, grid, block.lost))
        else:
            unused += len(block.lines)
    left_out = [f"{counted(unused, 'other line')} of the file left out"] if unused else []
    for name, grid, lost in grids:
        if grid.fault:
            yield SkippedMap(name, grid.fault, damaged=True)
            continue
        found = read_grid(name, grid.rows, "a text grid", legend)
        if isinstance(found, SourceMap):
            found = found._replace(lost=(*dict.fromkeys(lost), *grid.lost, *found.lost, *left_out))
        yield found


def _lines(text: str) -> list[str]:
    lines = _json_rows(text) or text.split("\n")
    if len(lines) > _MOST_LINES:
        raise Unreadable(f"it is over the limit of {_MOST_LINES:,} lines for a file of text grids")
    return [unicodedata.normalize("NFC", line[:_LONGEST_LINE]).translate(_PASTED) for line in lines]


def _json_rows(text: str) -> list[str]:
    """The rows of a JSON list of strings, or of lists of tiles, however it is laid out."""
    try:
        rows = json.loads(text) if text.lstrip().startswith("[") else []
    except (ValueError, RecursionError):
        return []
    return ["\t".join(map(str, row)) if isinstance(row, list) else str(row) for row in rows]


def _blocks(lines: list[str]) -> tuple[list[_Block], list[str]]:
    """The blocks, and the notes that stood beside or within their rows."""
    blocks, notes = [_Block()], []
    for line in lines:
        block = blocks[-1]
        line = _unquoted(_ASSIGNMENT.sub("", line))
        row, note = _split_note(line)
        if _is_ruler(row):
            if len(block.lines) == 1 and block.lines[0].replace(" ", "").isdigit():
                block.lines.clear()  # The tens of a ruler that takes two lines.
            block.lost.append("the labels of its columns were left out")
        elif len(block.lines) <= 1 and _is_table_rule(row, block):
            continue
        elif _BLANK.fullmatch(row.strip()) or _BRACKETS.fullmatch(row):
            blocks += [_Block()] if block.lines else []
        elif _is_text(row):
            blocks += [_Block()] if block.lines else []
            blocks[-1].text.append(row.strip())
        else:
            block.lines.append(row)
            notes += [note] if note else []
    joined: list[_Block] = []
    for block in blocks:
        if joined and _continues(joined[-1].lines, block):
            joined[-1].lines += block.lines
            joined[-1].lost += [*block.lost, "rows with a gap between them were read as one map"]
            notes += block.text
        else:
            joined.append(block)
    for block in joined:
        while len(block.lines) > 1 and _is_heading(block.lines[0], block.lines[1:]):
            block.text.append(block.lines.pop(0).strip())
        while len(block.lines) > 1 and _is_heading(block.lines[-1], block.lines[-2::-1]):
            notes.append(block.lines.pop().strip())
    return joined, notes


def _unquoted(line: str) -> str:
    quoted = _QUOTED.fullmatch(line)
    if not quoted or not quoted[2].strip(quoted[1]):
        return line
    return re.sub(r"\\(.)", r"\1", quoted[2].replace(quoted[1] * 2, quoted[1]))


def _split_note(line: str) -> tuple[str, str]:
    """A row, and any words written to the right of it."""
    word = re.search(r"[^\W\d_]{3,}", line)
    if word and line.rstrip()[-1] not in WALLS and len(set(word[0])) > 2:
        gaps = list(re.finditer(r"(?<=\S)(\s{2,}|\t| (?=(<-|←|//|--|\()))", line[: word.start()]))
        if gaps and sum(glyph in WALLS + FLOORS for glyph in line[: gaps[-1].start()]) > 1:
            return line[: gaps[-1].start()], line[gaps[-1].end() :].strip()
    return line, ""


def _is_ruler(line: str) -> bool:
    """Column labels, such as `123456789`, `A B C` or `c1,c2,c3`."""
    if re.search(r"[#.+]", line.strip().lstrip("#")):
        return False
    by_character = re.findall(r"[0-9A-Za-z]", line)
    return is_sequence(by_character) or is_sequence(re.findall(r"[0-9]+", line))


def _is_table_rule(line: str, block: _Block) -> bool:
    """The `|---|---|` under the first row of a Markdown table."""
    has_heading = block.lost or any("|" in above for above in block.lines or block.text[-1:])
    return bool(has_heading and line.count("|") > 1 and _TABLE_RULE.fullmatch(line.strip()))


def _is_text(line: str) -> bool:
    """It has words in it, and is not walled at both ends as a row of a map would be."""
    line = line.strip()
    if _SIZE.fullmatch(line):
        return True
    if {line[0], line[-1]} <= set(WALLS + "*%") or _is_row_of_cells(line):
        return False
    words = words_in(line, shortest=3)
    if words and line.startswith(f"{words[0]} "):
        return True
    return sum(map(len, words)) > 0.4 * len(re.sub(r"[\s,;]", "", line)) or bool(
        words and _legend_entries(line)
    )


def _is_row_of_cells(line: str) -> bool:
    """Mostly cells of one character. A word among them is a fault in the row, not a title."""
    cells = [cell.strip() for cell in re.split("[,;\t]", line) if cell.strip()]
    return sum(len(cell) == 1 for cell in cells) > max(2, len(cells) / 2)


def _is_heading(line: str, rest: list[str]) -> bool:
    """Whether the first or last line of a block is a title, an underline or a caption."""
    if _is_row_of_cells(line):
        return False
    glyphs, below = set(line) - set(" \t,;"), set("".join(rest[:200]))
    if len(glyphs) == 1 and glyphs <= set("=-~*_"):
        return glyphs.isdisjoint(rest[0]) and set(rest[0]).isdisjoint("|+")
    is_short_title = (
        glyphs.isdisjoint(WALLS + FLOORS + "@+") and len(glyphs - below) > len(glyphs) / 2
    )
    return bool(words_in(line)) or (is_short_title and "\t" not in line.strip())


def _continues(above: list[str], block: _Block) -> bool:
    """Whether the gap between two blocks is inside one map, which it would leave open."""
    below = block.lines
    if not above or not below or len(block.text) > 1:
        return False
    sample = grid_rows(above[-3:] + below[:3])
    if sample.from_donjon:
        return True
    if abs(len(above[-1].strip()) - len(below[0].strip())) > 1:
        return False
    rows = sample.rows
    cut = len(above[-3:])
    last, first = rows[cut - 1].strip(), rows[cut].strip()
    if (
        len(last) != len(first)
        or len(last) < 3
        or (len({last[0], first[0]}) > 1 and "#" in last[0] + first[0])
    ):
        return False
    walls = WALLS + "+@" + last[0].strip(FLOORS)
    wall_share = min(sum(glyph in walls for glyph in row) / len(row) for row in (last, first))
    is_walled = all(row[0] in walls and row[-1] in walls for row in (last, first))
    has_lone_row = 1 in (len(above), len(below)) and (not block.text or len(above + below) > 3)
    return has_lone_row or (is_walled and wall_share < 0.66)


def _legend_entries(line: str) -> dict[str, Meaning]:
    """Those that are understood, of entries such as `~ = water`, `T: tree` or `# wall`."""
    entries = _LEGEND_ENTRY.findall(line) or _BARE_LEGEND_ENTRY.findall(line)
    meanings = {glyph: legend_meaning(description) for glyph, description in entries}
    return {glyph: meaning for glyph, meaning in meanings.items() if meaning}


def _title(line: str) -> str:
    title = re.sub(r"(?i)^(name|title) *[:=]", "", line).strip(' \t#/;:=-*,"|_~')
    return "" if _SIZE.fullmatch(title) else title
