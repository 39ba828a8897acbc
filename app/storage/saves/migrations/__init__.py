"""The format of each stored JSON file, as the chain of migrations that leads to it.

To raise a format, write a function that changes the decoded file in place, and append it here.
"""

from typing import Any

from app.storage.saves.migrations.new_entries import add_traits_and_runes
from app.storage.saves.migrations.pins_2 import mark_floors_as_not_kept
from app.storage.saves.migrations.realm_2 import add_ages
from app.storage.saves.migrations.save_2 import add_terrain_table
from app.storage.saves.migrations.spire_2 import add_portraits_and_lore
from app.storage.versioned import FileFormat


def _save_1_to_2(save: dict[str, Any]) -> None:
    add_terrain_table(save)
    add_traits_and_runes(save)
    add_ages(save)
    add_portraits_and_lore(save)


SAVE_FORMAT = FileFormat(_save_1_to_2)
HOUSE_FORMAT = FileFormat()
PINS_FORMAT = FileFormat(mark_floors_as_not_kept)
PINNED_FLOOR_FORMAT = FileFormat()
DRAFT_FORMAT = FileFormat()
JOURNAL_FORMAT = FileFormat()
