"""Plays runs on local processes, and yields them in the order they were asked for."""

from collections.abc import Generator, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from app.game.core.events import Event
from app.game.core.talents import talents_of
from app.game.core.traits import traits_of
from app.jobs.file_names import seed_label
from app.jobs.processes import ProcessPool
from app.jobs.simulate.base import Report, Result, SimulationOptions, simulator
from app.storage.saves.slot import record


class Played(NamedTuple):
    result: Result
    reports: list[Report]


def play_one(options: SimulationOptions, seed: str, calling: str) -> Played:
    game = simulator(options.game)
    run, reports = game.begin(options, seed, calling), list[Report]()

    def reported(command: Any) -> Sequence[Event]:
        events = run.do(command)
        reports.extend(game.reports(run, events))
        return events

    outcome = game.play(options, run, reported if options.events else run.do)
    if options.record:
        record(run, options.record / f"{options.game}-{seed_label(seed)}-{calling}.json")
    summary = run.game.summary()
    result = Result(
        seed=seed,
        calling=summary.calling,
        outcome=outcome,
        depth=summary.depth,
        turns=summary.turns,
        cause=summary.cause,
        level=summary.level,
        score=summary.score,
        talents=[talent.id for talent in talents_of(run.setup.content, run.game.hero)],
        relics=[relic.id for relic in traits_of(run.setup.content, run.game.hero, "relic")],
    )
    return Played(result, reports)


def play_all(
    options: SimulationOptions, runs: Iterable[tuple[str, str]], jobs: int
) -> Generator[Played, None, None]:
    """`runs` are pairs of a seed and a class. Closing the generator ends its processes."""
    work = partial(_play_pair, options)
    if jobs == 1:
        yield from map(work, runs)
        return
    with ProcessPool(jobs) as pool:
        yield from pool.results(work, runs)


def _play_pair(options: SimulationOptions, run: tuple[str, str]) -> Played:
    return play_one(options, *run)
