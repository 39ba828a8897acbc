"""Import: choose a file, then all of its maps or one to open."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from operator import call
from pathlib import Path
from typing import Any, ClassVar

from textual.widget import Widget

from app.jobs.imports import save_import
from app.ui.dialogs import Action, Choice
from app.ui.dialogs.picker import Picker
from app.ui.documents.file_chooser import FileChooser
from app.ui.documents.file_controller import FileController
from app.ui.text import Text, line, plain, spread
from app.ui.widgets.base import studio_of
from generation.authored.importers import Converted
from generation.authored.model import Vault
from generation.errors import UndercroftError
from generation.words import counted

_ROW_WIDTH = 68


class Importer(ABC):
    """Reads a file of maps on a thread, and opens one or saves all that fit."""

    FORMATS: ClassVar[str]

    def __init__(
        self,
        owner: Widget,
        files: FileController[Any],
        added: Callable[[Path | None], None],
    ) -> None:
        self._owner, self.studio, self._files, self._added = owner, studio_of(owner), files, added

    @abstractmethod
    def convert(self, path: Path) -> list[Converted]:
        """It is called on another thread."""

    @abstractmethod
    def next_steps(self, vault: Vault, lost: str) -> str:
        """What to say once it is open. `lost` says what did not carry over."""

    def failed(self, path: Path, error: UndercroftError) -> None:
        self.studio.warn(str(error))

    def ask(self) -> None:
        self.studio.open(FileChooser(self.FORMATS), self.read)

    def read(self, path: Path) -> None:
        def work() -> None:
            try:
                maps = self.convert(path)
            except UndercroftError as error:
                self._owner.call_later(self.failed, path, error)
            else:
                self._owner.call_later(self._offer, path, maps)

        self._owner.run_worker(work, group="import", thread=True)

    def _offer(self, path: Path, maps: list[Converted]) -> None:
        if len(maps) == 1:
            self._open(maps[0])
            return
        fit = [each for each in maps if not each.reason]
        everything = Choice[Action](
            lambda: self._owner.run_worker(partial(self._save, fit), group="import", thread=True),
            plain(f"Import all that fit ({len(fit)})", "bold"),
            "Each is saved in your own folder. Or choose one map, to look at it first.",
            enabled=bool(fit),
        )
        each = (
            Choice[Action](partial(self._open, m), _row(m), _detail(m), enabled=bool(m.vault))
            for m in sorted(maps, key=lambda m: bool(m.reason))
        )
        title = f"{path.name}: {counted(len(maps), 'map')}"
        self.studio.open(Picker(title, [everything, *each], width=_ROW_WIDTH + 7), call)

    def _open(self, converted: Converted) -> None:
        if (vault := converted.vault) is None:
            self.studio.warn(f"{converted.name}: {converted.reason}")
            return
        self._files.open_new(vault)
        self.studio.tell(self.next_steps(vault, _detail(converted)), seconds=8)

    def _save(self, maps: list[Converted]) -> None:
        saved, index = list[Path](), self._files.index
        try:
            for vault in filter(None, (each.vault for each in maps)):
                saved.append(save_import(vault, index.folder))
        except UndercroftError as error:
            self.studio.warn(str(error))
        self.studio.tell(f"Imported {counted(len(saved), index.noun)} into {index.folder}")
        self._owner.call_later(self._added, saved[0] if saved else None)


def _row(converted: Converted) -> Text:
    vault = converted.vault
    mark = ("✗ ", "$error") if converted.reason else ("✓ ", "$success")
    size = f"{vault.width}×{vault.height}" if vault else ""
    return spread(line(mark, converted.name), plain(size, "$muted"), _ROW_WIDTH)


def _detail(converted: Converted) -> str:
    if converted.reason:
        return f"It needs work: {converted.reason}."
    return (
        f"Not carried over: {'; '.join(converted.lost)}." if converted.lost else "All carries over."
    )
