"""Save format 1 to 2, for a Realm: a world that had no ages is given what an age needs."""

from typing import Any

import msgspec

from app.storage.saves.migrations.new_entries import add_entries
from generation.content.loader import load_content
from generation.content.references import references_in


def add_ages(save: dict[str, Any]) -> None:
    """The tables of `[realm.ages]`, the last dungeons, and all that they refer to."""
    if save["game"] != "realm":
        return
    shipped = load_content().realm
    save["setup"]["content"]["realm"].setdefault("ages", msgspec.to_builtins(shipped.ages))
    for table, id in references_in(shipped.ages):
        add_entries(save, table, [id])
    add_entries(save, "realm.templates", [t.id for t in shipped.templates.values() if t.last])
