"""The Crawl, as a `Generator`."""

from generation.check import Verdict, rules_of, run_checks
from generation.crawl.checks import CHECKS, THRONE_CHECKS
from generation.crawl.draft import CrawlDraft
from generation.crawl.metrics import measure, take_census
from generation.crawl.stages import FLOORS, THRONE_ROOM
from generation.crawl.survey import CrawlSurvey
from generation.crawl.tiers import THRONE, THRONE_DEPTH
from generation.floor import Floor
from generation.generator import Generator
from generation.grid.text import draw
from generation.seed import Seed
from generation.trace import Trace


class CrawlGenerator(Generator[Floor]):
    game = "crawl"
    stages = FLOORS.names
    rules = rules_of(CHECKS)
    _last_survey: CrawlSurvey | None = None

    def depths(self, seed: Seed) -> range:
        return range(1, THRONE_DEPTH + 1)

    def stages_of(self, depth: int) -> tuple[str, ...]:
        return () if depth == THRONE_DEPTH else self.stages

    def build(self, seed: Seed, depth: int, trace: Trace[Floor] | None) -> Floor:
        # The Throne's streams ignore the seed, which makes it the same in every run.
        pipeline, streams = (THRONE_ROOM, Seed(THRONE)) if depth == THRONE_DEPTH else (FLOORS, seed)
        library = self.sources.library
        return pipeline.run(
            lambda: CrawlDraft(seed, depth, library), streams, depth, trace
        ).freeze()

    def check(self, floor: Floor) -> Verdict:
        checks = THRONE_CHECKS if floor.depth == THRONE_DEPTH else CHECKS
        return run_checks(checks, self._survey(floor))

    def metrics(self, floor: Floor) -> dict[str, float]:
        return measure(self._survey(floor))

    def census(self, floor: Floor) -> dict[str, list[str]]:
        return take_census(floor)

    def text(self, floor: Floor) -> str:
        return draw(floor, f"Seed {floor.seed}, floor {floor.depth}: {floor.theme.title()}")

    def _survey(self, floor: Floor) -> CrawlSurvey:
        """A sweep checks and measures each floor in turn, and one survey serves both."""
        survey = self._last_survey
        if survey is None or survey.floor is not floor:
            survey = self._last_survey = CrawlSurvey(floor, self.sources.library)
        return survey
