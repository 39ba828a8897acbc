"""The Vaults tab: the library until a vault is opened, and then the painter."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from textual.app import ComposeResult, SystemCommand
from textual.timer import Timer

from app.storage.vault_file import VaultFile
from app.ui.links import EditVault, Link
from app.ui.tabs.base import Tab
from app.ui.tabs.vaults import keys
from app.ui.tabs.vaults.desk import Desk
from app.ui.tabs.vaults.document import STARTER, Document
from app.ui.tabs.vaults.editor import Editor
from app.ui.tabs.vaults.library import Library
from app.ui.widgets.footer import Hint
from generation.authored.model import Vault
from generation.authored.writer import write_vault
from generation.errors import suggest

_WATCH_SECONDS = 0.25
_TICKS_TO_A_SCAN = 3


class VaultsTab(Tab):
    HELP = keys.HELP

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.desk = Desk(self.studio, self._desk_changed)
        self.library = Library(self.desk, self.new_vault, self._play)
        nothing = Document(VaultFile(), Vault(id="", name="", tier=1, rows=()))
        self.editor = Editor(self.desk, nothing, self.new_vault)
        self.editor.display = False
        self._watcher: Timer | None = None
        self._ticks = self._library_version = 0
        self._draft_problem: str | None = None

    def compose(self) -> ComposeResult:
        yield from (self.library, self.editor)

    def hints(self) -> Sequence[Hint]:
        if self.desk.document:
            editor = self.editor
            on_canvas = self.screen.focused is editor.canvas
            return keys.hints(editor.easel, on_canvas, editor.side.page != "floor")
        return super().hints()

    def commands(self) -> Iterable[SystemCommand]:
        yield SystemCommand(
            "Import maps", "From another game or editor", self.library.action_import
        )

    def focus_default(self) -> None:
        self.screen.set_focus(self.editor.canvas if self.desk.document else self.library.rows)

    def shown(self) -> None:
        self.library.changed()
        self._desk_changed()
        if self._watcher is None:
            self._watcher = self.set_interval(_WATCH_SECONDS, self._tick)
            self.desk.offer_drafts()

    async def follow(self, link: Link) -> None:
        if not isinstance(link, EditVault):
            return
        if link.path and link.path.suffix.lower() != ".toml":
            from app.ui.tabs.vaults.importing import Importer

            Importer(self, self.desk, self.library.changed).read(link.path)
        elif path := link.path or self._path_of(link.id):
            self.desk.open(path)

    def _path_of(self, vault_id: str | None) -> Path | None:
        entry = self.desk.shelf.find(vault_id) if vault_id else None
        if vault_id and not entry:
            near = suggest(vault_id, (each.id for each in self.desk.shelf.entries))
            self.studio.warn(f'There is no vault "{vault_id}"{near}.')
        return entry.path if entry else None

    def _desk_changed(self) -> None:
        document, editor, was = self.desk.document, self.editor, self.editor.document
        switched = self.library.display == bool(document) or document not in (None, was)
        self.library.display, editor.display = not document, bool(document)
        self.seed = editor.seed if document else None
        if document and self._library_version != self.desk.shelf.version:
            self._library_version = self.desk.shelf.version
            editor.side.forget_library()
        if document and document is not was:
            document.easel.clipboard, editor.document = was.easel.clipboard, document
            editor.side.clear()
            editor.restyle()
        if document:
            editor.redraw()
            editor.show_side() if switched else editor.side_is_due()
        elif switched:
            editor.side.stop_job()
            self.library.reload(was.file.path)
        if switched and self.studio.tab is self:
            self.focus_default()
            self.refresh_bindings()

    def _tick(self) -> None:
        """Keep the draft up to date, and look for what other editors have done."""
        if self.desk.note_draft():
            self.run_worker(self._write_draft, group="draft", thread=True)
        if self.studio.tab is not self or len(self.app.screen_stack) > 1:
            return
        self._ticks += 1
        self.desk.watch()
        if (
            not self.desk.document
            and self._ticks % _TICKS_TO_A_SCAN == 0
            and self.desk.shelf.scan()
        ):
            self.library.reload()

    def _write_draft(self) -> None:
        problem = self.desk.write_draft()
        if problem and not self._draft_problem:
            self.studio.warn(problem)
        self._draft_problem = problem

    def new_vault(self, tier: int) -> None:
        from app.ui.tabs.vaults.details import UNTITLED, Details

        vault = Vault(id="", name=UNTITLED, tier=tier, rows=STARTER)
        self.studio.open(Details(vault, write_vault, new=True), self.desk.open_new)

    def _play(self) -> None:
        self.editor.action_play()

    async def may_quit(self) -> bool:
        self.editor.easel.settle()
        if (question := self.desk.parting_question()) is None:
            return True
        await self.studio.show_tab("vaults")
        save = await self.studio.ask(question)
        if save:
            self.desk.save()
        elif save is False:
            self.desk.discard()
        return self.desk.parting_question() is None

    def persist(self) -> str | None:
        self.editor.easel.settle()
        self.desk.note_draft()
        return self.desk.write_draft()

    def on_unmount(self) -> None:
        self.persist()
        self.desk.drafts.close()
