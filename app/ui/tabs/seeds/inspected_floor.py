"""One floor in the Seeds tab, with its trace, its checks and its metrics."""

import dataclasses
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from app.storage.tables import shipped_content
from app.ui.floor_views.registry import floor_view_for
from app.ui.links import Play
from app.ui.look import Look
from app.ui.map.cell import Cells
from app.ui.map.pixels import Pixels
from app.ui.tabs.seeds.floor_choice import FloorChoice
from generation.adventure.model import lone_dungeon
from generation.checks.base import Verdict
from generation.generator import Generator
from generation.model.geometry import Pos
from generation.pipeline.trace import Step, Trace

_NO_STEPS = "The floor as it was pinned. Its seed gives another now, so its steps are not known."


class InspectedFloor:
    """Only the floor is made at once, so flipping past a seed costs no trace and no checks."""

    def __init__(self, choice: FloorChoice, generator: Generator[Any], look: Look) -> None:
        self.choice, self.generator = choice, generator
        self.view = floor_view_for(generator, look)
        pinned = choice.pinned
        self.floor = pinned.floor if pinned else generator.generate(choice.seed, choice.depth)
        self._steps: list[Step[Any]] = []
        if pinned:
            self._steps = [Step(stage="pinned", attempt=1, text=_NO_STEPS, frame=self.floor)]

    @property
    def name(self) -> str:
        title = self.view.title(self.floor)
        if self.choice.game == "dungeon":
            return f"{title} · {len(self.floor.rows[0])}×{len(self.floor.rows)}"
        return f"{title} · floor {self.choice.depth}"

    @cached_property
    def marks(self) -> list[str]:
        """The choice's marks, and "tuned" if a content file changes the game's own table."""
        game, marks = self.choice.game, self.choice.marks
        tables = self.generator.sources.content, shipped_content()
        own, shipped = (getattr(content, game, None) for content in tables)
        unmarked = own != shipped and not self.choice.parameters and not self.choice.pinned
        return ["tuned", *marks] if unmarked else marks

    @property
    def title(self) -> str:
        return " · ".join([self.name, *self.marks])

    @property
    def steps(self) -> list[Step[Any]]:
        return self._steps or self.record_steps()

    @property
    def steps_would_be_slow(self) -> bool:
        """Whether asking for `steps` now would hold up a key."""
        return not self._steps and self.choice.game == "dungeon"

    def record_steps(self) -> list[Step[Any]]:
        """Make the floor again, with a trace. Any thread may call it."""
        trace: Trace[Any] = Trace()
        self.generator.generate(self.choice.seed, self.choice.depth, trace)
        self._steps = self._steps or trace.steps
        return self._steps

    def prepared(self, with_steps: bool) -> "InspectedFloor":
        """With all worked out that showing it will need. It is for a thread to call."""
        _ = self.verdict, self.metrics, self._cells, self._thumbnail
        if with_steps:
            _ = self._described, self._causes
        return self

    @cached_property
    def verdict(self) -> Verdict:
        return self.generator.check(self.floor)

    @cached_property
    def metrics(self) -> dict[str, float]:
        return self.generator.metrics(self.floor)

    def describe(self, at: Pos) -> list[str]:
        """The rooms of a recipe's floor get their names with its steps, which a thread records."""
        return self.view.describe(self.floor if self.steps_would_be_slow else self._described, at)

    @cached_property
    def _described(self) -> Any:
        """With its rooms named as they are in print."""
        from generation.describe.floor import describe_floor

        return describe_floor(self.floor, self.generator.sources)

    def cells(self) -> Cells:
        """The finished floor, in new lists that may be drawn over."""
        return [list(row) for row in self._cells]

    @cached_property
    def _cells(self) -> Cells:
        return self.view.draw(self.floor, self.floor)

    def thumbnail(self) -> Pixels:
        return self._thumbnail

    @cached_property
    def _thumbnail(self) -> Pixels:
        return self.view.thumbnail(self.floor)

    def play_link(self, at: Pos) -> Play | None:
        """Where "play from here" leads. A recipe's or a pinned floor is played as it stands."""
        link = self.view.play(self.floor, at)
        if not link or not (self.choice.pinned or self.choice.game == "dungeon"):
            return link
        adventure = lone_dungeon(link.sources or self.view.generator.sources, self.floor)
        return dataclasses.replace(link, adventure=adventure) if self.view.starts_anywhere else None

    def same_floor(self, other: "InspectedFloor") -> bool:
        """Apart from the stamps of the generator's version and of the vault library."""
        if type(self.floor) is not type(other.floor):
            return False
        stamps = {name: getattr(self.floor, name) for name in ("generator", "library")}
        return bool(replace(other.floor, **stamps) == self.floor)

    def touched(self, index: int) -> list[Pos]:
        """The positions that a step changed."""
        earlier = (self.steps[n] for n in reversed(range(index)))
        kept = (step for step in earlier if not step.undone)
        before = next(kept, self.steps[0]).frame
        return list(self.view.touched(self.floor, self.steps[index], before))

    def explain(self, at: Pos) -> list[int]:
        """The steps that made this position what it is, the latest first."""
        return [] if self.steps_would_be_slow else self._causes.get(at, [])

    @cached_property
    def _causes(self) -> dict[Pos, list[int]]:
        causes: dict[Pos, list[int]] = {}
        for index in reversed(range(len(self.steps))):
            for at in () if self.steps[index].undone else set(self.touched(index)):
                causes.setdefault(at, []).append(index)
        return causes
