"""A vault laid on a board with room to spare. It is immutable, so undo is a list of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from string import ascii_letters, digits
from typing import Any, NamedTuple

from generation.authored.model import GLYPHS, LARGEST, MAP_LIMIT, Options, Piece, Vault
from generation.model.geometry import Box, Pos

BOARD = LARGEST + 2
ROCK = " "


class Ink(NamedTuple):
    """What a brush holds."""

    options: Options
    """Empty for a glyph that means nothing."""
    glyph: str = ""
    """Used if it can be. Two glyphs with the same `one_of` vary apart, so it matters."""

    @classmethod
    def of(cls, piece: Piece) -> "Ink":
        return cls((piece,))

    @property
    def piece(self) -> Piece | None:
        return self.options[0] if self.options else None

    @property
    def kind(self) -> str:
        return self.options[0].kind if len(self.options) == 1 else ""


def built_in(glyph: str) -> Ink:
    return Ink((GLYPHS[glyph],), glyph)


Tiles = Mapping[Pos, Ink]


@dataclass(frozen=True)
class Sheet:
    board: Vault
    """Its rows are the whole board, rock and all."""
    filed: Mapping[str, Options] = field(default_factory=dict, compare=False)
    """The file's legend. A thing that is erased and painted again gets its glyph back."""

    @classmethod
    def of(cls, vault: Vault, near: Pos | None = None) -> "Sheet":
        """Centred on a board, or with its corner at `near` if it fits there."""
        width, height = (min(max(n + 2, BOARD), MAP_LIMIT) for n in (vault.width, vault.height))
        left, top = (width - vault.width) // 2, (height - vault.height) // 2
        if near and near[0] + vault.width <= width and near[1] + vault.height <= height:
            left, top = near
        rows = [""] * top + [ROCK * left + row for row in vault.rows]
        rows += [""] * (height - len(rows))
        return cls(replace(vault, rows=tuple(row.ljust(width) for row in rows)), vault.legend)

    @property
    def area(self) -> Box:
        return Box(0, 0, self.board.width, self.board.height)

    @cached_property
    def box(self) -> Box:
        """Where the vault lies on the board."""
        used = {y: row for y, row in enumerate(self.board.rows) if row.strip(ROCK)}
        if not used:
            return Box(*self.area.centre, 0, 0)
        left = min(len(row) - len(row.lstrip(ROCK)) for row in used.values())
        right = max(len(row.rstrip(ROCK)) for row in used.values())
        return Box(left, min(used), right - left, max(used) - min(used) + 1)

    @cached_property
    def vault(self) -> Vault:
        x, y, width, height = self.box
        rows = self.board.rows[y : y + height]
        return replace(self.board, rows=tuple(row[x : x + width] for row in rows))

    def on_board(self, at: Pos) -> Pos:
        """Where a tile of the vault lies."""
        return at[0] + self.box.x, at[1] + self.box.y

    def ink(self, glyph: str) -> Ink:
        options = self.board.legend.get(glyph) or ((GLYPHS[glyph],) if glyph in GLYPHS else ())
        return Ink(options, glyph)

    def ink_at(self, at: Pos) -> Ink:
        return self.ink(self.board.rows[at[1]][at[0]] if self.area.holds(at) else ROCK)

    def tiles(self, box: Box | None = None) -> dict[Pos, Ink]:
        """All that is not rock."""
        found = ((at, self.ink_at(at)) for at in (box or self.box).tiles())
        return {at: ink for at, ink in found if ink.glyph != ROCK}

    def painted(self, tiles: Tiles) -> "Sheet":
        """The legend gains what is new, and loses each entry whose last tile is painted over."""
        tiles = {at: ink for at, ink in tiles.items() if self.area.holds(at)}
        rows, legend = [list(row) for row in self.board.rows], dict(self.board.legend)
        before = set("".join(self.board.rows))
        glyphs = {ink: self._glyph(ink, legend, before) for ink in dict.fromkeys(tiles.values())}
        for (x, y), ink in tiles.items():
            rows[y][x] = glyphs[ink]
        drawn = tuple(map("".join, rows))
        gone = before.union(glyphs.values()) - set("".join(drawn))
        return self.changed(rows=drawn, legend={g: o for g, o in legend.items() if g not in gone})

    def changed(self, **fields: Any) -> "Sheet":
        return replace(self, board=replace(self.board, **fields))

    def defined(self, glyph: str, options: Options) -> "Sheet":
        """Change what every tile of a glyph holds."""
        return self.changed(legend={**self.board.legend, glyph: options})

    def relaid(self, vault: Vault) -> "Sheet":
        """The same vault in another shape, on a board to suit."""
        return replace(Sheet.of(vault), filed=self.filed)

    def _glyph(self, ink: Ink, legend: dict[str, Options], drawn: set[str]) -> str:
        """The glyph to draw `ink` with. It is added to `legend` if it must be."""
        if not ink.options:
            return ink.glyph
        means = {**{glyph: (piece,) for glyph, piece in GLYPHS.items()}, **legend}
        taken = drawn | means.keys()
        same = [glyph for glyph in (ink.glyph, *legend, *GLYPHS) if means.get(glyph) == ink.options]
        varies_apart = len(ink.options) > 1 and ink.glyph and ink.glyph not in taken
        if same and not varies_apart:
            return same[0]
        own = [ink.glyph, *(g for g, options in self.filed.items() if options == ink.options)]
        free = [g for g in own if g not in taken and self.filed.get(g, ink.options) == ink.options]
        fresh = (g for g in _spare_glyphs(ink.options[0]) if g not in taken and g not in self.filed)
        glyph = next(filter(None, free), "") or next(fresh)
        legend[glyph] = ink.options
        return glyph


def _spare_glyphs(piece: Piece) -> Iterator[str]:
    """Those that call the piece to mind come first. A door takes its wire's capital."""
    name = piece.link or piece.id or piece.kind
    letters = [letter for letter in name.lower() if letter in ascii_letters]
    yield from (letter.upper() if piece.kind == "door" else letter for letter in letters)
    yield from ascii_letters + digits
    yield from (chr(code) for code in count(0xC0) if chr(code).isalpha())
