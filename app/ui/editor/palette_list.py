"""The palette as a list beside the canvas."""

from typing import NamedTuple

from textual.reactive import var

from app.ui.editor.drawing import Tile
from app.ui.editor.palette import PaletteEntry, palette_entries
from app.ui.editor.render import tileset_for
from app.ui.editor.tile_display import swatch
from app.ui.look import Look
from app.ui.map.tileset import Tileset
from app.ui.text import Text, fit, line, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.virtual_list import VirtualList
from generation.authored.model import Vault
from generation.content.model import Content

_NARROWEST_WITH_SWATCHES = 15


class _Shown(NamedTuple):
    entries: list[PaletteEntry]
    brush: Tile
    tileset: Tileset
    content: Content


class PaletteList(VirtualList):
    _shown: var[_Shown | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__(can_focus=True, id="palette")
        self.border_title = "Palette"

    def show_find_key(self) -> None:
        self.border_subtitle = plain(
            f"{studio_of(self).keymap.label('vaults.find')} more", "$muted"
        )

    @property
    def entry(self) -> PaletteEntry | None:
        return self._shown.entries[self.index] if self._shown else None

    def show(self, vault: Vault, brush: Tile, content: Content, look: Look) -> None:
        entries = palette_entries(vault, content)
        self._shown = _Shown(entries, brush, tileset_for(vault, content, look), content)

    def watch__shown(self, shown: _Shown) -> None:
        def row(index: int, width: int) -> Text:
            entry, brush = shown.entries[index], shown.brush
            key = studio_of(self).keymap.label(entry.binding) if entry.key else " "
            on_brush = (
                brush.kind == entry.category
                if entry.category
                else brush.options == entry.tile.options
            )
            sample = line(swatch(entry.tile, shown.tileset, shown.content), " ")
            return line(
                (fit(key, 2), "bold $accent"),
                sample if width >= _NARROWEST_WITH_SWATCHES else "",
                (entry.name, "bold underline $primary" if on_brush else ""),
            )

        self.fill(len(shown.entries), row)
