"""Import: choose a file, then all of its maps or one to open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.widget import Widget

from app.jobs.imports import save_import
from app.ui.dialogs import Choice
from app.ui.documents.file_chooser import FileChooser
from app.ui.documents.file_controller import FileController
from app.ui.editor.picker import Picker
from app.ui.tabs.vaults.document import VaultDocument
from app.ui.text import Text, line, plain, spread
from app.ui.widgets.base import studio_of
from generation.authored.importers import Converted, read_maps
from generation.authored.model import LARGEST
from generation.errors import UndercroftError
from generation.words import counted

_FORMATS = "Stone Soup .des, Angband's vault.txt, REXPaint .xp, or a plain grid of text."
_ROW_WIDTH = 68


class Importer:
    """Reads a file of maps on a thread, and opens one or saves all that fit."""

    def __init__(
        self,
        host: Widget,
        files: FileController[VaultDocument],
        added: Callable[[Path | None], None],
    ) -> None:
        self._host, self._studio, self._files, self._added = host, studio_of(host), files, added

    def ask(self) -> None:
        self._studio.open(FileChooser(_FORMATS), self.read)

    def read(self, path: Path) -> None:
        def work() -> None:
            try:
                maps = read_maps(path, self._studio.content)
            except UndercroftError as error:
                self._studio.warn(str(error))
            else:
                self._host.call_later(self._offer, path, maps)

        self._host.run_worker(work, group="import", thread=True)

    def _offer(self, path: Path, maps: list[Converted]) -> None:
        if len(maps) == 1:
            self._open(maps[0])
            return
        fit = [each for each in maps if not each.reason]
        everything = Choice[Callable[[], object]](
            lambda: self._host.run_worker(partial(self._save, fit), group="import", thread=True),
            plain(f"Import all that fit ({len(fit)})", "bold"),
            "Each is saved in your own folder. Or choose one map, to look at it first.",
            enabled=bool(fit),
        )
        each = (
            Choice[Callable[[], object]](
                partial(self._open, m), _row(m), _detail(m), enabled=bool(m.vault)
            )
            for m in sorted(maps, key=lambda m: bool(m.reason))
        )
        title = f"{path.name}: {counted(len(maps), 'map')}"
        self._studio.open(Picker(title, [everything, *each], width=_ROW_WIDTH + 7), lambda do: do())

    def _open(self, converted: Converted) -> None:
        if (vault := converted.vault) is None:
            self._studio.warn(f"{converted.name}: {converted.reason}")
            return
        self._files.open_new(vault)
        key = self._studio.keymap.label
        steps = f"{_detail(converted)} {key('vaults.save')} keeps it."
        if max(vault.width, vault.height) > LARGEST:
            steps = (
                f"Select a part with {key('vaults.select')}, crop to it with {key('vaults.crop')},"
                f" and give it entrances with {key('vaults.mend')}."
            )
        self._studio.tell(steps, seconds=8)

    def _save(self, maps: list[Converted]) -> None:
        saved: list[Path] = []
        try:
            for vault in filter(None, (each.vault for each in maps)):
                saved.append(save_import(vault, self._studio.home.vaults))
        except UndercroftError as error:
            self._studio.warn(str(error))
        self._studio.tell(
            f"Imported {counted(len(saved), 'vault')} into {self._studio.home.vaults}"
        )
        self._host.call_later(self._added, saved[0] if saved else None)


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
