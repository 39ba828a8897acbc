"""How things are to be drawn, given the theme, the settings and the terminal."""

from typing import NamedTuple

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from app.ui.map.basic_colours import basic_foreground
from app.ui.map.colour import BLACK, WHITE, hex_of, legible, rgb


class Look(NamedTuple):
    """What drawing code needs to know of the theme, the settings and the terminal."""

    dark: bool = True
    ascii: bool = False
    colour: bool = True
    animation: bool = True
    truecolor: bool = True
    """Whether the terminal has more than 256 colours."""
    basic: bool = False
    """Whether it has only the 16 basic colours. With neither this nor `truecolor`, it has 256."""

    def ink(self, colour: str) -> str:
        """A content table's `#rrggbb`, moved as far as it must be to read on this theme."""
        ink = legible(rgb(colour), self.dark)
        if self.basic:
            ink = basic_foreground(ink, BLACK if self.dark else WHITE, bold=True)
        return hex_of(ink)


_ASCII_FOR = {
    "-": "─╌┄╴╶╸╺–—▁▔", "=": "━═≡", "|": "│┃║╎┆╵╷▏▎▕▊▌▐", "#": "█▓▉▋▍▀▄▂▃▅▆▇■",
    ":": "▒", ".": "░·∙…",
    ">": "▸►→›»", "<": "◂◄←‹«", "^": "▴▲↑", "v": "▾▼↓", "*": "•●◆★✦", "o": "○◇□°", "x": "×✗✘",
    "/": "╱", "\\": "╲", "~": "≈", "'": "‘’", '"': "“”", "+": "✓",
}  # fmt: skip


class _AsciiTable(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isascii() or character.isalnum():
            return character
        width = Segment(character).cell_length
        return ("+" if "─" <= character <= "╿" else "*") * width


class AsciiFilter(LineFilter):
    """Swaps every border and symbol on the screen for ASCII. Letters in names are kept."""

    _table = _AsciiTable({ord(c): plain for plain, fancy in _ASCII_FOR.items() for c in fancy})

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._table), style) for text, style, _ in segments]
