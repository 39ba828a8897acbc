"""One version of what is being painted. It is immutable, so undo is a list of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from string import ascii_letters, digits
from typing import Any, NamedTuple

from generation.authored.model import (
    GLYPHS,
    LARGEST,
    MAP_KIND,
    MAP_LIMIT,
    MARKS,
    Options,
    Piece,
    Vault,
    is_listed,
    listed_glyph,
)
from generation.model.geometry import Box, Pos

SMALLEST_CANVAS = LARGEST + 2
ROCK = " "


class Tile(NamedTuple):
    """What one tile of a drawing holds, or what the brush will put there."""

    options: Options
    """Empty for a glyph that means nothing."""
    glyph: str = ""
    """The glyph to use if it is free. Two glyphs with the same `one_of` vary independently."""

    @classmethod
    def of(cls, piece: Piece) -> "Tile":
        return cls((piece,))

    @property
    def piece(self) -> Piece | None:
        return self.options[0] if self.options else None

    @property
    def kind(self) -> str:
        return self.options[0].kind if len(self.options) == 1 else ""


def built_in(glyph: str) -> Tile:
    return Tile((GLYPHS[glyph],), glyph)


Tiles = Mapping[Pos, Tile]


@dataclass(frozen=True, eq=False)
class Drawing:
    """A vault with a margin of rock round it to paint on. Positions count from the margin.

    A map has no margin and is never cropped, since its rooms and things are listed by position.
    """

    padded: Vault
    saved_legend: Mapping[str, Options] = field(default_factory=dict)
    """The file's legend. A thing that is erased and painted again gets its glyph back."""

    def __eq__(self, other: object) -> bool:
        """The rows are compared first, which settles it quickly on a large map."""
        if self is other or not isinstance(other, Drawing):
            return self is other
        return self.padded.rows == other.padded.rows and self.padded == other.padded

    @classmethod
    def of(cls, vault: Vault, near: Pos | None = None) -> "Drawing":
        """Centred in its margin, or with its corner at `near` if it fits there."""
        if vault.kind == MAP_KIND:
            across, down = vault.details.size or (0, 0)
            drawn = (*vault.rows, *[""] * (down - vault.height))
            filled = tuple(row.ljust(max(across, vault.width)) for row in drawn)
            return cls(replace(vault, rows=filled), vault.legend)
        width, height = (
            min(max(n + 2, SMALLEST_CANVAS), MAP_LIMIT) for n in (vault.width, vault.height)
        )
        left, top = (width - vault.width) // 2, (height - vault.height) // 2
        if near and near[0] + vault.width <= width and near[1] + vault.height <= height:
            left, top = near
        rows = [""] * top + [ROCK * left + row for row in vault.rows]
        rows += [""] * (height - len(rows))
        return cls(replace(vault, rows=tuple(row.ljust(width) for row in rows)), vault.legend)

    @property
    def is_map(self) -> bool:
        return self.padded.kind == MAP_KIND

    @property
    def solid(self) -> str:
        """The glyphs of what is not yet dug."""
        return f"#{ROCK}" if self.is_map else ROCK

    @property
    def is_blank(self) -> bool:
        return not any(row.strip(self.solid) for row in self.padded.rows)

    @property
    def area(self) -> Box:
        return Box(0, 0, self.padded.width, self.padded.height)

    @cached_property
    def box(self) -> Box:
        """The smallest box round all that is not rock, or the whole of a map."""
        if self.is_map:
            return self.area
        used = {y: row for y, row in enumerate(self.padded.rows) if row.strip(ROCK)}
        if not used:
            return Box(*self.area.centre, 0, 0)
        left = min(len(row) - len(row.lstrip(ROCK)) for row in used.values())
        right = max(len(row.rstrip(ROCK)) for row in used.values())
        return Box(left, min(used), right - left, max(used) - min(used) + 1)

    @cached_property
    def vault(self) -> Vault:
        """Without the margin."""
        if self.is_map:
            return _without_filling(self.padded) if self.padded.details.size else self.padded
        x, y, width, height = self.box
        rows = self.padded.rows[y : y + height]
        return replace(self.padded, rows=tuple(row[x : x + width] for row in rows))

    def from_vault(self, at: Pos) -> Pos:
        """A position in `vault`, as a position in the drawing."""
        return at[0] + self.box.x, at[1] + self.box.y

    def tile_for(self, glyph: str) -> Tile:
        options = self.padded.legend.get(glyph) or ((GLYPHS[glyph],) if glyph in GLYPHS else ())
        return Tile(options, glyph)

    def tile_at(self, at: Pos) -> Tile:
        return self.tile_for(self.padded.rows[at[1]][at[0]] if self.area.holds(at) else ROCK)

    def tiles(self, box: Box | None = None) -> dict[Pos, Tile]:
        """All that is not rock."""
        found = ((at, self.tile_at(at)) for at in (box or self.box).tiles())
        return {at: tile for at, tile in found if tile.glyph != ROCK}

    def dug(self, box: Box) -> dict[Pos, Tile]:
        """All that is not `solid`."""
        return {at: tile for at, tile in self.tiles(box).items() if tile.glyph not in self.solid}

    def painted(self, tiles: Tiles) -> "Drawing":
        """The legend gains what is new, and loses each entry whose last tile is painted over."""
        tiles = {at: tile for at, tile in tiles.items() if self.area.holds(at)}
        rows = {y: list(self.padded.rows[y]) for y in {y for _, y in tiles}}
        legend = dict(self.padded.legend)
        before = set("".join(self.padded.rows))
        glyphs = {tile: self._glyph(tile, legend, before) for tile in dict.fromkeys(tiles.values())}
        for (x, y), tile in tiles.items():
            rows[y][x] = glyphs[tile]
        drawn = tuple("".join(rows[y]) if y in rows else r for y, r in enumerate(self.padded.rows))
        gone = before.union(glyphs.values()) - set("".join(drawn))
        return self.changed(rows=drawn, legend={g: o for g, o in legend.items() if g not in gone})

    def changed(self, **fields: Any) -> "Drawing":
        return replace(self, padded=replace(self.padded, **fields))

    def defined(self, glyph: str, options: Options) -> "Drawing":
        """Change what every tile of a glyph holds."""
        return self.changed(legend={**self.padded.legend, glyph: options})

    def recentred(self, vault: Vault) -> "Drawing":
        """This drawing with another map, and a new margin to suit it."""
        return replace(Drawing.of(vault), saved_legend=self.saved_legend)

    def _glyph(self, tile: Tile, legend: dict[str, Options], drawn: set[str]) -> str:
        """The glyph to draw `tile` with. It is added to `legend` if it must be."""
        if not tile.options:
            return tile.glyph
        if self.is_map and tile.kind == "rock":
            return "#"
        means = {**{glyph: (piece,) for glyph, piece in GLYPHS.items()}, **legend}
        taken = drawn | means.keys() | set(MARKS.values() if self.is_map else ())
        same = [
            glyph for glyph in (tile.glyph, *legend, *GLYPHS) if means.get(glyph) == tile.options
        ]
        varies_apart = len(tile.options) > 1 and tile.glyph and tile.glyph not in taken
        if same and not varies_apart:
            return same[0]
        own = [
            tile.glyph,
            *(g for g, options in self.saved_legend.items() if options == tile.options),
        ]
        free = [
            g
            for g in own
            if g not in taken and self.saved_legend.get(g, tile.options) == tile.options
            if self.is_map or not is_listed(g)
        ]
        by_position = self.is_map and tile.kind not in ("terrain", "")
        spare = map(listed_glyph, count()) if by_position else _spare_glyphs(tile.options[0])
        fresh = (g for g in spare if g not in taken and g not in self.saved_legend)
        glyph = next(filter(None, free), "") or next(fresh)
        legend[glyph] = tile.options
        return glyph


def _without_filling(padded: Vault) -> Vault:
    """A map that has a `size` is drawn only as far as it needs, to the right and below."""
    rows = [row.rstrip(ROCK) for row in padded.rows]
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    return replace(padded, rows=tuple(row.ljust(width) for row in rows))


def _spare_glyphs(piece: Piece) -> Iterator[str]:
    """The letters of its name come first. A door takes the capitals of its wire's name."""
    name = piece.link or piece.id or piece.kind
    letters = [letter for letter in name.lower() if letter in ascii_letters]
    yield from (letter.upper() if piece.kind == "door" else letter for letter in letters)
    yield from ascii_letters + digits
    yield from (chr(code) for code in count(0xC0) if chr(code).isalpha())
