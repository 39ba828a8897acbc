"""A generator is a list of named stages over a draft. This runs them, for any kind of floor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from generation.errors import GenerationError
from generation.frozen import Frozen
from generation.model.geometry import Box, Pos
from generation.pipeline.rng import DeterministicRNG, Domain, stable_hash
from generation.pipeline.seed import Seed
from generation.pipeline.trace import Step, Trace

F = TypeVar("F")


class Retry(Exception):
    """Raised by a stage that cannot finish with what it was given. The message is the cause."""

    def __init__(
        self, cause: str, tiles: Iterable[Pos] = (), key: str = "", cure: str = ""
    ) -> None:
        """`key` and `cure` say what to change in the recipe, should every attempt end like this."""
        super().__init__(cause)
        self.tiles, self.key, self.cure = tiles, key, cure


class OutOfAttempts(GenerationError):
    """Its `__cause__` is the `Retry` that ended the most attempts."""


class Draft(ABC, Generic[F]):
    """A floor that is still being generated."""

    trace: Trace[F] | None = None
    stage = ""
    attempt = 1
    failures = 0
    """How many attempts failed before this stage ran. A stage may aim lower as it rises."""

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
        """Say what was just decided. The iterables are read only when there is a trace.

        Where the text is built many times a floor, put the call under `if draft.trace:`.
        """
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


class Stage(Frozen, Generic[D], kw_only=False):
    """One named step of a generator."""

    name: str
    run: Callable[[D, DeterministicRNG], None]
    retry_from: str | None = None
    """The stage to go back to when this one raises `Retry`. Left out, it tries itself again."""
    key: int = field(init=False)
    """Mixed into its random stream, so that each stage has its own."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", stable_hash(self.name))


class Pipeline(Frozen, Generic[D], kw_only=False):
    """Stages in order, with bounded retries."""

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
        run = _Run(self, new_draft, seed, depth, trace, key)
        draft = run.finish_from(0, ())
        rerolls = seed.rerolls_on(depth)
        salt: tuple[str | int, ...] = ()
        for index, stage in enumerate(self.stages):
            if stage.name in rerolls:
                salt += (stage.name, rerolls[stage.name])
                draft = run.finish_from(index, salt)
        return draft


@dataclass
class _Run(Generic[D]):
    """The making of one floor. To go back, it replays the earlier stages on a new draft."""

    pipeline: Pipeline[D]
    new_draft: Callable[[], D]
    seed: Seed
    depth: int
    trace: Trace[Any] | None
    key: tuple[str | int, ...]
    _last_runs: dict[int, tuple[int, int]] = field(default_factory=dict)
    """By stage, the key of the random stream that it last ran on, and the failures before that."""
    _first_step: dict[int, int] = field(default_factory=dict)
    """By stage, where its steps begin in the trace."""

    def finish_from(self, first: int, salt: tuple[str | int, ...]) -> D:
        """Run the stages from `first` on. No retry goes back further than that."""
        pipeline, start = self.pipeline, first
        if self.trace is not None and salt:
            del self.trace.steps[self._first_step[first] :]
        failures: dict[tuple[str, str], list[Retry]] = {}
        for attempt in range(pipeline.most_attempts):
            draft = self._replay(start)
            stream = stable_hash(
                self.seed.base, pipeline.domain, self.depth, *self.key, *salt, attempt
            )
            try:
                for index, stage in enumerate(pipeline.stages[start:], start):
                    if self.trace is not None:
                        self._first_step[index] = len(self.trace.steps)
                    self._last_runs[index] = stream ^ stage.key, attempt
                    self._run_stage(draft, index)
            except Retry as failure:
                failures.setdefault((stage.name, failure.key), []).append(
                    failure.with_traceback(None)
                )
                start = max(first, pipeline.names.index(stage.retry_from or stage.name))
                self._record_failure(draft, failure, start)
            else:
                return draft
        (name, _), (*_, commonest) = max(failures.items(), key=lambda each: len(each[1]))
        raise OutOfAttempts(
            f'seed {self.seed}, floor {self.depth}: the "{name}" stage still failed after'
            f" {pipeline.most_attempts} attempts: {commonest}"
        ) from commonest

    def _run_stage(self, draft: D, index: int) -> None:
        stage = self.pipeline.stages[index]
        draft.stage, (stream, draft.failures) = stage.name, self._last_runs[index]
        stage.run(draft, DeterministicRNG.from_hash(stream))

    def _replay(self, until: int) -> D:
        draft = self.new_draft()
        for index in range(until):
            self._run_stage(draft, index)
        if self.trace is not None:
            draft.trace, draft.attempt = self.trace, self.trace.attempts
        return draft

    def _record_failure(self, draft: D, failure: Retry, start: int) -> None:
        if self.trace is None:
            return
        text = f"Went back to the {self.pipeline.names[start]} stage: {failure}."
        draft.note(text, failure.tiles, failed=True)
        steps, since = self.trace.steps, self._first_step[start]
        steps[since:] = [replace(step, undone=True) for step in steps[since:]]
