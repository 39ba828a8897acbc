"""The tables under `[realm]`."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class RealmTables:
    pass
