"""What stays of a floor, worked out once from the tiles that were asked to be kept."""

from generation.authored.maps.rooms import obstacles_of, with_obstacles
from generation.checks.survey import Survey
from generation.model.floor import Floor
from generation.model.geometry import neighbours
from generation.model.tiles import TileSet


class KeptPart:
    """A vault is kept whole or not at all. Any other room that is partly kept keeps its outline."""

    def __init__(self, floor: Floor, asked: TileSet, entrances: TileSet | None = None) -> None:
        self.floor, self.survey = floor, Survey(floor)
        survey, grid = self.survey, asked.grid
        entrances = (entrances or grid.empty) & grid.interior
        self.rooms = [n for n, tiles in enumerate(survey.rooms) if (tiles & survey.ground) & asked]
        """Their indexes on the old floor."""
        vaults = grid.union(survey.rooms[n] for n in self.rooms if floor.rooms[n].vault)
        self.tiles = (asked | vaults) - entrances
        """Nothing on these may change."""
        self.things = [thing for thing in floor.things if thing.at in self.tiles]
        self.wiring = [part for part in floor.wiring if part.at in self.tiles]
        self.closets = [c for c in closets_of(survey) if c.neighbours() & survey.secrets & asked]
        outlines = grid.union(
            [*(with_obstacles(survey, survey.rooms[n]) for n in self.rooms), *self.closets]
        )
        self.open = (self.tiles | outlines) & (survey.ground | obstacles_of(survey))
        """All that stays and is not plain wall."""
        self.ground = self.open & survey.ground
        self.mouths = self._mouths() | (entrances & self.ground.neighbours())
        """The tiles just outside it at which a way used to lead on, or was drawn to."""

    @property
    def covers_most(self) -> bool:
        """Whether more of the floor is kept than is made anew."""
        return 2 * len(self.tiles | self.open) > len(self.tiles.grid.everything)

    def _mouths(self) -> TileSet:
        survey, grid = self.survey, self.tiles.grid
        free = grid.interior - self.tiles - self.open
        footing = self.ground - survey.blocked
        out_of_reach = self.ground - footing - footing.neighbours()
        cut = (footing | out_of_reach).neighbours() & free & (survey.ground - survey.secrets)
        mouths = [tiles[len(tiles) // 2] for tiles in cut.regions()]
        for x, y in self.ground - grid.union(survey.rooms) - survey.blocked:
            behind = [at for at in neighbours((x, y)) if at in survey.ground]
            if len(behind) == 1 and not any((x, y) in closet for closet in self.closets):
                mouths.append((2 * x - behind[0][0], 2 * y - behind[0][1]))
        return grid.tiles(mouths) & free


def closets_of(survey: Survey) -> list[TileSet]:
    """Ground outside the rooms whose one way in is a secret wall."""
    if not survey.secrets:
        return []
    rooms = survey.grid.union(survey.rooms)
    return [
        tiles
        for tiles in (survey.ground - survey.secrets).regions()
        if not tiles.overlaps(rooms) and len(tiles.neighbours() & survey.secrets) == 1
    ]
