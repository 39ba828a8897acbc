"""Reads Angband's `vault.txt` and `room_template.txt`, and Sil's `vault.txt`.

All are records of `key:value` lines with the map in `D:` lines, but their glyphs differ. Each also
has an older form, with the name after `N:` and the numbers after `X:`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from generation.authored.importers.angband_glyphs import (
    OLDER_VAULT_GLYPHS,
    SIL_GLYPHS,
    VAULT_GLYPHS,
    room_template_glyphs,
)
from generation.authored.importers.source_map import (
    SOFT_WALL,
    Meaning,
    SkippedMap,
    SourceMap,
    edge_glyphs,
    skip_unreadable,
    tier_at,
    translate,
    unknown_glyph,
)

_ANGBAND_LEVELS_A_TIER = 20
_SIL_LEVELS_A_TIER = 5
_NO_ROTATION = "NO_ROTATION"
_KNOWN_KEYS = {
    "x", "type", "rating", "rows", "columns", "min-depth", "max-depth", "flags",
    "doors", "tval", "depth", "rarity",
}  # fmt: skip
_SIGNS = re.compile(
    r"^[ \t]{0,8}(D:(?!\\).*\n\s{0,20}D:|name:.*\n[ \t]{0,8}(type|rating|rows):\S|N:\d+:.*\nX:)",
    re.MULTILINE,
)


@dataclass
class _Record:
    """One map, and its keys."""

    name: str
    rows: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)

    def number(self, key: str) -> int | None:
        found = re.fullmatch("[0-9]{1,6}", self.fields.get(key, ""))
        return int(found[0]) if found else None

    def is_sil(self) -> bool:
        edge = edge_glyphs(self.rows)
        has_sil_keys = "rarity" in self.fields and "rating" not in self.fields
        return has_sil_keys or edge.count("$") > edge.count("%")

    def is_room_template(self) -> bool:
        has_optional_doors = "x" in self.fields and any("(" in row for row in self.rows)
        return "doors" in self.fields or "tval" in self.fields or has_optional_doors

    def name_older_numbers(self) -> None:
        """Give the numbers of an `X:` line the keys that the newer form has for them."""
        numbers = self.fields["x"].split(":")
        keys = ["type", "rating", "rows", "columns", "min-depth"]
        if len(numbers) == 3 or self.is_sil():
            keys = ["type", "depth", "rarity", "rows", "columns"]
        elif self.is_room_template() or not numbers[-1].strip().isdigit():
            keys = ["type", "rating", "rows", "columns", "doors"]
        self.fields |= zip(keys, numbers, strict=False)


def is_angband(text: str) -> bool:
    """Two rows of a map, or the keys of a record that was cut off before it had them."""
    return bool(_SIGNS.search(text))


def read_angband(text: str, default_name: str) -> Iterator[SourceMap | SkippedMap]:
    record: _Record | None = None
    for line in text.split("\n"):
        key, colon, value = line.lstrip().partition(":")
        key = key.rstrip().casefold()
        if not colon or key.startswith("#"):
            continue
        if key in ("name", "n"):
            if record:
                yield _source_map(record, last=False)
            name = re.sub("^[0-9]+:", "", value) if key == "n" else value
            record = _Record(name.strip() or default_name)
        elif key == "d":
            record = record or _Record(default_name)
            record.rows.append(value)
        elif record and key in ("flags", "f"):
            record.fields["flags"] = f"{record.fields.get('flags', '')[:200]}|{value}"
        elif record:
            record.fields[key] = value.strip()
    if record:
        yield _source_map(record, last=True)


def _source_map(record: _Record, last: bool) -> SourceMap | SkippedMap:
    if "x" in record.fields:
        record.name_older_numbers()
    if last and _is_cut_off(record):
        reason = "the file is cut off before the end of this map"
        return SkippedMap(record.name, reason, damaged=True)
    if skipped := skip_unreadable(record.name, record.rows):
        return skipped
    origin, meanings, tier = _kind_of_file(record)
    edge = [meanings.get(glyph, unknown_glyph(glyph)).tile for glyph in edge_glyphs(record.rows)]
    if sum(tile in "#. " + SOFT_WALL for tile in edge) < 0.6 * len(edge):
        reason = f"its D: lines are not a map in the glyphs of {origin}: its edge is not wall"
        return SkippedMap(record.name, reason, damaged=True)
    rows, lost = translate(
        (meanings.get(glyph) or unknown_glyph(glyph) for glyph in row.rstrip())
        for row in record.rows
    )
    flags = re.findall(r"\w+", record.fields.get("flags", ""))
    lost += (
        *_wrong_size(record),
        *(f"the flag {flag[:20]} was left out" for flag in flags if flag != _NO_ROTATION),
        *(f"the key {key[:20]} was left out" for key in record.fields if key not in _KNOWN_KEYS),
    )
    return SourceMap(record.name, rows, origin, lost, tier, orient=_NO_ROTATION not in flags)


def _kind_of_file(record: _Record) -> tuple[str, dict[str, Meaning], int]:
    """Its name, what its glyphs mean, and the tier of this record."""
    if record.is_room_template():
        return "Angband room template", room_template_glyphs(record.rows), 1
    if record.is_sil():
        return "Sil", SIL_GLYPHS, tier_at((record.number("depth") or 1) - 1, _SIL_LEVELS_A_TIER)
    glyphs = OLDER_VAULT_GLYPHS if "x" in record.fields else VAULT_GLYPHS
    depth = record.number("min-depth") or record.number("depth") or 0
    return "Angband", glyphs, tier_at(depth, _ANGBAND_LEVELS_A_TIER)


def _wrong_size(record: _Record) -> Iterator[str]:
    width, height = max(map(len, record.rows)), len(record.rows)
    columns, rows = record.number("columns") or width, record.number("rows") or height
    if rows != height or not max(len(row.rstrip()) for row in record.rows) <= columns <= width:
        yield f"its declared size, {columns}x{rows}, is not the size that is drawn"


def _is_cut_off(record: _Record) -> bool:
    """A declared size may simply be wrong, so the last row has to look unfinished too."""
    if not record.rows:
        return True
    declared, last = record.number("rows"), record.rows[-1]
    is_open = bool(last.strip(" %#@X$"))
    if declared is None:
        return is_open and record.is_sil() and not record.rows[0].strip(" #$")
    is_short = len(last) < len(record.rows[0].rstrip()) / 2 and len(last) < len(record.rows[-2])
    return declared > len(record.rows) and (is_short or is_open)
