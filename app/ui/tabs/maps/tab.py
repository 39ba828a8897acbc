"""The Maps tab: the list of maps until one is opened, and then its editor."""

from dataclasses import replace
from pathlib import Path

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
from generation.authored.model import MAP_KIND
from generation.describe.floor import describe_floor
from generation.export.map import editable_map


class MapsTab(DocumentTab[MapDocument]):
    HELP = keys.HELP
    editor: MapEditor

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        index = MapIndex(self.studio.home, self.studio.folders, self.studio.content)
        self.files = FileController(self.studio, index, MapDocument, self.show_document)
        self.editor = MapEditor(self.files, self.new_map)
        self.browser = MapBrowser(self.files, self.new_map, self._play)

    def shown(self) -> None:
        self.editor.forget_sources()
        super().shown()

    def tick(self) -> None:
        super().tick()
        if self.is_in_front and not self.files.document and self.files.index.scan():
            self.browser.refill()

    async def follow(self, link: Link) -> None:
        if not isinstance(link, EditMap):
            return
        if link.path:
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
