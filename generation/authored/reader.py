"""Turns a vault or map file into a `Vault`. What it cannot read becomes a problem."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from generation.authored import values
from generation.authored.legend import read_entry
from generation.authored.lines import with_lines
from generation.authored.maps.details_table import MAP_KEYS, read_details
from generation.authored.maps.things_table import with_things
from generation.authored.model import (
    FILE_LIMIT,
    FIXED_GLYPHS,
    GLYPHS,
    KINDS,
    MAP_KIND,
    MAP_LIMIT,
    TIER_NAMES,
    VAULT_FORMAT,
    Options,
    Problem,
    Reading,
    Vault,
    error,
    is_listed,
    warning,
)
from generation.authored.values import BadValue
from generation.errors import suggest
from generation.textfile import Unreadable, decode, parse_toml, paste_cure, read_bytes
from generation.words import printable

_HEAVIEST = 1_000_000
_TIERS = {
    **{name: tier for tier, name in enumerate(TIER_NAMES, 1)},
    **{str(tier): tier for tier, _ in enumerate(TIER_NAMES, 1)},
    "throne": len(TIER_NAMES),
}


class _BadMap(BadValue):
    def __init__(self, message: str, at: tuple[int, int]) -> None:
        super().__init__(message)
        self.at = at


def read_vault(path: Path, limit: int = FILE_LIMIT) -> Reading:
    try:
        return _parse_file(path, read_bytes(path, limit))
    except Unreadable as fault:
        return Reading(None, (error(str(fault)),))


@lru_cache(maxsize=256)
def _parse_file(path: Path, data: bytes) -> Reading:
    """A library is read again whenever one file in it changes."""
    return parse_vault(decode(data).text, unicodedata.normalize("NFC", printable(path.stem)), path)


def parse_vault(text: str, vault_id: str, path: Path | None = None) -> Reading:
    try:
        table = values.lower_keys(parse_toml(text))
    except BadValue as fault:
        return Reading(None, (Problem("error", str(fault), line=1),), text)
    except Unreadable as fault:
        place = re.search(r"at line (\d+)", str(fault))
        line = int(place[1]) if place else len(text.splitlines()) or None
        cure = paste_cure(text, fault)
        return Reading(None, (Problem("error", f"{fault}{cure}", line=line),), text)
    problems: list[Problem] = []
    vault = _build(table, vault_id, path, problems)
    return Reading(vault, with_lines(problems, text), text)


def _build(
    table: dict[str, Any], vault_id: str, path: Path | None, problems: list[Problem]
) -> Vault | None:
    fields: dict[str, Any] = {}
    for key in (key for key in _KEYS if key in table):
        try:
            fields[key] = _KEYS[key](table[key])
        except BadValue as fault:
            at = fault.at if isinstance(fault, _BadMap) else None
            problems.append(error(f"{key}: {fault}", at, key))
            if key == "format":
                return None
    is_map = fields.get("kind") == MAP_KIND
    known = (*_KEYS, "legend", *(MAP_KEYS if is_map else ()))
    extra = {key: value for key, value in table.items() if key not in known}
    for key in extra:
        near = suggest(key, known)
        problems.append(warning(f'the key "{key}" is unknown{near}, so it is ignored', None, key))
    legend = _legend(table.get("legend", {}), is_map, problems)
    if is_map:
        fields["details"] = read_details(table, problems)
        if "tier" not in table:
            fields["tier"] = 1
    if fields.get("kind") == "boss" and "tier" not in table:
        fields["tier"] = len(TIER_NAMES)
    for key, example in (("tier", "tier = 1"), ("map", 'map = """ and its rows')):
        if key not in table and key not in fields:
            problems.append(Problem("error", f"it has no {key}; add {example}", line=1))
    if "tier" not in fields or "map" not in fields:
        return None
    fields.pop("format", None)
    name = fields.pop("name", "") or re.sub("[-_]", " ", vault_id).title()
    rows = fields.pop("map")
    read = Vault(id=vault_id, name=name, rows=rows, legend=legend, extra=extra, path=path, **fields)
    return with_things(read, table.get("things", {}), problems) if is_map else read


