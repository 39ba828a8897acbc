"""Makes the candidates for "keep this, roll the rest"."""

from dataclasses import replace
from typing import NamedTuple

from app.ui.tabs.maps.analysis import MapAnalysis
from generation.authored.model import Vault
from generation.content.recipe import Recipe
from generation.model.geometry import Box
from generation.regenerate.maps import regenerate_map
from generation.words import counted

STOCK = "stock"
"""For `only`: add what makes a map worth playing, and take nothing away."""

_STOCKED = ("features", "traps", "monsters", "loot")


class Roll(NamedTuple):
    """What is to be made anew."""

    analysis: MapAnalysis
    selection: Box | None = None
    """Only this part. Left out, all that is not kept."""
    only: str | None = None
    """One of `regenerate.one_stage.PARTS`, or `STOCK`."""
    recipe: Recipe | None = None
    """Left out, the map's own."""

    @property
    def keeps_all_drawn(self) -> bool:
        """A map that was drawn by hand needs no marks."""
        is_marked = self.analysis.kept or self.analysis.vault.details.recipe
        return not (is_marked or self.selection or self.only)

    @property
    def about(self) -> str:
        """Says what stays."""
        analysis = self.analysis
        rooms = sum(room.tiles.overlaps(analysis.kept) for room in analysis.rooms.rooms)
        if self.only == STOCK:
            return "Monsters, traps and treasure are added. All that is there stays."
        if self.selection:
            return "Only the selection is made anew."
        if self.keeps_all_drawn and analysis.survey.ground:
            return "All that you have drawn is kept."
        if analysis.kept:
            return f"Keeping {counted(rooms, 'room') if rooms else 'the marked area'}."
        return "No wall moves." if self.only else "Nothing is marked as kept, so all is made anew."

    def _with_kept_rooms_named(self) -> Vault:
        """A name that was only chosen for a room might otherwise go to another.

        Rooms that were kept without a mark get one, since the map has a recipe from now on.
        """
        analysis, rooms = self.analysis, []
        for (entry, _), shown in zip(analysis.rooms.rooms, analysis.floor.rooms, strict=True):
            is_kept = entry.keep or self.keeps_all_drawn
            rooms.append(replace(entry, keep=True, name=shown.name) if is_kept else entry)
        return replace(analysis.vault, details=replace(analysis.vault.details, rooms=tuple(rooms)))

    def candidate(self, seed: str) -> MapAnalysis:
        """Raises an `UndercroftError` that says why, if this seed gives none."""
        analysis, vault, keep = self.analysis, self.analysis.vault, None
        grid = analysis.floor.grid
        if self.only is None:
            vault = self._with_kept_rooms_named()
        if self.keeps_all_drawn:
            keep = analysis.survey.walls.inverse()
        part = grid.tiles(filter(grid.holds, self.selection.tiles())) if self.selection else None
        if self.only == STOCK:
            keep = analysis.survey.occupied
        for only in _STOCKED if self.only == STOCK else [self.only]:
            vault = regenerate_map(vault, analysis.sources, seed, keep, part, only, self.recipe)
        return MapAnalysis(vault, analysis.sources)
