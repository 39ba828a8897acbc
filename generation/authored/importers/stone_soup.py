"""Splits a Dungeon Crawl Stone Soup `.des` file into its maps. Lua is never run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from generation.authored.importers.source_map import SkippedMap, SourceMap, skip_unreadable
from generation.authored.importers.stone_soup_depths import tier_of
from generation.authored.importers.stone_soup_glyphs import Header, interpret
from generation.words import counted

_MOST_HEADERS = 500
_LONGEST_HEADER = 20_000
_DEEPEST_LUA = 32
_NO_TURNING_TAGS = {"no_rotate", "no_hmirror", "no_vmirror"}
_CUT_OFF = "the file is cut off inside {}"

_HEADER = re.compile(r"([A-Z_]+|default-depth)\s*:(.*)")
_LUA_BLOCK = re.compile(r"(?:lua|prelude|validate|veto|epilogue)?\s*\{\{")
_LUA_TEXT = re.compile(r""""[^"]*"|'[^']*'|--.*""")
_LUA_GLYPHS = re.compile(r"""["'](?:([^\s"'])["']|([^\s"'=:]{1,9}) *[=:])""")
"""A string that is one glyph, or a rule such as `"ab = ..."`."""
_LUA_WORD = re.compile(r"\b(?:if|do|function|elseif|else|end)\b")

Branches = dict[int, int]
"""For each Lua block that is open, by its number, which of its branches this is."""


@dataclass
class _Definition:
    """All that stands between one `NAME:` and the next."""

    name: str
    depth: str = ""
    headers: list[tuple[Branches, Header]] = field(default_factory=list)
    grids: list[tuple[Branches, list[str]]] = field(default_factory=list)
    branches: Branches = field(default_factory=dict)
    blocks: int = 0
    lua: list[str] = field(default_factory=list)
    unknown_lines: int = 0
    damage: str | None = None

    def add_lua_line(self, lua: str) -> None:
        """Keep track of `if`, `else` and `end`, so that only one branch of an `if` applies."""
        self.lua.append(lua)
        for word in _LUA_WORD.findall(_LUA_TEXT.sub("", lua)):
            if word in ("if", "do", "function") and len(self.branches) < _DEEPEST_LUA:
                self.blocks += 1
                self.branches[self.blocks] = 0
            elif word == "end" and self.branches:
                self.branches.popitem()
            elif word.startswith("else") and self.branches:
                self.branches[max(self.branches)] += 1


def is_stone_soup(text: str) -> bool:
    """An `ENDMAP`, or a `NAME:` with more of the format. NetHack's levels have `ENDMAP` too."""

    def has(start: str) -> bool:
        return bool(re.search(rf"^[ \t]{{0,8}}({start})", text, re.MULTILINE))

    if has("NAME:"):
        return has(r"(END)?MAP[ \t]*$|\{\{|: |(TAGS|DEPTH|ORIENT|PLACE|WEIGHT|K?MONS|SUBST):")
    return has(r"ENDMAP\b|default-depth:|\{\{\nfunction ") and not has("(MAZE|LEVEL|GEOMETRY) *:")


def read_stone_soup(text: str, default_name: str) -> Iterator[SourceMap | SkippedMap]:
    lines = text.split("\n")[::-1]  # Taken from the end, so that one can be put back.
    preamble = current = _Definition(default_name)
    depth = ""
    while lines:
        line = lines.pop().strip()
        if header := _HEADER.fullmatch(line):
            key, value = header[1], _continued(header[2], lines)
            if key == "NAME":
                yield from _maps(current, expected=current is not preamble)
                current = _Definition(value or default_name, depth)
            elif key == "default-depth":
                depth = value
            else:
                current.headers.append((dict(current.branches), Header(key, value)))
        elif line == "MAP":
            _take_grid(current, lines)
        elif line.startswith(":"):
            current.add_lua_line(line)
        elif _LUA_BLOCK.match(line):
            _skip_lua(current, line, lines)
        elif line and not line.startswith("#"):
            current.unknown_lines += 1
    unfinished = not (current is preamble or current.grids or current.lua)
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
    definition.lua.append(line)
    while not line.rstrip().endswith("}}"):
        if not lines:
            definition.damage = _CUT_OFF.format("a block of Lua, or the block has no }}")
            return
        line = lines.pop()
        definition.lua.append(line)


def _maps(definition: _Definition, expected: bool) -> Iterator[SourceMap | SkippedMap]:
    drawn = [(branches, rows) for branches, rows in definition.grids if any(rows)]
    for branches, rows in drawn:
        yield skip_unreadable(definition.name, rows) or _source_map(definition, branches, rows)
    if definition.damage:
        yield SkippedMap(definition.name, definition.damage, damaged=True)
    elif expected and not drawn:
        how = "; Lua makes it, and Lua is not run" if definition.lua else ""
        yield SkippedMap(definition.name, f"it has no map drawn in it{how}")


def _source_map(
    definition: _Definition, taken: Branches, grid: list[str]
) -> SourceMap | SkippedMap:
    """Of each Lua `if`, apply the branch that holds this grid, or else the first."""
    if len(definition.headers) > _MOST_HEADERS:
        return SkippedMap(definition.name, f"it has more than {_MOST_HEADERS} header lines")
    if any(len(header.value) > _LONGEST_HEADER for _, header in definition.headers):
        return SkippedMap(definition.name, f"a header is over {_LONGEST_HEADER:,} characters long")
    headers = [
        header
        for branches, header in definition.headers
        if all(taken.get(block, 0) == branch for block, branch in branches.items())
    ]
    lua = [*definition.lua, *(value for _, value in headers if "lua:" in value)]
    lua_glyphs = "".join(one or keys for line in lua for one, keys in _LUA_GLYPHS.findall(line))
    rows, lost = interpret(definition.name, grid, headers, set(lua_glyphs) if lua else None)
    if definition.unknown_lines:
        lost += (f"{counted(definition.unknown_lines, 'line')} could not be understood",)
    tags = {tag for key, value in headers if key == "TAGS" for tag in value.split()}
    depth = ",".join(value for key, value in headers if key in ("DEPTH", "PLACE"))
    tier, unknown_places = tier_of(depth or definition.depth)
    lost += tuple(f"the place {place} is not known, and has no tier" for place in unknown_places)
    orient = not tags & _NO_TURNING_TAGS
    return SourceMap(definition.name, rows, "Stone Soup", lost, tier, orient)
