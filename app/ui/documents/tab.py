"""A tab that shows a list of files until one is opened, and then its editor."""

import asyncio
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Generic

from textual.app import ComposeResult, SystemCommand
from textual.widget import Widget

from app.storage.folders import ContentScope, Folders
from app.storage.tables import shipped_content
from app.storage.watcher import FileChanges
from app.ui.documents.browser import Browser
from app.ui.documents.editor import DocumentEditor
from app.ui.documents.file_controller import D, FileController
from app.ui.tabs.base import Tab
from app.ui.widgets.footer import Hint
from generation.content.model import Content
from generation.errors import UndercroftError

_TICK_SECONDS = 0.25
_MOST_TICKS_PUT_OFF = 2


class DocumentTab(Tab, Generic[D]):
    """A subclass sets `files`, `editor` and `browser`, and has `files` call `show_document`."""

    files: FileController[D]
    editor: DocumentEditor[D]
    browser: Browser

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._changes = FileChanges(self.studio.folders)
        self._started = False
        self._last_drawing: object = None
        self._ticks_put_off = 0
        self._draft_problem: str | None = None

    def compose(self) -> ComposeResult:
        self.editor.display = False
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
        if self.own_scope is None:
            self.files.index.use_content(self.studio.content)
        self.browser.rescan()
        self.show_document()
        if not self._started:
            self._started = True
            self.set_interval(_TICK_SECONDS, self.tick)
            self.run_worker(self._watch_folders(), group="watch")
            self.files.offer_drafts()

    @property
    def page(self) -> Widget:
        """What shows now: the editor if a file is open, and otherwise the list."""
        return self.editor if self.files.document else self.browser

    def adventure_folder(self) -> Path | None:
        """That of the adventure which the open file is part of."""
        path = self.files.document.file.path if self.files.document else None
        return Folders().for_map(path).adventure

    def _match_scope(self) -> None:
        """Use an adventure's own content while any part of it is open."""
        folder = self.adventure_folder()
        if folder == (self.own_scope.folders.adventure if self.own_scope else None):
            return
        self.own_scope = scope = ContentScope(Folders(adventure=folder)) if folder else None
        if scope:
            try:
                scope.content = scope.folders.tables()
            except UndercroftError:  # The watcher says what is wrong.
                scope.content = shipped_content()

    def show_document(self) -> None:
        self._match_scope()
        document, editor, previous = self.files.document, self.editor, self.editor.document
        switched = not self.page.display or document not in (None, previous)
        was_editing = editor.display
        for child in self.children:
            child.display = child is self.page
        if document:
            editor.show(document)
        elif was_editing:
            editor.closed()
            self.browser.refill(previous.file.path)
        if switched and self.studio.tab is self:
            self.focus_default()
            self.refresh_bindings()

    # Changes made outside the app

    @property
    def is_in_front(self) -> bool:
        return self.studio.tab is self and len(self.app.screen_stack) == 1

    def tick(self) -> None:
        """Keep the draft up to date, and read the open file, which may be in no watched folder.

        While strokes follow each other, only every third tick does so.
        """
        drawing = self.editor.document.tools.drawing
        is_painting, self._last_drawing = drawing is not self._last_drawing, drawing
        if is_painting and self._ticks_put_off < _MOST_TICKS_PUT_OFF:
            self._ticks_put_off += 1
            return
        self._ticks_put_off = 0
        if self.files.note_draft():
            self.run_worker(self._write_draft, group="draft", thread=True)
        if self.is_in_front:
            self.files.check_file()

    async def _watch_folders(self) -> None:
        """While a content table is broken, the last good content stays in use."""
        watched, last_problem = self.studio.folders, ""
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            if not self.is_in_front:
                continue
            if (folders := self.studio.folders) is not watched:
                watched, self._changes = folders, FileChanges(folders)
            if not await asyncio.to_thread(self._changes.poll):
                continue
            try:
                content = await asyncio.to_thread(folders.tables)
                problem = next((f"Left out {mod}" for mod in folders.broken_mods()), "")
            except UndercroftError as error:
                content, problem = self.studio.content, str(error)
            if problem and problem != last_problem:
                self.studio.warn(problem)
            last_problem = problem
            self.call_later(self.files_changed, folders, content)

    def files_changed(self, folders: Folders, content: Content) -> None:
        if folders is not self.studio.folders:
            return
        if content.digest != self.studio.content.digest:
            self.studio.use_content(content)
        if self.own_scope:
            self.show_document()
            return
        self.files.index.use_content(self.studio.content)
        if self.files.index.scan():
            self.browser.refill()
            self.show_document()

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
        await self.studio.show_tab(self.id or "")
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
