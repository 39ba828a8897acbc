"""What the Seeds tab needs, beside a `Generator`, to show a game's floors."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from app.ui.links import Play
from app.ui.look import Look
from app.ui.map.cell import Cells, paper_of
from app.ui.map.pixels import Pixels, pixels_of
from app.ui.text import Text
from generation.generator import Generator
from generation.model.geometry import Pos
from generation.pipeline.trace import Step

F = TypeVar("F")


class Overlay(NamedTuple):
    name: str
    draw: Callable[[Cells], str]
    """Draws over the finished floor's cells, and returns a sentence that says how to read it."""


class FloorView(ABC, Generic[F]):
    """Draws and describes floors. A position is a cell of the grid that `draw` returns."""

    starts_anywhere = False
    """Whether `play` can begin on any tile of any one floor, rather than only where a run does."""

    def __init__(self, generator: Generator[F], look: Look) -> None:
        self.generator, self.look = generator, look
        self.content = generator.sources.content
        self.paper = paper_of(look)

    @abstractmethod
    def title(self, floor: F) -> str:
        """Such as `Mines`. The tab adds the depth."""

    @abstractmethod
    def draw(self, frame: F, floor: F) -> Cells:
        """New lists of cells for `frame`, which is `floor` as it stood at one step, or finished."""

    @abstractmethod
    def describe(self, floor: F, at: Pos) -> list[str]:
        """What is at a position, a line for each thing, the most important first."""

    def locate(self, floor: F, tiles: Iterable[Pos], rooms: Iterable[int]) -> Sequence[Pos]:
        """The positions that a step or a fault is about, in the order to light them up."""
        return tuple(tiles)

    def touched(self, floor: F, step: Step[F], before: F) -> Sequence[Pos]:
        """The positions that a step changed. `before` is the frame that it began on."""
        return self.locate(floor, step.tiles, step.rooms)

    @abstractmethod
    def key(self) -> Text:
        """What the signs on the map stand for."""

    def overlays(self, floor: F) -> Sequence[Overlay]:
        return ()

    def start(self, floor: F) -> Pos:
        """Where the cursor begins."""
        return 0, 0

    def thumbnail(self, floor: F) -> Pixels:
        return pixels_of(self.draw(floor, floor), self.look)

    def is_large(self, floor: F) -> bool:
        """Whether its cells would blur when shrunk to fit a panel, so that its thumbnail, which
        then has a pixel for each position, should be shown in their place."""
        return False

    def differences(self, one: F, other: F) -> set[Pos]:
        rows = zip(self.draw(one, one), self.draw(other, other), strict=False)
        return {
            (x, y)
            for y, row in enumerate(rows)
            for x, (left, right) in enumerate(zip(*row, strict=False))
            if left != right
        }

    def vault_at(self, floor: F, at: Pos) -> str | None:
        return None

    def play(self, floor: F, at: Pos) -> Play | None:
        """Where "play from here" leads, if anywhere."""
        return None
