"""Splits a Dungeon Crawl Stone Soup `.des` file into its maps. Lua is stepped over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from generation.authored.importers.sketch import Sketch, Unread, refusal
from generation.authored.importers.stone_soup_glyphs import Header, interpret
from generation.authored.model import TIER_NAMES

_MOST_HEADERS = 500
_LONGEST_HEADER = 20_000
_DEEPEST_LUA = 32
_LEVELS_A_TIER = 4
_FIXED = {"no_rotate", "no_hmirror", "no_vmirror"}
_CUT_OFF = "the file is cut off inside {}"

_HEADER = re.compile(r"([A-Z_]+|default-depth)\s*:(.*)")
_LUA_BLOCK = re.compile(r"(?:lua|prelude|validate|veto|epilogue)?\s*\{\{")
_LUA_TEXT = re.compile(r""""[^"]*"|'[^']*'|--.*""")
_LUA_WORD = re.compile(r"\b(?:if|do|function|elseif|else|end)\b")

Branches = dict[int, int]
"""For each Lua block that is open, by its number, which of its branches this is."""


@dataclass
class _Definition:
    name: str
    depth: str = ""
    headers: list[tuple[Branches, Header]] = field(default_factory=list)
    grids: list[tuple[Branches, list[str]]] = field(default_factory=list)
    branches: Branches = field(default_factory=dict)
    blocks: int = 0
    has_lua: bool = False
    damage: str | None = None

    def follow(self, lua: str) -> None:
        """Keep track of `if`, `else` and `end`, so that rival branches are not both obeyed."""
        self.has_lua = True
        for word in _LUA_WORD.findall(_LUA_TEXT.sub("", lua)):
            if word in ("if", "do", "function") and len(self.branches) < _DEEPEST_LUA:
                self.blocks += 1
                self.branches[self.blocks] = 0
            elif word == "end" and self.branches:
                self.branches.popitem()
            elif word.startswith("else") and self.branches:
                self.branches[max(self.branches)] += 1


def recognises(text: str) -> bool:
    signs = r"NAME:|default-depth:|ENDMAP\b|(MAP|\{\{)[ \t]*$"
    return bool(re.search(rf"^[ \t]{{0,8}}({signs})", text, re.MULTILINE))


def read(text: str, stem: str) -> Iterator[Sketch | Unread]:
    lines = text.split("\n")[::-1]  # Taken from the end, so that one can be put back.
    preamble = current = _Definition(stem)
    depth = ""
    while lines:
        line = lines.pop().strip()
        if header := _HEADER.fullmatch(line):
            key, value = header[1], _continued(header[2], lines)
            if key == "NAME":
                yield from _maps(current, expected=current is not preamble)
                current = _Definition(value or stem, depth)
            elif key == "default-depth":
                depth = value
            else:
                current.headers.append((dict(current.branches), Header(key, value)))
        elif line == "MAP":
            _take_grid(current, lines)
        elif line.startswith(":"):
            current.follow(line)
        elif _LUA_BLOCK.match(line):
            _skip_lua(current, line, lines)
    unfinished = not (current is preamble or current.grids or current.has_lua)
    if unfinished and not text.endswith("\n"):
        current.damage = current.damage or _CUT_OFF.format("its headers")
    yield from _maps(current, expected=current is not preamble)


def _continued(value: str, lines: list[str]) -> str:
    parts = [value.strip()]
    while parts[-1].endswith("\\") and lines:
        parts[-1:] = parts[-1][:-1], lines.pop().strip()
    return "".join(parts).strip()


def _take_grid(definition: _Definition, lines: list[str]) -> None:
    rows: list[str] = []
    while lines and not lines[-1].startswith("NAME:"):
        row = lines.pop().rstrip()
        if row.strip() == "ENDMAP":
            definition.grids.append((dict(definition.branches), rows))
            return
        rows.append(row)
    definition.damage = "its MAP has no ENDMAP; add one" if lines else _CUT_OFF.format("its map")


def _skip_lua(definition: _Definition, line: str, lines: list[str]) -> None:
    definition.has_lua = True
    while not line.rstrip().endswith("}}"):
        if not lines:
            definition.damage = _CUT_OFF.format("a block of Lua, or the block has no }}")
            return
        line = lines.pop()


def _maps(definition: _Definition, expected: bool) -> Iterator[Sketch | Unread]:
    drawn = [(branches, rows) for branches, rows in definition.grids if any(rows)]
    for branches, rows in drawn:
        yield refusal(definition.name, rows) or _sketch(definition, branches, rows)
    if definition.damage:
        yield Unread(definition.name, definition.damage, damaged=True)
    elif expected and not drawn:
        how = "; Lua makes it, and Lua is not run" if definition.has_lua else ""
        yield Unread(definition.name, f"it has no map drawn in it{how}")


def _sketch(definition: _Definition, taken: Branches, grid: list[str]) -> Sketch | Unread:
    """Of each Lua `if`, obey the branch that holds this grid, or else the first."""
    if len(definition.headers) > _MOST_HEADERS:
        return Unread(definition.name, f"it has more than {_MOST_HEADERS} header lines")
    if any(len(header.value) > _LONGEST_HEADER for _, header in definition.headers):
        return Unread(definition.name, f"a header is over {_LONGEST_HEADER:,} characters long")
    headers = [
        header
        for branches, header in definition.headers
        if all(taken.get(block, 0) == branch for block, branch in branches.items())
    ]
    rows, lost = interpret(definition.name, grid, headers)
    if definition.has_lua or any("lua:" in header.value for header in headers):
        lost += ("its Lua was not run",)
    tags = {tag for key, value in headers if key == "TAGS" for tag in value.split()}
    depth = ",".join(value for key, value in headers if key in ("DEPTH", "PLACE"))
    tier = _tier(depth or definition.depth)
    return Sketch(definition.name, rows, "Stone Soup", lost, tier, orient=not tags & _FIXED)


def _tier(depths: str) -> int:
    """By the shallowest level of the main dungeon that it may appear on."""
    found = (re.match(r"(?:D:)?([0-9]{1,3})", place.strip()) for place in depths.split(","))
    shallowest = min((int(level[1]) for level in found if level), default=1)
    return min(1 + max(shallowest - 1, 0) // _LEVELS_A_TIER, len(TIER_NAMES))
