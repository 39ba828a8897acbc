"""A floor under inspection, and all that can be asked of it."""

from functools import cached_property
from typing import Any, NamedTuple

from app.ui.floor_views.registry import floor_view_for
from app.ui.look import Look
from app.ui.map.cell import Cells
from generation.checks.base import Verdict
from generation.generator import Generator
from generation.model.geometry import Pos
from generation.pipeline.seed import Seed
from generation.pipeline.trace import Step, Trace


class Place(NamedTuple):
    """All that the user has chosen which decides a floor."""

    game: str
    seed: Seed
    depth: int
    forced: str | None = None
    parameters: tuple[tuple[str, int], ...] = ()
    """Those that differ from the content's."""
    level: int = 1
    generation: int = 0
    """The hero's level and the respawn counter, which only the Realm's dungeons depend on."""

    @property
    def marks(self) -> list[str]:
        """What sets it apart from the floor that its seed alone gives."""
        marks = {
            "tuned": self.parameters,
            "forced vault": self.forced,
            f"level {self.level}": self.level != 1,
            f"generation {self.generation}": self.generation,
        }
        return [mark for mark, applies in marks.items() if applies]

    @property
    def untuned(self) -> "Place":
        return self._replace(parameters=(), level=1, generation=0)

    def with_setting(self, name: str, value: int, standard: int) -> "Place":
        """With a parameter, the level or the generation changed."""
        if name == "level":
            return self._replace(level=value)
        if name == "generation":
            return self._replace(generation=value)
        others = {each for each in self.parameters if each[0] != name}
        changed = {(name, value)} if value != standard else set()
        return self._replace(parameters=tuple(sorted(others | changed)))


class Subject:
    """Only the floor is made at once, so flipping past a seed costs no trace and no checks."""

    def __init__(self, place: Place, generator: Generator[Any], look: Look) -> None:
        self.place, self.generator = place, generator
        self.lens = floor_view_for(generator, look)
        self.floor = generator.generate(place.seed, place.depth)

    @property
    def name(self) -> str:
        return f"{self.lens.title(self.floor)} · floor {self.place.depth}"

    @property
    def title(self) -> str:
        return " · ".join([self.name, *self.place.marks])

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
        kept = (step for step in reversed(self.steps[:index]) if not step.undone)
        before = next(kept, self.steps[0]).frame
        return list(self.lens.touched(self.floor, self.steps[index], before))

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
