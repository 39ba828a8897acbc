"""Reads `[things]`, which says by position what a tile of a map holds."""

from dataclasses import replace
from typing import Any

from generation.authored.legend import read_entry
from generation.authored.maps.details_table import position
from generation.authored.model import Problem, Vault, error, listed_glyph, mark_of, warning
from generation.authored.values import BadValue
from generation.model.geometry import Pos


def with_things(vault: Vault, table: Any, problems: list[Problem]) -> Vault:
    """An entry counts only where the map shows its mark, so typing over a mark erases the thing."""
    if not isinstance(table, dict):
        problems.append(error("things: expected a [things] table", None, "things"))
        return vault
    rows, legend = [list(row) for row in vault.rows], dict(vault.legend)
    seen: set[Pos] = set()
    for key, entry in table.items():
        remarks: list[str] = []
        try:
            x, y = at = _position(key, seen)
            options = read_entry(entry, remarks.append, on_a_map=True)
        except BadValue as fault:
            problems.append(error(f'things "{key}": {fault}', None, "things", key))
            continue
        shown = vault.rows[y][x] if x < vault.width and y < vault.height else " "
        if shown == (mark := mark_of(options)):
            rows[y][x] = glyph = listed_glyph(len(seen))
            legend[glyph] = options
        else:
            remarks.append(
                f'the map shows "{shown}" there and not "{mark}", so it is left out;'
                " correct the position, or remove the line"
            )
        problems += (warning(f'things "{key}": {text}', at, "things", key) for text in remarks)
    return replace(vault, rows=tuple(map("".join, rows)), legend=legend)


def _position(key: str, seen: set[Pos]) -> Pos:
    try:
        at = position(key)
    except BadValue:
        raise BadValue('expected a position as the key, such as "12,5"') from None
    if at in seen:
        raise BadValue("this tile is listed twice; remove one")
    seen.add(at)
    return at