def _legend(table: Any, on_a_map: bool, problems: list[Problem]) -> dict[str, Options]:
    if not isinstance(table, dict):
        problems.append(error("legend: expected a [legend] table", None, "legend"))
        return {}
    legend = {}
    for key, entry in table.items():
        glyph, remarks = unicodedata.normalize("NFC", key), list[str]()
        try:
            _require_glyph(glyph, on_a_map)
            legend[glyph] = read_entry(entry, remarks.append, on_a_map)
        except BadValue as fault:
            problems.append(error(f'legend "{glyph}": {fault}', None, "legend", key))
        if glyph in GLYPHS and glyph in legend:
            remarks.append("this replaces a built-in glyph; another letter would be clearer")
        problems += (warning(f'legend "{glyph}": {text}', None, "legend", key) for text in remarks)
    return legend


def _require_glyph(glyph: str, on_a_map: bool) -> None:
    if glyph in _KEYS or (on_a_map and glyph in MAP_KEYS):
        whole = "map" if on_a_map else "vault"
        raise BadValue(f"this key belongs to the {whole} itself; move it above [legend]")
    if len(glyph) != 1 or not glyph.isprintable():
        raise BadValue("a glyph is one visible character")
    if glyph in FIXED_GLYPHS:
        raise BadValue("this glyph cannot be redefined; choose another")


def _format(value: Any) -> int:
    version = values.number(value)
    if version > VAULT_FORMAT:
        raise BadValue(
            f"this file is in format {version:g}, which is newer than the format {VAULT_FORMAT}"
            " that this version reads; upgrade Undercroft"
        )
    if version != VAULT_FORMAT:
        raise BadValue(f"there is no format {version:g}; write format = {VAULT_FORMAT}")
    return VAULT_FORMAT


def _tier(value: Any) -> int:
    typed = values.line(value).casefold().removeprefix("the ").removesuffix(".0").lstrip("0")
    if typed not in _TIERS:
        raise BadValue(
            f'there is no tier "{values.line(value)}"{suggest(typed, TIER_NAMES)};'
            f" use 1 to {len(TIER_NAMES)}, or one of {', '.join(TIER_NAMES)}"
        )
    return _TIERS[typed]


def _weight(value: Any) -> float:
    weight = values.number(value)
    if not 0 < weight <= _HEAVIEST:
        raise BadValue(f"expected a number above 0 and at most {_HEAVIEST}")
    return weight


def _map(value: Any) -> tuple[str, ...]:
    """The rows, without their indent or the blank lines round them, and padded with rock."""
    parts = values.several(value)
    if not all(isinstance(part, str) for part in parts):
        raise BadValue('expected rows of text between """ marks, or a list of rows')
    drawn = unicodedata.normalize("NFC", "\n".join(parts)).replace("\xa0", " ")
    rows = "\n".join(row.rstrip() for row in drawn.split("\n")).strip("\n").split("\n")
    if rows == [""]:
        raise BadValue("it is empty; draw a room")
    margins = [row[: len(row) - len(row.lstrip())] for row in rows if row]
    indent = min(map(len, margins))
    if len({margin[:indent] for margin in margins}) > 1:
        indent = 0
    width = max(map(len, rows)) - indent
    if max(width, len(rows)) > MAP_LIMIT:
        raise BadValue(f"it is {width}x{len(rows)}, over the limit of {MAP_LIMIT}x{MAP_LIMIT}")
    rows = [row[indent:].ljust(width) for row in rows]
    for y, row in enumerate(rows):
        if "\t" in row:
            raise _BadMap("this row holds a tab; use spaces", (row.index("\t"), y))
        if is_listed(glyph := max(row)):
            raise _BadMap("this glyph cannot be seen; use another", (row.index(glyph), y))
    return tuple(rows)


_KEYS: dict[str, Callable[[Any], Any]] = {
    "format": _format,
    "name": values.line,
    "tier": _tier,
    "kind": lambda value: values.word(value, (*KINDS, MAP_KIND)),
    "notes": values.text,
    "map": _map,
    "weight": _weight,
    "orient": values.flag,
    "dark": values.flag,
    "tags": lambda value: tuple(values.line(tag) for tag in values.several(value)),
}
