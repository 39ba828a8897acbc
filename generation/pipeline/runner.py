"""A generator is a list of named stages over a draft. This runs them, for any kind of floor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, starmap, zip_longest
from typing import Any, Generic, TypeVar

from generation.errors import GenerationError
from generation.model.geometry import Box, Pos
from generation.pipeline.rng import DeterministicRNG, Domain, ReusableRNG, stable_hash
from generation.pipeline.seed import Seed
from generation.pipeline.trace import Step, Trace

F = TypeVar("F")


class Retry(Exception):
    """Raised by a stage that cannot finish with what it was given. The message is the cause."""

    def __init__(self, cause: str, tiles: Iterable[Pos] = ()) -> None:
        super().__init__(cause)
        self.tiles = tiles


class Draft(ABC, Generic[F]):
    """A floor in the making."""

    trace: Trace[F] | None = None
    stage = ""
    attempt = 1

    @abstractmethod
    def freeze(self) -> F:
        """The floor so far, sharing nothing that later stages change. Must work at any point."""

    def note(
        self,
        text: str,
        tiles: Iterable[Pos] = (),
        rooms: Iterable[int] = (),
        boxes: Iterable[Box] = (),
        failed: bool = False,
    ) -> None:
        """Say what was just decided. The iterables are read only when there is a trace."""
        if self.trace is not None:
            step = Step(
                stage=self.stage,
                attempt=self.attempt,
                text=text,
                frame=self.freeze(),
                tiles=tuple(tiles),
                rooms=tuple(rooms),
                boxes=tuple(boxes),
                failed=failed,
            )
            self.trace.steps.append(step)


D = TypeVar("D", bound=Draft[Any])


@dataclass(frozen=True)
class Stage(Generic[D]):
    name: str
    run: Callable[[D, DeterministicRNG], None]
    retry_from: str | None = None
    """The stage to go back to when this one raises `Retry`. Left out, it tries itself again."""
    key: int = field(init=False)
    """What sets its stream apart from those of the other stages."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", stable_hash(self.name))


@dataclass(frozen=True)
class Pipeline(Generic[D]):
    domain: Domain
    stages: Sequence[Stage[D]]
    most_attempts: int = 1000

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(stage.name for stage in self.stages)

    def run(
        self,
        new_draft: Callable[[], D],
        seed: Seed,
        depth: int,
        trace: Trace[Any] | None = None,
        key: tuple[str | int, ...] = (),
    ) -> D:
        """Return the finished draft. `key` is whatever else the streams depend on."""
        return abreast([Run(self, new_draft, seed, depth, trace, key)])[0]


def abreast(runs: "Sequence[Run[D]]") -> list[D]:
    """Take all through one stage before the next, which is quicker: its code stays in the cache."""
    rng = ReusableRNG()
    for _ in zip_longest(*[run.stages(rng) for run in runs]):
        pass
    return [run.draft for run in runs]


@dataclass(slots=True)
class Run(Generic[D]):
    """Going back replays the earlier stages from the streams they last had, so none is copied."""

    pipeline: Pipeline[D]
    new_draft: Callable[[], D]
    seed: Seed
    depth: int
    trace: Trace[Any] | None = None
    key: tuple[str | int, ...] = ()
    draft: D = field(init=False)
    _rng: ReusableRNG = field(init=False)
    _streams: list[int] = field(init=False, default_factory=list)
    _first_step: dict[int, int] = field(init=False, default_factory=dict)

    def stages(self, rng: ReusableRNG) -> Iterator[None]:
        """Make the floor, and then each of its rerolls. After each stage, others may use `rng`."""
        self._rng = rng
        return chain.from_iterable(starmap(self._finish_from, self._passes()))

    def _passes(self) -> Iterator[tuple[int, tuple[str | int, ...]]]:
        yield 0, ()
        if self.seed.rerolls:
            rerolls = self.seed.rerolls_on(self.depth)
            salt: tuple[str | int, ...] = ()
            for index, name in enumerate(self.pipeline.names):
                if name in rerolls:
                    salt += (name, rerolls[name])
                    yield index, salt

    def _finish_from(self, first: int, salt: tuple[str | int, ...]) -> Iterator[None]:
        """Run the stages from `first` on. No retry goes back further than that."""
        pipeline, stages, rng, start = self.pipeline, self.pipeline.stages, self._rng, first
        if self.trace is not None and salt:
            del self.trace.steps[self._first_step[first] :]
        paused_after = -1
        for attempt in range(pipeline.most_attempts):
            draft = self.draft = self._replay(start)
            stream = stable_hash(
                self.seed.base, pipeline.domain, self.depth, *self.key, *salt, attempt
            )
            self._streams[start:] = [stream] * (len(stages) - start)
            try:
                for index, stage in enumerate(stages[start:], start):
                    if self.trace is not None:
                        self._first_step[index] = len(self.trace.steps)
                    draft.stage = stage.name
                    rng.restart(stream ^ stage.key)
                    stage.run(draft, rng)
                    if index > paused_after:  # A retry catches up with the runs abreast of it.
                        paused_after = index
                        yield
            except Retry as failure:
                cause = str(failure)
                start = max(first, pipeline.names.index(stage.retry_from or stage.name))
                self._give_up(draft, failure, start)
            else:
                return
        raise GenerationError(
            f'seed {self.seed}, floor {self.depth}: the "{stage.name}" stage still failed after'
            f" {pipeline.most_attempts} attempts: {cause}"
        )

    def _replay(self, until: int) -> D:
        draft = self.new_draft()
        draft.trace = None  # quicker to look up on the draft than on its class
        for index, stage in enumerate(self.pipeline.stages[:until]):
            draft.stage = stage.name
            self._rng.restart(self._streams[index] ^ stage.key)
            stage.run(draft, self._rng)
        if self.trace is not None:
            draft.trace, draft.attempt = self.trace, self.trace.attempts
        return draft

    def _give_up(self, draft: D, failure: Retry, start: int) -> None:
        if self.trace is None:
            return
        text = f"Went back to the {self.pipeline.names[start]} stage: {failure}."
        draft.note(text, failure.tiles, failed=True)
        steps, since = self.trace.steps, self._first_step[start]
        steps[since:] = [replace(step, undone=True) for step in steps[since:]]
