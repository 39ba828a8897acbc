"""The recipe that is being edited: its keys, its file, and undo."""

from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from app.storage.file_stamps import FileStamp, file_stamp
from app.storage.recipe_file import KeyPath, Table, changes, save_recipe, value_at, with_value
from app.ui.editor.history import History
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.content.recipe_file import load_recipe
from generation.content.writer import table_of
from generation.errors import UndercroftError, UsageError

FIRST_PLAN = {"links": [["gate", "hall"]]}


class _Version(NamedTuple):
    table: Table
    path: Path | None


class RecipeDraft:
    """Its table can always be read as a recipe, though perhaps not as one that can be met."""

    def __init__(self, recipe: Recipe, content: Content) -> None:
        self.content = content
        self.file_problem = ""
        self._on_disk: dict[Path, Table] = {}
        self._stamps: dict[Path, FileStamp | None] = {}
        self._history = History(self._version_of(recipe))
        self._unchanged = [self.table]
        """The tables that were opened or saved, which can be had again."""

    @property
    def table(self) -> Table:
        return self._history.now.table

    @property
    def path(self) -> Path | None:
        return self._history.now.path

    @property
    def has_plan(self) -> bool:
        return bool(self.table["layout"] == "plan")

    @property
    def unsaved(self) -> bool:
        return self.table not in self._unchanged

    @property
    def recipe(self) -> Recipe:
        return self._parsed(self._for_its_layout())

    def _for_its_layout(self) -> Table:
        """Less what would only be in the way while another layout is tried."""
        if self.has_plan:
            return with_value({"plan": FIRST_PLAN} | self.table, ("rooms",), None)
        return self.table

    def _parsed(self, table: Table) -> Recipe:
        try:
            return load_recipe(table, self.content)
        except UndercroftError as error:
            raise UsageError(str(error).removeprefix("the recipe: ")) from None

    # Editing

    def changed(self, path: KeyPath, value: Any) -> Table:
        """The table with one key set, or left out if None. Raises if the value is not allowed."""
        table = self._for_its_layout() if path[0] == "plan" else self.table
        tidied = value_at(table_of(self._parsed(with_value(table, path, value))), path)
        return with_value(table, path, value if tidied is None else tidied)

    def set(self, path: KeyPath, value: Any) -> None:
        self._history.push(_Version(self.changed(path, value), self.path))

    def undo(self, by: int) -> bool:
        return self._history.step(by)

    def open(self, recipe: Recipe) -> None:
        """It is a step like any other, so undo brings back what was there."""
        self._history.push(self._version_of(recipe))
        self._unchanged.append(self.table)
        self.file_problem = ""

    # The file

    def _version_of(self, recipe: Recipe) -> _Version:
        path = Path(recipe.source).absolute()
        is_own_file = path.suffix.lower() == ".toml" and path.stem == recipe.id
        if is_own_file and recipe is not self.content.recipes.get(recipe.id):
            self._stamps[path] = None
            self._on_disk[path] = table_of(recipe)
            try:
                self._read(path)
            except UndercroftError as error:
                self.file_problem = str(error)
            return _Version(table_of(recipe), path)
        return _Version(table_of(recipe), None)

    def _read(self, path: Path) -> Table:
        self._stamps[path] = file_stamp(path)
        self._on_disk[path] = table_of(load_recipe(path, self.content))
        return self._on_disk[path]

    def follow_file(self) -> bool:
        """Take in what another program has saved, keeping edits made here. False if nothing."""
        path = self.path
        if not path or file_stamp(path) in (self._stamps[path], None):
            return False
        own_edits = list(changes(self._on_disk[path], self.table))
        try:
            table = self._read(path)
            self._unchanged.append(table)
            for key, value in own_edits:
                table = with_value(table, key, value)
            self._parsed(table)
        except UndercroftError as error:
            self.file_problem = str(error).replace(str(path), path.name)
        else:
            self.file_problem = ""
            self._history.push(_Version(table, path))
        return True

    def save(self, path: Path) -> None:
        """A file that exists is edited in place. One that cannot be read is left alone."""
        if path == self.path:
            self.follow_file()
        save_recipe(path, self._read(path) if path.exists() else {}, self._for_its_layout())
        self._history.push(_Version(self._read(path), path))
        self._unchanged.append(self.table)
        self.file_problem = ""

    def write(self) -> None:
        """Save to its own file, without a step to undo."""
        assert self.path
        save_recipe(self.path, self._read(self.path), self._for_its_layout())

    def save_copy_in(self, folder: Path) -> None:
        """Under a new name, for when the app is ended with nobody there to ask."""
        path = next(path for n in count(1) if not (path := folder / f"unsaved-{n}.toml").exists())
        save_recipe(path, {}, self._for_its_layout())
        self.discard()

    def discard(self) -> None:
        """The changes need not be kept."""
        self._unchanged.append(self.table)
