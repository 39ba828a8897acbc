"""A vault, or a whole map: rows of glyphs, and what each glyph stands for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from generation.authored.maps.details import MapDetails
from generation.model.geometry import Pos
from generation.model.terrain import TILDE_ID

VAULT_FORMAT = 1
FILE_LIMIT = 256 << 10
MAP_FILE_LIMIT = 4 << 20
MAP_LIMIT = 128
SMALLEST = 3
LARGEST = 13
"""The longest side of a vault that the Crawl deals."""
BOSS_SIZE = 30
BOSS_VAULT_ID = "throne"
"""The boss floor that the Crawl uses."""

TIER_NAMES = ("catacombs", "mines", "sanctum", "abyss")
KINDS = ("encounter", "puzzle", "reward", "boss")
MAP_KIND = "floor"
"""The `kind` of a document that is a whole map, and not a vault."""

PieceKind = Literal[
    "wall", "rock", "floor", "entrance", "terrain", "up", "down", "door", "secret", "pit", "plate",
    "trap", "lever", "key", "chest", "fountain", "shrine", "monster", "item", "decor",
    "prop", "gas", "rest", "trader", "collapsing", "wired",
]  # fmt: skip

THING_KINDS = frozenset({
    "door", "pit", "plate", "trap", "lever", "key", "chest", "fountain", "shrine", "monster",
    "item", "decor", "prop", "gas", "rest", "trader", "collapsing", "wired",
})  # fmt: skip
"""The kinds of piece that can stand on a terrain."""


class Piece(NamedTuple):
    """What one tile holds."""

    kind: PieceKind
    id: str | None = None
    """Its entry in its kind's content table (a plate's trap). If None, the floor rolls one."""
    link: str | None = None
    """The wire or the lock that it is part of. A monster works its wire by dying."""
    state: str | None = None
    """A door's state, a monster's stance, a wired tile's `PartKind`, or "open" for a pit or trap
    in plain sight."""
    items: tuple[str, ...] = ()
    locked: bool = False
    trapped: bool = False
    text: str | None = None
    terrain: str | None = None
    """The terrain under a thing, if that is not plain floor."""
    volume: int = 1
    """How many tiles a gas fills, from this one outwards."""
    radius: int | None = None
    """A wired tile's. Left out, it covers its room."""
    rune: str | None = None
    prize: str | None = None
    """Of the items that share it, only one may be taken."""
    runes: tuple[tuple[str, str], ...] = ()
    """Each is one of `items`, and its rune."""

    # Only a map may set the rest, or hold a rest point, a trader or collapsing floor.
    tier: int | None = None
    """A monster's, an item's or a chest's, if it is not the usual one."""
    boss: bool | None = None
    dc: int | None = None
    """The roll that finds a secret wall."""
    name: str | None = None
    health: int | None = None
    drops: tuple[str, ...] | None = None
    """These three are one monster's own."""
    group: str | None = None
    """Monsters near each other that share it fight as one. A vault may set it too."""

    @property
    def terrain_id(self) -> str | None:
        """The terrain that it is, or else the one that it stands on. None for plain floor."""
        return self.id if self.kind == "terrain" else self.terrain


EMPTY = "empty"
"""The state of a map's chest or trader that holds nothing. A chest's `link` is a key inside it."""


GLYPHS = {
    "#": Piece("wall"),
    ".": Piece("floor"),
    " ": Piece("rock"),
    "@": Piece("entrance"),
    "~": Piece("terrain", TILDE_ID),
    "<": Piece("up"),
    ">": Piece("down"),
    "+": Piece("door", state="closed"),
    "=": Piece("door", state="locked"),
    "%": Piece("secret"),
    "^": Piece("pit"),
    "_": Piece("plate"),
    "$": Piece("chest"),
    "!": Piece("item"),
    "m": Piece("monster"),
    "{": Piece("fountain"),
    "&": Piece("shrine"),
}
GLYPH_OF_PIECE = {piece: glyph for glyph, piece in GLYPHS.items()}
FIXED_GLYPHS = "#. @"
"""The glyphs that a legend may not redefine."""

INSCRIPTION = "inscription"
"""The id of the decor that carries a text."""

Options = tuple[Piece, ...]
"""A glyph's meaning. With several, a seed picks one for all of that glyph's tiles."""


MARKS = {
    "key": "k", "lever": "/", "trap": "*", "collapsing": ":", "rest": "R", "trader": "T",
    "decor": ",", "prop": "0", "gas": ";", "open door": "'", "sealed door": "X", "one_of": "?",
    "wired": "`",
}  # fmt: skip
"""How a map's file draws what it lists in `[things]`, where no built-in glyph is of that kind."""

