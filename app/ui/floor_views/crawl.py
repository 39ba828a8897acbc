"""The Crawl in the Seeds tab."""

from app.ui.floor_views.tiles import TileLens
from app.ui.links import Play
from generation.grid.survey import Survey
from generation.model.floor import Floor
from generation.model.geometry import Pos


class CrawlLens(TileLens):
    def play(self, floor: Floor, at: Pos) -> Play:
        start = None if at == floor.entry else _foothold(floor, at)
        sources = self.generator.sources
        return Play(seed=floor.seed, depth=floor.depth, start=start, scouted=True, sources=sources)


def _foothold(floor: Floor, at: Pos) -> Pos | None:
    """The nearest bare tile that no lock, seal, secret or lava parts from the entry."""
    grid = floor.grid
    survey = Survey(floor, (grid.width, grid.height))
    gates = grid.mask(gate.at for gate in survey.progress.opened + survey.progress.shut)
    walkable = survey.ground & ~survey.secrets & ~survey.blocked & ~gates
    free = grid.flood(survey.start, walkable) & ~survey.occupied & ~survey.stairs
    waves = grid.waves(grid.bit(at), survey.ground | survey.lava)
    return next((tile for wave in waves for tile in grid.tiles(wave & free)), None)


LENS = CrawlLens
