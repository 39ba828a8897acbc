"""The list of the user's maps. While it is empty, it says how to make one."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType

from app.storage.vault_index import Entry
from app.ui.documents.browser import Browser
from app.ui.documents.file_controller import FileController
from app.ui.editor.drawing import Drawing
from app.ui.help import with_keys
from app.ui.links import EditVault
from app.ui.tabs.maps import keys
from app.ui.tabs.maps.document import MapDocument
from app.ui.tabs.maps.map_picture import draw_map
from app.ui.text import Text, plain
from generation.authored.model import MAP_KIND, Vault


class MapBrowser(Browser):
    DEFAULT_CSS = "MapBrowser.-empty #preview #about { height: 1fr; padding: 1 1 0 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [keys.ADVENTURES]
    TOOLBAR = (Browser.TOOLBAR[0], "library.adventures", *Browser.TOOLBAR[1:])

    def __init__(
        self,
        files: FileController[MapDocument],
        new: Callable[[int], None],
        play: Callable[[], None],
        adventures: Callable[[], None],
    ) -> None:
        super().__init__(files, new, play)
        self.action_adventures = adventures

    def show_entry(self) -> None:
        super().show_entry()
        self.set_class(not self.entry, "-empty")
        self.picture.display = bool(self.entry)
        if not self.entry:
            self.about.show(with_keys(keys.FIRST_STEPS, self.studio.keymap))

    def show_picture(self, entry: Entry | None) -> None:
        studio, vault = self.studio, entry and entry.vault
        self.picture.zoomed_out = True
        self.picture.show(draw_map(vault, studio.content, studio.look) if vault else [])

    def facts(self, vault: Vault, roomy: bool) -> str:
        return "{:3}×{:<3}".format(*Drawing.of(vault).area[2:])

    def summary(self, vault: Vault) -> Text:
        return plain(f"Tier {vault.tier} · {self.facts(vault, True).strip()}", "$secondary")

    def action_open(self) -> None:
        if (entry := self.entry) and entry.vault and entry.vault.kind != MAP_KIND:
            self.studio.follow(EditVault(path=entry.path))
        else:
            super().action_open()

    def action_import(self) -> None:
        from app.ui.tabs.maps.importer import MapImporter

        MapImporter(self, self.files, self.rescan).ask()
