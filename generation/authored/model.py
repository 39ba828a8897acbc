"""A vault: a map of glyphs, and what each glyph stands for."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from generation.model.geometry import Pos
from generation.model.terrain import TILDE_ID

VAULT_FORMAT = 1
FILE_LIMIT = 256 << 10
MAP_LIMIT = 128
SMALLEST = 3
LARGEST = 13
"""The longest side of a vault that the Crawl deals."""
BOSS_SIZE = 30
BOSS_VAULT_ID = "throne"
"""The boss floor that the Crawl uses."""

TIER_NAMES = ("catacombs", "mines", "sanctum", "abyss")
KINDS = ("encounter", "puzzle", "reward", "boss")

PieceKind = Literal[
    "wall", "rock", "floor", "entrance", "terrain", "up", "down", "door", "secret", "pit", "plate",
    "trap", "lever", "key", "chest", "fountain", "shrine", "monster", "item", "decor",
    "prop", "gas",
]  # fmt: skip

THING_KINDS = frozenset({
    "door", "pit", "plate", "trap", "lever", "key", "chest", "fountain", "shrine", "monster",
    "item", "decor", "prop", "gas",
})  # fmt: skip
"""The kinds of piece that can stand on a terrain."""


class Piece(NamedTuple):
    """What one tile holds."""

    kind: PieceKind
    id: str | None = None
    """Its entry in its kind's content table (a plate's trap). If None, the floor rolls one."""
    link: str | None = None
    """The wire or lock that joins a door to its levers, plates or key."""
    state: str | None = None
    """A door's state, a monster's stance, or "open" for a pit or trap in plain sight."""
    items: tuple[str, ...] = ()
    locked: bool = False
    trapped: bool = False
    text: str | None = None
    terrain: str | None = None
    """The terrain under a thing, if that is not plain floor."""
    volume: int = 1
    """How many tiles a gas fills, from this one outwards."""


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
FIXED_GLYPHS = "#. @"
"""The glyphs that a legend may not redefine."""

INSCRIPTION = "inscription"
"""The id of the decor that carries a text."""

Options = tuple[Piece, ...]
"""A glyph's meaning. With several, a seed picks one for all of that glyph's tiles."""


@dataclass(frozen=True, kw_only=True)
class Vault:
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
    extra: dict[str, Any] = field(default_factory=dict, compare=False)
    """Keys that this version does not know."""
    path: Path | None = field(default=None, compare=False)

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