_MARKS = {p.kind: g for g, p in GLYPHS.items()} | MARKS | {"closed door": "+", "locked door": "="}
_FIRST_LISTED = 0xF0000


def mark_of(options: Options) -> str:
    piece, *others = options
    if others:
        return _MARKS["one_of"]
    return _MARKS[f"{piece.state} door" if piece.kind == "door" else piece.kind]


def listed_glyph(number: int) -> str:
    """A private-use character. A map's file shows a mark for it, and lists it by position."""
    return chr(_FIRST_LISTED + number)


def is_listed(glyph: str) -> bool:
    return glyph >= listed_glyph(0)


@dataclass(frozen=True, kw_only=True, eq=False)
class Vault:
    """Two are equal if their files would say the same."""

    id: str
    name: str
    tier: int
    kind: str = "encounter"
    notes: str = ""
    rows: tuple[str, ...]
    """All of one length."""
    legend: dict[str, Options] = field(default_factory=dict)
    weight: float = 1.0
    orient: bool = True
    dark: bool = False
    tags: tuple[str, ...] = ()
    details: MapDetails = field(default_factory=MapDetails)
    """Only a map has any."""
    extra: dict[str, Any] = field(default_factory=dict, compare=False)
    """Keys that this version does not know."""
    path: Path | None = field(default=None, compare=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vault) and self._compared == other._compared

    @cached_property
    def _compared(self) -> list[object]:
        drawn = self.as_drawn()
        return [self.listed, *(getattr(drawn, key.name) for key in fields(self) if key.compare)]

    @cached_property
    def listed(self) -> dict[Pos, Options]:
        """What a map's file says in `[things]`, in the order of the legend."""
        tiles: dict[str, list[Pos]] = {glyph: [] for glyph in self.legend if is_listed(glyph)}
        for y, row in enumerate(self.rows if tiles else ()):
            for glyph in tiles.keys() & row:
                tiles[glyph] += ((x, y) for x, found in enumerate(row) if found == glyph)
        return {at: self.legend[glyph] for glyph, found in tiles.items() for at in found}

    def as_drawn(self) -> "Vault":
        """With the rows and the legend that its file shows: a mark for all that is `listed`."""
        marks = {ord(g): mark_of(options) for g, options in self.legend.items() if is_listed(g)}
        if not marks:
            return self
        legend = {glyph: options for glyph, options in self.legend.items() if not is_listed(glyph)}
        return replace(self, rows=tuple(row.translate(marks) for row in self.rows), legend=legend)

    @cached_property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    @property
    def content_tier(self) -> int:
        """The tier whose monsters, items and traps it may hold. A boss floor's is the last."""
        return len(TIER_NAMES) if self.kind == "boss" else self.tier

    @cached_property
    def meanings(self) -> dict[str, Options]:
        """Each glyph on the map that means something, in a fixed order."""
        return {
            glyph: self.legend.get(glyph) or (GLYPHS[glyph],)
            for glyph in sorted(set("".join(self.rows)))
            if glyph in self.legend or glyph in GLYPHS
        }

    def redrawn(self, rows: Iterable[Iterable[str]], legend: dict[str, Options]) -> "Vault":
        """With these rows, and as much of `legend` as they use."""
        drawn = tuple(map("".join, rows))
        used = set("".join(drawn))
        return replace(self, rows=drawn, legend={g: legend[g] for g in legend if g in used})

    def find(self, glyph: str) -> Iterator[Pos]:
        for y, row in enumerate(self.rows):
            if glyph in row:
                yield from ((x, y) for x, found in enumerate(row) if found == glyph)


class Problem(NamedTuple):
    """An error or a warning about a vault, with its tile or line."""

    level: Literal["error", "warning"]
    message: str
    """What is wrong, and how to mend it."""
    at: Pos | None = None
    key: tuple[str, ...] = ()
    """The TOML key at fault, such as `("legend", "s")`."""
    line: int | None = None

    def describe(self, file: object) -> str:
        line = f":{self.line}" if self.line else ""
        tile = f" at {self.at[0]},{self.at[1]}" if self.at else ""
        return f"{file}{line}: {self.level}{tile}: {self.message}"


def error(message: str, at: Pos | None = None, *key: str) -> Problem:
    return Problem("error", message, at, key)


def warning(message: str, at: Pos | None = None, *key: str) -> Problem:
    return Problem("warning", message, at, key)


class Reading(NamedTuple):
    """The result of reading a vault file: the vault, if there is one, and its problems."""

    vault: Vault | None
    problems: tuple[Problem, ...] = ()
    text: str = ""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "error"]

    @property
    def ok(self) -> bool:
        return not self.errors
