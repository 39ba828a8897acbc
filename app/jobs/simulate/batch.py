"""Plays runs on local processes, and yields them in the order they were asked for."""

import hashlib
import re
import signal
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from multiprocessing import get_context
from multiprocessing.pool import AsyncResult
from typing import Any, NamedTuple

from app.game.core.events import Event
from app.jobs.simulate.base import Order, Report, Result, simulator
from app.storage.slot import record

_AHEAD = 4
"""Runs queued for each process. It bounds memory, however many seeds there are."""

_order: Order
"""A worker's copy, sent once rather than with every run."""


class Played(NamedTuple):
    result: Result
    reports: list[Report]


def play_one(order: Order, seed: str, calling: str) -> Played:
    game = simulator(order.game)
    run, reports = game.begin(order, seed, calling), list[Report]()

    def reported(command: Any) -> Sequence[Event]:
        events = run.do(command)
        reports.extend(game.reports(run, events))
        return events

    outcome = game.play(order, run, reported if order.events else run.do)
    if order.record:
        record(run, order.record / record_name(order.game, seed, calling))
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
    )
    return Played(result, reports)


def record_name(game: str, seed: str, calling: str) -> str:
    """A seed is any text, so one that had to be changed to make a name also gets its hash."""
    safe = re.sub(r"[^a-z0-9-]", "_", seed)[:40]
    if safe != seed:
        safe += f"_{hashlib.sha256(seed.encode()).hexdigest()[:8]}"
    return f"{'-'.join(filter(None, (game, safe, calling)))}.json"


def play_all(
    order: Order, runs: Iterable[tuple[str, str]], jobs: int
) -> Generator[Played, None, None]:
    """`runs` are pairs of a seed and a class. Closing the generator ends its processes."""
    if jobs == 1:
        yield from (play_one(order, *run) for run in runs)
        return
    with get_context("spawn").Pool(jobs, _start_worker, (order,)) as pool:
        pending: deque[AsyncResult[Played]] = deque()
        for run in runs:
            pending.append(pool.apply_async(_work, run))
            if len(pending) > _AHEAD * jobs:
                yield pending.popleft().get()
        while pending:
            yield pending.popleft().get()


def _start_worker(order: Order) -> None:
    global _order
    _order = order
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to act on.


def _work(seed: str, calling: str) -> Played:
    return play_one(_order, seed, calling)
