"""Asks what each tile of a Tiled map is, and shows where on the map it lies."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from pytiled_parser import TileLayer
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from app.ui.dialogs import Choice, Dialog, Menu
from app.ui.dialogs.picker import Picker
from app.ui.keymap import bind
from app.ui.map.colour import RGB
from app.ui.map.highlight import GOLD
from app.ui.map.picture import Picture
from app.ui.map.pixels import Pixels
from app.ui.text import Text, line, plain, spread
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.virtual_list import VirtualList
from generation.authored.importers.formats import text_of
from generation.authored.importers.source_map import FILE_LIMIT
from generation.authored.maps.importers.tile_words import IGNORE, Legend, legend_words
from generation.authored.maps.importers.tiled_file import cells_of, flattened, open_tiled_map
from generation.authored.model import MAP_LIMIT
from generation.model.geometry import Pos
from generation.textfile import read_bytes
from generation.words import counted

_UNANSWERED: RGB = (70, 70, 84)
_COLOURS: dict[str, RGB] = {"wall": (150, 110, 80), "floor": (190, 190, 190)}
_OTHER: RGB = (96, 168, 255)


def tile_places(path: Path) -> dict[int, list[Pos]]:
    """Where each tile lies, by its global id."""
    tiled, places = open_tiled_map(path, text_of(read_bytes(path, FILE_LIMIT))), defaultdict(list)
    for layer, visible in flattened(tiled.layers):
        if visible and isinstance(layer, TileLayer):
            for at, gid in cells_of(layer):
                places[gid].append(at)
    return places


class LegendDialog(Dialog[Legend]):
    DEFAULT_CSS = """
    LegendDialog #frame { height: 100%; max-height: 40; }
    LegendDialog Horizontal { height: 1fr; }
    LegendDialog VirtualList { width: 30; }
    LegendDialog Picture { width: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("legend.floor", "f,full_stop", "label('floor')", "Floor", priority=True),
        bind("legend.wall", "w,number_sign", "label('wall')", "Wall", priority=True),
        bind("legend.ignore", "i", f"label('{IGNORE}')", "Ignore", priority=True),
        bind("legend.other", "o", "other", "Other", priority=True),
        bind("legend.up", "up,k,8", "shift(-1)", "Up", priority=True),
        bind("legend.down", "down,j,2", "shift(1)", "Down", priority=True),
        bind("legend.accept", "enter", "accept", "Import", priority=True),
    ]

    def __init__(self, name: str, unknown: list[int], places: Mapping[int, list[Pos]]) -> None:
        super().__init__(f"Import {name}", width=110)
        self._unknown, self._places = unknown, places
        self._words: dict[int, str] = {}
        self._list, self._picture = VirtualList(), Picture()

    def body(self) -> ComposeResult:
        text = "The file does not say what these tiles are. What is the one shown in gold?"
        yield Panel(text, classes="lead")
        yield Horizontal(self._list, self._picture)

    def hints(self) -> Sequence[Hint]:
        return [f"legend.{name}" for name in ("floor", "wall", "ignore", "other", "accept")]

    def on_mount(self) -> None:
        self.action_shift(0)

    def on_virtual_list_clicked(self) -> None:
        self.action_shift(0)

    def action_shift(self, by: int) -> None:
        self._list.fill(len(self._unknown), self._row)
        self._list.move(by)
        self._picture.show(self._pixels())

    def _row(self, index: int, width: int) -> Text:
        gid = self._unknown[index]
        tile = line(f"tile {gid} ", (f"×{len(self._places[gid])}", "$muted"))
        return spread(tile, plain(self._words.get(gid, "?"), "bold $accent"), width)

    def _pixels(self) -> Pixels:
        colours = {at: _UNANSWERED for places in self._places.values() for at in places}
        for gid, word in self._words.items():
            if word != IGNORE:
                colours |= dict.fromkeys(self._places[gid], _COLOURS.get(word, _OTHER))
        colours |= dict.fromkeys(self._places[self._unknown[self._list.index]], GOLD)
        across, down = (
            range(min(side), min(max(side) + 1, min(side) + MAP_LIMIT))
            for side in zip(*colours, strict=True)
        )
        return [[colours.get((x, y)) for x in across] for y in down]

    def action_label(self, word: str) -> None:
        self._words[self._unknown[self._list.index]] = word
        self.action_shift(1)

    def action_other(self) -> None:
        studio = studio_of(self)
        choices = [Choice(word, word.replace("_", " ")) for word in legend_words(studio.content)]
        studio.open(Picker("This tile is", choices), self.action_label)

    def action_accept(self) -> None:
        """Nothing is guessed: one more question settles all that are left."""
        if left := len(self._unknown) - len(self._words):
            choices = [Choice(word, word.title()) for word in ("wall", "floor", IGNORE)]
            menu = Menu(f"The other {counted(left, 'tile')}", choices, width=36, spends=True)
            studio_of(self).open(menu, self._finish_with)
        else:
            self._finish_with(IGNORE)

    def _finish_with(self, rest: str) -> None:
        self.finish({str(gid): self._words.get(gid, rest) for gid in self._unknown})
