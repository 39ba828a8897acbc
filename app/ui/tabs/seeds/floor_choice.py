"""Everything that the user has chosen which decides a floor."""

from typing import Any, NamedTuple

from app.storage.pinned_floor import PinnedFloor
from generation.content.recipe import Recipe
from generation.pipeline.seed import Seed


class FloorChoice(NamedTuple):
    game: str
    seed: Seed
    depth: int
    forced: str | None = None
    """The id of a vault that must appear."""
    parameters: tuple[tuple[str, int], ...] = ()
    """Those that differ from the content's."""
    level: int = 1
    generation: int = 0
    """The hero's level and the respawn counter, which only the Realm's dungeons depend on."""
    recipe: Recipe | None = None
    """An edited or pinned recipe, in place of the one that the app was started with."""
    pinned: PinnedFloor | None = None
    """A stored floor, to show in place of the one that the other fields give now."""

    def changed(self, **fields: Any) -> "FloorChoice":
        """With other fields. If any differs, it is no longer the pinned floor."""
        return self if self._replace(**fields) == self else self.unpinned._replace(**fields)

    @property
    def unpinned(self) -> "FloorChoice":
        """A stored floor's recipe goes with it, since it may name content that no longer exists."""
        return self._replace(pinned=None, recipe=None) if self.pinned else self

    @property
    def marks(self) -> list[str]:
        """What sets it apart from the floor that its seed alone gives."""
        marks = {
            "tuned": self.parameters,
            "forced vault": self.forced,
            f"level {self.level}": self.level != 1,
            f"generation {self.generation}": self.generation,
            "as pinned": self.pinned,
        }
        return [mark for mark, applies in marks.items() if applies]

    @property
    def untuned(self) -> "FloorChoice":
        return self.changed(parameters=(), level=1, generation=0)

    def with_setting(self, name: str, value: int, standard: int) -> "FloorChoice":
        """With a parameter, the level or the generation changed."""
        if name == "level":
            return self.changed(level=value)
        if name == "generation":
            return self.changed(generation=value)
        others = {each for each in self.parameters if each[0] != name}
        changed = {(name, value)} if value != standard else set()
        return self.changed(parameters=tuple(sorted(others | changed)))
