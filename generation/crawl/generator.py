"""The Crawl, as a `Generator`."""

from collections.abc import Iterator
from functools import partial

from generation.builder import build_floor, stage_names
from generation.checks.base import Fault, Verdict
from generation.checks.lairs import lairs_on
from generation.checks.metrics import measure, take_census
from generation.checks.registry import Checks, check_floor, checks_for, rules_for
from generation.checks.survey import RecipeSurvey
from generation.crawl.deal import floor_of, has_lair, vaults_for
from generation.crawl.gear_deal import is_dealt
from generation.crawl.recipes import recipe_for
from generation.crawl.tiers import THRONE, THRONE_DEPTH
from generation.crawl.uniques import unique_for
from generation.generator import Generator, Sources
from generation.model.floor import Floor
from generation.model.text_map import draw
from generation.model.things import Monster
from generation.pipeline.request import FloorRequest
from generation.pipeline.rng import Domain
from generation.pipeline.seed import Seed, without_rerolls
from generation.pipeline.trace import Trace
from generation.words import counted

VERSION = 9
"""Rises whenever a change to the code changes a seed's floor."""


class CrawlGenerator(Generator[Floor]):
    game = "crawl"

    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        first = recipe_for(sources.content, "", 1)
        self.stages, self.rules = stage_names(first), rules_for(first)
        self.rules["vaults"] += " None appears on another floor of the run."
        self.rules["monsters"] += " A unique is on the one floor of the run that was dealt it."
        self.rules["lairs"] += " Floors 3, 6 and 9 have one lair each, and no other floor has any."
        self._checks: dict[int, Checks] = {}
        """By depth. Which of them apply does not depend on the seed."""

    def depths(self, seed: Seed) -> range:
        return range(1, THRONE_DEPTH + 1)

    def stages_of(self, depth: int) -> tuple[str, ...]:
        if depth == THRONE_DEPTH:
            return ()
        return stage_names(recipe_for(self.sources.content, "", depth))

    def build(self, seed: Seed, depth: int, trace: Trace[Floor] | None) -> Floor:
        content, library = self.sources.content, self.sources.library
        request = FloorRequest(
            recipe=recipe_for(content, seed.base, depth),
            seed=seed,
            depth=depth,
            content=content,
            new_floor=partial(Floor, generator=VERSION, library=library.digest),
            dealt=vaults_for(library, seed, depth),
            unique=unique_for(content, seed.base, depth),
            is_dealt=partial(is_dealt, seed.base, depth),
            goal_monster=self.sources.goal_monster,
            # The Throne's random streams ignore the seed, which makes it the same in every run.
            stream_seed=Seed(THRONE) if depth == THRONE_DEPTH else None,
        )
        return build_floor(request, Domain.CRAWL, trace)

    def check(self, floor: Floor) -> Verdict:
        survey = self._survey(floor)
        if floor.depth not in self._checks:
            self._checks[floor.depth] = checks_for(survey.recipe)
        verdict = check_floor(survey, self._checks[floor.depth])
        if "vaults" in verdict:
            verdict["vaults"] += self._vaults_of_other_floors(floor)
        if "lairs" in verdict:
            verdict["lairs"] += self._lairs_out_of_place(survey)
        if "monsters" in verdict:
            verdict["monsters"] += self._uniques_out_of_place(survey)
        return verdict

    def _lairs_out_of_place(self, survey: RecipeSurvey) -> Iterator[Fault]:
        floor, library = survey.floor, self.sources.library
        lairs = [n for n in lairs_on(survey) if floor.rooms[n].vault != library.forced]
        wanted = int(has_lair(library, without_rerolls(floor.seed), floor.depth))
        if len(lairs) != wanted:
            yield Fault(f"it has {counted(len(lairs), 'lair')}, not {wanted}", rooms=tuple(lairs))

    def _uniques_out_of_place(self, survey: RecipeSurvey) -> Iterator[Fault]:
        floor, content = survey.floor, survey.content
        due = unique_for(content, without_rerolls(floor.seed), floor.depth)
        for monster in survey.all(Monster):
            if monster.id == due:
                due = None
            elif (kind := content.monsters.get(monster.id)) and kind.unique:
                yield Fault(f"{monster.id} could be met twice in this run", (monster.at,))

    def _vaults_of_other_floors(self, floor: Floor) -> Iterator[Fault]:
        library, seed = self.sources.library, without_rerolls(floor.seed)
        for index, room in enumerate(floor.rooms):
            vault = library.vaults.get(room.vault or "")
            if vault and (depth := floor_of(library, seed, vault)) != floor.depth:
                message = f"{vault.id} belongs to floor {depth} of this run"
                yield Fault(message, (room.box.centre,), (index,))

    def _survey(self, floor: Floor) -> RecipeSurvey:
        content = self.sources.content
        recipe = recipe_for(content, without_rerolls(floor.seed), floor.depth)
        return RecipeSurvey(floor, recipe, content, self.sources.library.vaults)

    def metrics(self, floor: Floor) -> dict[str, float]:
        return measure(self._survey(floor))

    def census(self, floor: Floor) -> dict[str, list[str]]:
        return take_census(floor)

    def text(self, floor: Floor) -> str:
        return draw(floor, f"Seed {floor.seed}, floor {floor.depth}: {floor.theme.title()}")
