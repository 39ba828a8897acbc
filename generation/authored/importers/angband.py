"""Angband's `vault.txt`, and the older `N:` and `X:` form that its variants keep."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_letters

from generation.authored.importers.sketch import (
    FLOOR,
    GUARDED_LOOT,
    PUDDLE,
    RUBBLE,
    SOFT_WALL,
    STAIRS,
    TREE,
    Meaning,
    Sketch,
    Unread,
    refusal,
    spread,
    translate,
)
from generation.authored.model import TIER_NAMES

_LEVELS_A_TIER = 20
_MEANINGS = spread(
    {
        ascii_letters: Meaning("m", "kinds of monster became the tier's own"),
        " ": Meaning(" "),
        ".xX": FLOOR,
        "%": Meaning(SOFT_WALL),
        "#@": Meaning("#"),
        "*": Meaning("#", "veins of treasure became wall"),
        ":": Meaning(RUBBLE, "rubble no longer blocks the way"),
        "`": Meaning("~"),
        "/": Meaning(PUDDLE),
        ";": TREE,
        "+": Meaning("%"),
        "^": Meaning("^", "traps that were there one time in four are always there"),
        "<>": STAIRS,
        "1": Meaning("m"),
        "260": Meaning("m", "monsters from deeper levels became the tier's own"),
        "489": Meaning(GUARDED_LOOT),
        "357&": Meaning("!"),
        '$]|="!?_-,': Meaning("!", "kinds of treasure became the tier's own"),
        "~": Meaning("$"),
    }
)
_OLDER_MEANINGS = _MEANINGS | spread(
    {"X": Meaning("#"), "&@": Meaning("m"), "*": Meaning("!"), ",": Meaning(GUARDED_LOOT)}
)


@dataclass
class _Record:
    name: str
    older: bool = False
    rows: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)

    def number(self, key: str) -> int | None:
        found = re.fullmatch("[0-9]{1,6}", self.fields.get(key, ""))
        return int(found[0]) if found else None


def recognises(text: str) -> bool:
    """A row of a map, or the keys of a record that was cut off before it had one."""
    return bool(re.search(r"^[ \t]{0,8}(D:|name:.*\n(type|rating|rows):)", text, re.MULTILINE))


def read(text: str, stem: str) -> Iterator[Sketch | Unread]:
    record: _Record | None = None
    for line in text.split("\n"):
        key, colon, value = line.lstrip().partition(":")
        key = key.rstrip().casefold()
        if not colon or key.startswith("#"):
            continue
        if key in ("name", "n"):
            if record:
                yield _sketch(record, last=False)
            name = re.sub("^[0-9]+:", "", value) if key == "n" else value
            record = _Record(name.strip() or stem)
        elif key == "d":
            record = record or _Record(stem)
            record.rows.append(value)
        elif record and key == "x":
            record.older = True
            keys = ("type", "rating", "rows", "columns", "min-depth")
            record.fields |= zip(keys, value.strip().split(":"), strict=False)
        elif record:
            record.fields[key] = value.strip()
    if record:
        yield _sketch(record, last=True)


def _sketch(record: _Record, last: bool) -> Sketch | Unread:
    if last and _is_cut_off(record):
        return Unread(record.name, "the file is cut off before the end of this map", damaged=True)
    if refused := refusal(record.name, record.rows):
        return refused
    meanings = _OLDER_MEANINGS if record.older else _MEANINGS
    rows, lost = translate(
        (meanings.get(glyph, FLOOR) for glyph in row.rstrip()) for row in record.rows
    )
    width, height = max(map(len, record.rows)), len(rows)
    columns, declared = record.number("columns") or width, record.number("rows") or height
    if declared != height or not max(map(len, rows)) <= columns <= width:
        lost += (f"its declared size, {columns}x{declared}, is not the size that is drawn",)
    tier = min(1 + (record.number("min-depth") or 0) // _LEVELS_A_TIER, len(TIER_NAMES))
    return Sketch(record.name, rows, "Angband", lost, tier)


def _is_cut_off(record: _Record) -> bool:
    """A declared size may simply be wrong, so the last row has to look unfinished too."""
    if not record.rows:
        return True
    missing = (record.number("rows") or 0) - len(record.rows)
    last = record.rows[-1]
    unfinished = len(last) < len(record.rows[0].rstrip()) / 2 and len(last) < len(record.rows[-2])
    return missing > 0 and (unfinished or bool(last.strip(" %#@X")))
