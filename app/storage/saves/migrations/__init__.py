"""The format of each stored JSON file, as the chain of migrations that leads to it.

To raise a format, write a function that changes the decoded file in place, and append it here.
"""

from app.storage.saves.migrations.pins_2 import mark_floors_as_not_kept
from app.storage.saves.migrations.save_2 import add_terrain_table
from app.storage.versioned import FileFormat

SAVE_FORMAT = FileFormat(add_terrain_table)
HOUSE_FORMAT = FileFormat()
PINS_FORMAT = FileFormat(mark_floors_as_not_kept)
PINNED_FLOOR_FORMAT = FileFormat()
DRAFT_FORMAT = FileFormat()
JOURNAL_FORMAT = FileFormat()
