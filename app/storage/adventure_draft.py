"""An adventure's folder while it is made. Each change is written at once, and can be undone."""

from dataclasses import replace
from pathlib import Path
from threading import Lock

from app.storage.adventure_files import require_unused, save_manifest
from app.storage.atomic import write_atomic
from app.storage.recipe_file import save_recipe
from app.storage.tables import shipped_content
from generation.adventure.goal import goal_places
from generation.adventure.loader import (
    AdventureError,
    Loaded,
    manifest_of,
    open_files,
    read_files_of,
)
from generation.adventure.manifest import MOST_FLOORS, FloorEntry, Manifest
from generation.adventure.model import Adventure
from generation.adventure.story import Goal, Story
from generation.authored.model import Vault
from generation.authored.writer import id_for, write_vault
from generation.content.recipe import Recipe
from generation.content.writer import table_of
from generation.errors import UndercroftError
from generation.model.floor import Floor
from generation.pipeline.seed import Seed
from generation.words import numbered

SAMPLE_SEED = "1"


def unused_path(folder: Path, name: str, suffix: str = "") -> Path:
    """A path in `folder` that is named after `name`, and that nothing has in any letter case."""
    taken = {child.stem.casefold() for child in folder.glob("*")}
    stems = numbered(id_for(name))
    return folder / (next(stem for stem in stems if stem not in taken) + suffix)


class AdventureDraft:
    """Whatever reads or writes may raise an `UndercroftError`, and then nothing has changed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = self._read_manifest()
        self._earlier: list[Manifest] = []
        self._loaded: tuple[object, Loaded] | None = None
        self._lock = Lock()

    @classmethod
    def begin(cls, folder: Path, name: str) -> "AdventureDraft":
        require_unused(folder)
        save_manifest(folder, None, Manifest(name=name))
        return cls(folder)

    def _read_manifest(self) -> Manifest:
        return manifest_of(open_files(self.folder, only_manifest=True), self.folder)[0]

    def reload(self) -> None:
        self.manifest = self._read_manifest()

    def loaded(self) -> Loaded:
        """Every file, as it is now. It is slow only after a change. Any thread may ask."""
        with self._lock:
            files = open_files(self.folder)
            if self._loaded is None or self._loaded[0] != files:
                self._loaded = files, read_files_of(files, self.folder, shipped_content())
            return self._loaded[1]

    def playable(self) -> Adventure:
        loaded = self.loaded()
        if loaded.adventure is None:
            raise AdventureError(str(next(each for each in loaded.findings if each.is_error)))
        return loaded.adventure

    def sample_floor(self, index: int) -> Floor:
        """One floor on one seed, even while the others have faults."""
        loaded = self.loaded()
        if index >= len(loaded.specs) or (spec := loaded.specs[index]) is None:
            raise AdventureError(f"Floor {index + 1} has a fault. Mend that first.")
        alone = Adventure(Story(goal=loaded.manifest.goal), (spec,), loaded.sources)
        return alone.floor(spec, Seed(SAMPLE_SEED))

    def file_of(self, index: int) -> Path | None:
        """None for a shipped recipe."""
        entry = self.manifest.floors[index]
        if not (entry.map or Path(entry.recipe).suffix):
            return None
        return self.folder / open_files(self.folder).find(entry.map or entry.recipe)

    # Changes

    def change(self, **keys: object) -> None:
        """`keys` are fields of `Manifest`."""
        self.reload()
        old = self.manifest
        save_manifest(self.folder, old, replace(old, **keys))  # type: ignore[arg-type]
        self.reload()
        if self.manifest != old:
            self._earlier.append(old)

    def undo(self) -> bool:
        if not self._earlier:
            return False
        self.reload()
        save_manifest(self.folder, self.manifest, self._earlier[-1])
        self._earlier.pop()
        self.reload()
        return True

    def change_floor(self, index: int, **keys: object) -> None:
        floors = list(self.manifest.floors)
        floors[index] = replace(floors[index], **keys)  # type: ignore[arg-type]
        self.change(floors=tuple(floors))

    def move_floor(self, index: int, to: int) -> None:
        floors = list(self.manifest.floors)
        floors.insert(to, floors.pop(index))
        self.change(floors=tuple(floors))

    def remove_floor(self, index: int) -> None:
        """Its file stays in the folder."""
        self.change(floors=self.manifest.floors[:index] + self.manifest.floors[index + 1 :])

    def add_floor(self, entry: FloorEntry) -> None:
        """It goes last, and takes the goal with it if that was placed on the last floor."""
        floors = self.manifest.floors
        if len(floors) >= MOST_FLOORS:
            raise AdventureError(f"An adventure has {MOST_FLOORS} floors at most.")
        if floors and floors[-1].place_goal:
            floors = (*floors[:-1], replace(floors[-1], place_goal=False))
            entry = replace(entry, place_goal=True)
        self.change(floors=(*floors, entry))

    def store_map(self, vault: Vault) -> str:
        """Write a new file, and return its path as the manifest spells it."""
        path = unused_path(self.folder / "maps", vault.name, ".toml")
        write_atomic(path, write_vault(vault).encode())
        return path.relative_to(self.folder).as_posix()

    def store_recipe(self, recipe: Recipe) -> str:
        path = unused_path(self.folder / "recipes", recipe.name or recipe.layout, ".toml")
        save_recipe(path, {}, table_of(recipe))
        return path.relative_to(self.folder).as_posix()

    def set_goal(self, goal: Goal, on_floor: int | None = None) -> None:
        """Unless the last floor holds it already, or another is named, it is placed there."""
        last = len(self.manifest.floors) - 1
        if goal and on_floor is None and last >= 0 and not self._is_drawn_on(last, goal):
            on_floor = last
        floors = enumerate(self.manifest.floors)
        self.change(
            goal=goal, floors=tuple(replace(f, place_goal=n == on_floor) for n, f in floors)
        )

    def _is_drawn_on(self, index: int, goal: Goal) -> bool:
        """A recipe may hold it on one seed and not on the next."""
        entry = self.manifest.floors[index]
        try:
            found = goal_places(self.sample_floor(index), goal, self.loaded().sources.content)
        except UndercroftError:
            return False
        return bool(entry.map and found and not entry.place_goal)
