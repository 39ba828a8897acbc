"""Adds to an old save some entries of today's shipped tables, with all that they refer to."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import msgspec

from generation.content.loader import load_content
from generation.content.references import references_in

_NEVER_ADDED = ("classes",)
"""A talent names the classes that it is for, and can do without those that a save lacks."""


def add_entries(save: dict[str, Any], table: str, ids: Iterable[str]) -> None:
    """`table` may be nested, as `spire.domains` is. An entry that the save holds is left alone."""
    wanted = [(table, id) for id in ids]
    while wanted:
        table, id = wanted.pop(0)
        parts = table.split(".")
        held = reduce(lambda at, part: at.setdefault(part, {}), parts, save["setup"]["content"])
        if id not in held and table not in _NEVER_ADDED:
            entry = load_content().table(table)[id]
            held[id] = msgspec.to_builtins(entry)
            wanted += references_in(entry)


def add_traits_and_runes(save: dict[str, Any]) -> None:
    """Those of the save's own game, so that its hero is offered the talents of their level."""
    for table in ("traits", "runes"):
        shipped = load_content().table(table)
        ids = [id for id, entry in shipped.items() if save["game"] in entry.games]
        add_entries(save, table, ids)
