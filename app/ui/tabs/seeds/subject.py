"""A floor under inspection, and all that can be asked of it."""

from functools import cached_property
from typing import Any, NamedTuple

from app.ui.lenses import lens_for
from app.ui.lenses.paint import Cells
from app.ui.look import Look
from generation.check import Verdict
from generation.generator import Generator
from generation.geometry import Pos
from generation.seed import Seed
from generation.trace import Step, Trace


class Place(NamedTuple):
    """All that the user has chosen which decides a floor."""

    game: str
    seed: Seed
    depth: int
    forced: str | None = None
    parameters: tuple[tuple[str, int], ...] = ()
    """Those that differ from the content's."""

    @property
    def marks(self) -> list[str]:
        """What sets it apart from the floor that its seed alone gives."""
        return ["tuned"] * bool(self.parameters) + ["forced vault"] * bool(self.forced)


class Subject:
    """Only the floor is made at once, so flipping past a seed costs no trace and no checks."""

    def __init__(self, place: Place, generator: Generator[Any], look: Look) -> None:
        self.place, self.generator = place, generator
        self.lens = lens_for(generator, look)
        self.floor = generator.generate(place.seed, place.depth)

    @property
    def title(self) -> str:
        place = self.place
        return " · ".join([self.lens.title(self.floor), f"floor {place.depth}", *place.marks])

    @cached_property
    def steps(self) -> list[Step[Any]]:
        trace: Trace[Any] = Trace()
        self.generator.generate(self.place.seed, self.place.depth, trace)
        return trace.steps

    @cached_property
    def verdict(self) -> Verdict:
        return self.generator.check(self.floor)

    @cached_property
    def metrics(self) -> dict[str, float]:
        return self.generator.metrics(self.floor)

    def cells(self) -> Cells:
        return self.lens.draw(self.floor, self.floor)

    def touched(self, index: int) -> list[Pos]:
        step = self.steps[index]
        return list(self.lens.locate(self.floor, step.tiles, step.rooms))

    def explain(self, at: Pos) -> list[int]:
        """The steps that made this position what it is, the latest first."""
        return self._causes.get(at, [])

    @cached_property
    def _causes(self) -> dict[Pos, list[int]]:
        causes: dict[Pos, list[int]] = {}
        for index in reversed(range(len(self.steps))):
            for at in () if self.steps[index].undone else set(self.touched(index)):
                causes.setdefault(at, []).append(index)
        return causes
