"""The map that is open."""

from dataclasses import replace

from app.storage.vault_file import VaultFile
from app.ui.documents.document import Document
from app.ui.editor.drawing import Drawing
from generation.authored.maps.convert import blank_map
from generation.authored.model import MAP_KIND, Vault

USUAL_SIZE = 36, 28
"""Two candidates of this size fit 80x24 side by side, at a pixel to a tile."""


class MapDocument(Document):
    def __init__(self, file: VaultFile, vault: Vault) -> None:
        super().__init__(file, vault)
        if self.tools.drawing.is_blank:
            self.tools.choose("room")
            self.tools.move((3, 3))
        elif stairs := next(vault.find("<"), None):
            self.tools.move(stairs)

    @classmethod
    def blank(cls, id: str, name: str, with_room: bool) -> Vault:
        return replace(blank_map(id, *USUAL_SIZE), name=name)

    def load(self, vault: Vault) -> None:
        """It stays a map, whatever another editor has made of its `kind`."""
        super().load(replace(vault, kind=MAP_KIND))

    def commit(self, vault: Vault) -> None:
        """Take a changed copy of the map, as one step to undo."""
        saved_legend = self.tools.drawing.saved_legend
        self.tools.commit(replace(Drawing.of(replace(vault, id="")), saved_legend=saved_legend))
        self.tools.selection = None
