"""The Vaults tab: the list of vaults until one is opened, and then its editor."""

import asyncio
from collections.abc import Iterable, Sequence
from pathlib import Path

from textual.app import ComposeResult, SystemCommand

from app.storage.watcher import FileChanges
from app.ui.links import EditVault, Link
from app.ui.tabs.base import Tab
from app.ui.tabs.vaults import keys
from app.ui.tabs.vaults.file_controller import FileController
from app.ui.tabs.vaults.starters import with_starter_map
from app.ui.tabs.vaults.vault_browser import VaultBrowser
from app.ui.tabs.vaults.vault_editor import VaultEditor
from app.ui.widgets.footer import Hint
from generation.authored.model import Vault
from generation.authored.writer import write_vault
from generation.content.model import Content
from generation.errors import UndercroftError, suggest

_TICK_SECONDS = 0.25


class VaultsTab(Tab):
    HELP = keys.HELP

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.files = FileController(self.studio, self._show_document)
        self.editor = VaultEditor(self.files, self.new_vault)
        self.editor.display = False
        self.browser = VaultBrowser(self.files, self.new_vault, self._play)
        self._changes = FileChanges(self.studio.folders)
        self._started = False
        self._index_version = 0
        self._draft_problem: str | None = None

    def compose(self) -> ComposeResult:
        yield from (self.browser, self.editor)

    def hints(self) -> Sequence[Hint]:
        return self.editor.painter.hints() if self.files.document else super().hints()

    def commands(self) -> Iterable[SystemCommand]:
        yield SystemCommand(
            "Import maps", "From another game or editor", self.browser.action_import
        )

    def focus_default(self) -> None:
        is_open = self.files.document
        self.screen.set_focus(self.editor.painter.canvas if is_open else self.browser.list)

    def shown(self) -> None:
        self.files.index.use_content(self.studio.content)
        self.browser.rescan()
        self._show_document()
        if not self._started:
            self._started = True
            self.set_interval(_TICK_SECONDS, self._tick)
            self.run_worker(self._watch_folders(), group="watch")
            self.files.offer_drafts()

    async def follow(self, link: Link) -> None:
        if not isinstance(link, EditVault):
            return
        if link.path and link.path.suffix.lower() != ".toml":
            from app.ui.tabs.vaults.import_dialogs import Importer

            Importer(self, self.files, self.browser.rescan).read(link.path)
        elif path := link.path or self._path_of(link.id):
            self.files.open(path)

    def _path_of(self, vault_id: str | None) -> Path | None:
        entry = self.files.index.find(vault_id) if vault_id else None
        if vault_id and not entry:
            near = suggest(vault_id, (each.id for each in self.files.index.entries))
            self.studio.warn(f'There is no vault "{vault_id}"{near}.')
        return entry.path if entry else None

    def _show_document(self) -> None:
        """Show the editor if a vault is open, and otherwise the list."""
        document, editor, previous = self.files.document, self.editor, self.editor.document
        switched = self.browser.display == bool(document) or document not in (None, previous)
        self.browser.display, editor.display = not document, bool(document)
        self.seed = editor.seed if document else None
        if document:
            if self._index_version != self.files.index.version:
                self._index_version = self.files.index.version
                editor.side.forget_library()
            editor.show(document)
        elif switched:
            editor.side.stop_job()
            self.browser.refill(previous.file.path)
        if switched and self.studio.tab is self:
            self.focus_default()
            self.refresh_bindings()

    def new_vault(self, tier: int) -> None:
        from app.ui.tabs.vaults.details_form import UNTITLED, DetailsForm

        def started(vault: Vault) -> Vault:
            return with_starter_map(vault, self.studio.content)

        blank = Vault(id="", name=UNTITLED, tier=tier, rows=())
        form = DetailsForm(blank, lambda vault: write_vault(started(vault)), new=True)
        self.studio.open(form, lambda vault: self.files.open_new(started(vault)))

    def _play(self) -> None:
        self.editor.action_playtest("play")

    # Changes made outside the app

    @property
    def _is_in_front(self) -> bool:
        return self.studio.tab is self and len(self.app.screen_stack) == 1

    def _tick(self) -> None:
        """Keep the draft up to date, and read the open file, which may be in no watched folder."""
        if self.files.note_draft():
            self.run_worker(self._write_draft, group="draft", thread=True)
        if self._is_in_front:
            self.files.check_file()

    async def _watch_folders(self) -> None:
        """While a content table is broken, the last good content stays in use."""
        folders, last_problem = self.studio.folders, ""
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            if not (self._is_in_front and await asyncio.to_thread(self._changes.poll)):
                continue
            try:
                content, last_problem = await asyncio.to_thread(folders.tables), ""
            except UndercroftError as error:
                if str(error) != last_problem:
                    self.studio.warn(str(error))
                content, last_problem = self.studio.content, str(error)
            self.call_later(self._reload, content)

    def _reload(self, content: Content) -> None:
        if content.digest != self.studio.content.digest:
            self.studio.use_content(content)
        self.files.index.use_content(self.studio.content)
        if self.files.index.scan():
            self.browser.refill()
            self._show_document()

    # Leaving

    def _write_draft(self) -> None:
        problem = self.files.write_draft()
        if problem and not self._draft_problem:
            self.studio.warn(problem)
        self._draft_problem = problem

    async def may_quit(self) -> bool:
        self.editor.document.tools.end_freehand()
        if (question := self.files.unsaved_question()) is None:
            return True
        await self.studio.show_tab("vaults")
        save = await self.studio.ask(question)
        if save:
            self.files.save()
        elif save is False:
            self.files.discard()
        return self.files.unsaved_question() is None

    def persist(self) -> str | None:
        self.editor.document.tools.end_freehand()
        self.files.note_draft()
        return self.files.write_draft()

    def on_unmount(self) -> None:
        self.persist()
        self.files.drafts.close()
