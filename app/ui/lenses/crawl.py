"""The Crawl in the Seeds tab."""

from app.ui.lenses.tiles import TileLens
from app.ui.links import Play
from generation.floor import FLOOR, Floor
from generation.geometry import Pos
from generation.grid.survey import Survey


class CrawlLens(TileLens):
    def play(self, floor: Floor, at: Pos) -> Play:
        """On that very tile, if it is bare and a hero there could not be shut in."""
        survey = Survey(floor, (floor.grid.width, floor.grid.height))
        shut = floor.grid.mask(gate.at for gate in survey.progress.opened + survey.progress.shut)
        walkable = survey.ground & ~survey.secrets & ~survey.blocked & ~shut
        free = floor.grid.flood(survey.start, walkable) & ~survey.occupied
        return Play(
            seed=floor.seed,
            depth=floor.depth,
            start=at if floor.terrain(at) == FLOOR and floor.grid.has(free, at) else None,
            scouted=True,
            sources=self.generator.sources,
        )


LENS = CrawlLens
