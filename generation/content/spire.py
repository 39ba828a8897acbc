"""The tables under `[spire]`."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class SpireTables:
    pass
