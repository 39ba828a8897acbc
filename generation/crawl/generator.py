"""The Crawl, as a `Generator`."""

from collections.abc import Iterable, Sequence
from functools import partial

from generation.checks.base import Verdict, rules_of
from generation.crawl.checks import CHECKS, THRONE_CHECKS
from generation.crawl.draft import CrawlDraft
from generation.crawl.metrics import measure, take_census
from generation.crawl.stages import FLOORS, THRONE_ROOM
from generation.crawl.survey import CrawlSurvey
from generation.crawl.tiers import THRONE, THRONE_DEPTH
from generation.generator import Appraisal, Generator
from generation.grid.survey import survey_abreast
from generation.grid.text import draw
from generation.model.floor import Floor
from generation.pipeline.runner import Run, abreast
from generation.pipeline.seed import Seed
from generation.pipeline.trace import Trace


class CrawlGenerator(Generator[Floor]):
    game = "crawl"
    stages = FLOORS.names
    rules = rules_of(CHECKS)

    def depths(self, seed: Seed) -> range:
        return range(1, THRONE_DEPTH + 1)

    def stages_of(self, depth: int) -> tuple[str, ...]:
        return () if depth == THRONE_DEPTH else self.stages

    def build(self, seed: Seed, depth: int, trace: Trace[Floor] | None) -> Floor:
        return abreast([self._run(seed, depth, trace)])[0].freeze()

    def build_all(self, wanted: Iterable[tuple[Seed, int]]) -> list[Floor]:
        drafts = abreast([self._run(seed, depth, None) for seed, depth in wanted])
        return [drafts.pop(0).freeze() for _ in range(len(drafts))]

    def _run(self, seed: Seed, depth: int, trace: Trace[Floor] | None) -> Run[CrawlDraft]:
        # The Throne's streams ignore the seed, which makes it the same in every run.
        pipeline, streams = (THRONE_ROOM, Seed(THRONE)) if depth == THRONE_DEPTH else (FLOORS, seed)
        new_draft = partial(CrawlDraft, seed, depth, self.sources.library)
        return Run(pipeline, new_draft, streams, depth, trace)

    def check(self, floor: Floor) -> Verdict:
        return self.check_all([floor])[0]

    def check_all(self, floors: Sequence[Floor]) -> list[Verdict]:
        return _judge(self._survey(floors))

    def appraise_all(self, floors: Sequence[Floor]) -> list[Appraisal]:
        surveys = self._survey(floors)
        return list(zip(_judge(surveys), map(measure, surveys), strict=True))

    def _survey(self, floors: Sequence[Floor]) -> list[CrawlSurvey]:
        surveys = [CrawlSurvey(floor, self.sources.library, later=True) for floor in floors]
        survey_abreast(surveys)
        return surveys

    def metrics(self, floor: Floor) -> dict[str, float]:
        return measure(CrawlSurvey(floor, self.sources.library))

    def census(self, floor: Floor) -> dict[str, list[str]]:
        return take_census(floor)

    def text(self, floor: Floor) -> str:
        return draw(floor, f"Seed {floor.seed}, floor {floor.depth}: {floor.theme.title()}")


def _judge(surveys: list[CrawlSurvey]) -> list[Verdict]:
    """One check at a time, for the same reason as `abreast`."""
    verdicts: list[Verdict] = [{} for _ in surveys]
    every = list(zip(surveys, verdicts, strict=True))
    generated = [pair for pair in every if pair[0].floor.depth != THRONE_DEPTH]
    for name, check in CHECKS.items():
        for survey, verdict in every if name in THRONE_CHECKS else generated:
            verdict[name] = [*check(survey)]
    return verdicts
