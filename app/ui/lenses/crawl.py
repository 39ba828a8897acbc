"""The Crawl in the Seeds tab."""

from app.ui.lenses.tiles import TileLens
from app.ui.links import Play
from generation.floor import Floor
from generation.geometry import Pos


class CrawlLens(TileLens):
    def play(self, floor: Floor, at: Pos) -> Play:
        return Play(seed=floor.seed, depth=floor.depth, scouted=True)


LENS = CrawlLens
