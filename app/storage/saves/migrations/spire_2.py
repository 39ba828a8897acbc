"""Save format 1 to 2: the Spire's monsters gained portraits, and its story can be found."""

from typing import Any

from app.storage.saves.migrations.new_entries import add_entries
from generation.content.loader import load_content


def add_portraits_and_lore(save: dict[str, Any]) -> None:
    if save["game"] == "spire":
        shipped, monsters = load_content().spire, save["setup"]["content"]["monsters"]
        add_entries(save, "spire.portraits", [id for id in shipped.portraits if id in monsters])
        add_entries(save, "spire.lore", shipped.lore)
