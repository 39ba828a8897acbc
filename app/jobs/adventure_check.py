"""Tries an adventure on a sample of seeds: the goal is proved, and the bot plays each class."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from app.game.core.narration import cause_phrase
from app.game.crawl.game import Crawl
from app.game.crawl.setup import setup_for
from app.jobs.playtest import BotRun, bot_run
from app.jobs.processes import ProcessPool
from generation.adventure.files import MANIFEST
from generation.adventure.loader import Finding
from generation.adventure.manifest import key_error, key_warning
from generation.adventure.model import Adventure
from generation.adventure.reachability import reachability_findings, unknown_room_findings
from generation.errors import UndercroftError
from generation.words import counted, listed

USUAL_SEEDS = ("1", "2", "3", "4", "5")
_TOO_DEADLY = 0.5
_FEWEST_DEATHS_TO_JUDGE = 2


class SeedResult(NamedTuple):
    seed: str
    findings: list[Finding]
    runs: list[BotRun]
    floor_names: tuple[str, ...] = ()


class FloorResult(NamedTuple):
    depth: int
    name: str
    reached: int
    died: int
    stuck: int
    killer: str | None
    """The commonest cause of death."""

    @property
    def is_too_hard(self) -> bool:
        return self.died >= max(_FEWEST_DEATHS_TO_JUDGE, _TOO_DEADLY * self.reached)


@dataclass
class CheckReport:
    """The results so far."""

    adventure: Adventure
    seeds: list[SeedResult] = field(default_factory=list)

    @property
    def runs(self) -> list[BotRun]:
        return [run for result in self.seeds for run in result.runs]

    def wins(self, calling: str | None = None) -> int:
        return sum(run.outcome == "won" and calling in (None, run.calling) for run in self.runs)

    def tries(self, calling: str) -> int:
        return sum(run.calling == calling for run in self.runs)

    def floors(self) -> list[FloorResult]:
        names = next((result.floor_names for result in self.seeds if result.floor_names), ())
        return [self._floor(depth, name) for depth, name in enumerate(names, 1)]

    def _floor(self, depth: int, name: str) -> FloorResult:
        runs = self.runs
        ended_here = [run for run in runs if run.depth == depth]
        causes = Counter(run.cause for run in ended_here if run.outcome == "died")
        return FloorResult(
            depth,
            name,
            reached=sum(run.depth >= depth for run in runs),
            died=causes.total(),
            stuck=sum(run.outcome == "stuck" for run in ended_here),
            killer=causes.most_common(1)[0][0] if causes else None,
        )

    def findings(self) -> list[Finding]:
        """Each once, with its seeds unless it was found on them all."""
        seeds_of: dict[Finding, list[str]] = {}
        for result in self.seeds:
            for finding in dict.fromkeys(result.findings):
                seeds_of.setdefault(finding, []).append(result.seed)
        return [
            finding if len(seeds) == len(self.seeds) else _naming_seeds(finding, seeds)
            for finding, seeds in seeds_of.items()
        ]

    def verdicts(self) -> list[str]:
        """What the bot's runs say of the balance, in sentences."""
        said = [
            f"Floor {floor.depth} is too hard: {floor.died} of the {floor.reached} who reached it"
            f" died there, most to {cause_phrase(floor.killer or 'mischance')}."
            for floor in self.floors()
            if floor.is_too_hard
        ]
        classes = self.adventure.sources.content.classes
        losers = [classes[c].name for c in self.adventure.playable if not self.wins(c)]
        if losers and self.wins():
            said.append(f"The bot never won as the {listed(losers)}.")
        elif self.runs and self.wins() == len(self.runs):
            said.append("The bot won every run. A practised player may find it gentle.")
        return said


def _naming_seeds(finding: Finding, seeds: Sequence[str]) -> Finding:
    which = (
        f"seed {seeds[0]}" if len(seeds) == 1 else f"{counted(len(seeds), 'seed')}, from {seeds[0]}"
    )
    message = f"{finding.problem.message} (on {which})"
    return finding._replace(problem=finding.problem._replace(message=message))


def try_seed(adventure: Adventure, seed: str) -> SeedResult:
    floors, findings, accepted = [], list[Finding](), adventure.accept(seed)
    for depth, spec in enumerate(adventure.specs, 1):
        try:
            floors.append(adventure.floor(spec, accepted))
            findings += unknown_room_findings(adventure, spec, floors[-1])
        except UndercroftError as fault:
            cause = str(fault).replace(f"seed {seed}", "a seed")
            findings.append(Finding(MANIFEST, key_error(f"floors[{depth}]", cause)))
    if len(floors) < len(adventure.specs):
        return SeedResult(seed, findings, [])
    findings += reachability_findings(adventure, floors)
    if any(finding.is_error for finding in findings):
        return SeedResult(seed, findings, [])
    fixed = adventure.with_floors(floors)
    games = [Crawl(setup_for(fixed, seed, calling)) for calling in adventure.playable]
    runs = [bot_run(game) for game in games]
    for run in (run for run in runs if run.outcome == "stuck"):
        message = "the bot found no way on, so a player may not either"
        findings.append(Finding(MANIFEST, key_warning(f"floors[{run.depth}]", message)))
    return SeedResult(seed, findings, runs, tuple(map(games[0].name_of, floors)))


def check_adventure(
    adventure: Adventure, seeds: Iterable[str], pool: ProcessPool | None
) -> Iterator[CheckReport]:
    """The report so far, after each seed. With no `pool`, the work is done in this process."""
    work, done = partial(try_seed, adventure), list[SeedResult]()
    for result in pool.results(work, seeds) if pool else map(work, seeds):
        done.append(result)
        yield CheckReport(adventure, done.copy())
