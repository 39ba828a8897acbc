"""The Maps tab: the list of maps, an adventure's page, or the editor of the map that is open."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import SystemCommand
from textual.widget import Widget

from app.storage.folders import Folders
from app.storage.map_index import MapIndex
from app.ui.documents.file_controller import FileController
from app.ui.documents.form import UNTITLED
from app.ui.documents.tab import DocumentTab
from app.ui.links import EditMap, EditVault, Link
from app.ui.tabs.maps import keys
from app.ui.tabs.maps.document import MapDocument
from app.ui.tabs.maps.forms import MapForm
from app.ui.tabs.maps.map_browser import MapBrowser
from app.ui.tabs.maps.map_editor import MapEditor
from app.ui.widgets.footer import Hint
from generation.authored.model import MAP_KIND
from generation.content.model import Content
from generation.describe.floor import describe_floor
from generation.export.map import editable_map

if TYPE_CHECKING:
    from app.storage.adventure_draft import AdventureDraft
    from app.ui.tabs.maps.adventure.opening import AdventureOpener
    from app.ui.tabs.maps.adventure.page import AdventurePage


class MapsTab(DocumentTab[MapDocument]):
    BASICS, HELP = keys.BASICS, keys.HELP
    editor: MapEditor

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        index = MapIndex(self.studio.home, self.studio.folders, self.studio.content)
        self.files = FileController(self.studio, index, MapDocument, self.show_document)
        self.editor = MapEditor(self.files, self.new_map)
        self.browser = MapBrowser(self.files, self.new_map, self._play, self.ask_for_adventure)
        self.adventure: AdventurePage | None = None

    @property
    def page(self) -> Widget:
        return self.adventure if self.adventure and not self.files.document else super().page

    def hints(self) -> Sequence[Hint]:
        page = self.adventure
        return page.hints() if page and page is self.page else super().hints()

    def help_texts(self) -> tuple[str, str]:
        return ("", keys.ADVENTURE_HELP) if self.adventure is self.page else super().help_texts()

    def commands(self) -> Iterable[SystemCommand]:
        yield from super().commands()
        yield SystemCommand("Adventures", "Make a game for a friend", self.ask_for_adventure)

    def focus_default(self) -> None:
        if self.adventure and self.adventure is self.page:
            self.screen.set_focus(self.adventure.list)
        else:
            super().focus_default()

    def show_document(self) -> None:
        super().show_document()
        if self.adventure and self.adventure is self.page:
            self.adventure.reload()

    def adventure_folder(self) -> Path | None:
        if self.files.document and self.files.document.file.path:
            return super().adventure_folder()
        return self.adventure.draft.folder if self.adventure else None

    def files_changed(self, folders: Folders, content: Content) -> None:
        self.editor.forget_sources()
        super().files_changed(folders, content)

    def ask_for_adventure(self) -> None:
        self.files.leave(self._opener().ask)

    def _opener(self) -> "AdventureOpener":
        from app.ui.tabs.maps.adventure.opening import AdventureOpener

        return AdventureOpener(self.studio, partial(self.studio.soon, self._show_adventure))

    async def _show_adventure(self, draft: "AdventureDraft | None") -> None:
        from app.ui.tabs.maps.adventure.page import AdventurePage

        old, self.adventure = self.adventure, None
        if draft:
            close = partial(self.studio.soon, self._show_adventure, None)
            page = AdventurePage(draft, self.files.open, close)
            page.display = False
            await self.mount(page)
            self.adventure = page
        self.files.discard()
        if old:
            await old.remove()

    def shown(self) -> None:
        self.editor.forget_sources()
        super().shown()

    def tick(self) -> None:
        super().tick()
        if self.is_in_front and self.page is self.browser and self.files.index.scan():
            self.browser.refill()

    async def follow(self, link: Link) -> None:
        if not isinstance(link, EditMap):
            return
        if link.adventure:
            self.files.leave(partial(self._opener().open, link.adventure))
        elif link.path:
            self._open_file(link.path)
        elif link.floor and link.floor is not self.editor.playtested:
            sources = link.sources or self.editor.sources()
            floor = describe_floor(link.floor, sources, read_aloud=False)
            vault = editable_map(floor, sources)
            self.files.open_new(vault, link.at or link.floor.entry)

    def _open_file(self, path: Path) -> None:
        if path.suffix.lower() != ".toml":
            from app.ui.tabs.maps.importer import MapImporter

            MapImporter(self, self.files, self.browser.rescan).read(path)
        elif (vault := self.files.read(path).vault) and vault.kind != MAP_KIND:
            self.studio.follow(EditVault(path=path))
        else:
            self.files.open(path)

    def new_map(self, tier: int) -> None:
        blank = replace(MapDocument.blank("", UNTITLED, with_room=False), tier=tier)
        self.studio.open(MapForm(blank, self.studio.content, new=True), self.files.open_new)

    def _play(self) -> None:
        if self.files.document:
            self.editor.action_play()
