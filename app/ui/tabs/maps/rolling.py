"""Makes the candidates for "keep this, roll the rest"."""

from dataclasses import replace
from typing import NamedTuple

from app.ui.tabs.maps.analysis import MapAnalysis
from generation.content.recipe import Recipe
from generation.model.geometry import Box
from generation.regenerate.maps import recipe_shortfalls, regenerate_map
from generation.words import capitalised, counted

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
        """Whether all that is drawn stays, as it does on a map with no marks and no recipe."""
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

    def candidate(self, seed: str) -> MapAnalysis:
        """Raises an `UndercroftError` that says why, if this seed gives none."""
        analysis, vault, keep = self.analysis, self.analysis.named, None
        grid = analysis.floor.grid
        if self.keeps_all_drawn:
            # They are marked, since the map will have a recipe when it is next rolled.
            rooms = tuple(replace(room, keep=True) for room in vault.details.rooms)
            vault = replace(vault, details=replace(vault.details, rooms=rooms))
            keep = analysis.survey.walls.inverse()
        part = grid.tiles(filter(grid.holds, self.selection.tiles())) if self.selection else None
        if self.only == STOCK:
            keep = analysis.survey.occupied
        for only in _STOCKED if self.only == STOCK else [self.only]:
            vault = regenerate_map(vault, analysis.sources, seed, keep, part, only, self.recipe)
        return MapAnalysis(vault, analysis.sources)

    def warning_for(self, candidate: MapAnalysis) -> str:
        """What it lacks of the rooms, vaults and space that its recipe asks for, if anything."""
        lacks = [] if self.only else recipe_shortfalls(candidate.vault, candidate.sources)
        advice = "Select more" if self.selection else "Keep less"
        return f"{capitalised('; '.join(lacks))}. {advice}, to get it all." if lacks else ""
