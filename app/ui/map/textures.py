"""The texture of plain walls and floors. It depends on position alone."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from generation.model.geometry import Pos


class Grain(NamedTuple):
    """A texture at one tile."""

    text: str
    tone: float = 1
    """How bright the tile is, against its palette colour."""
    mark: float = 0.7
    """How bright `text` is, against the tile."""
    accent: bool = False
    """Whether `text` takes the palette's accent instead."""


@lru_cache(maxsize=128 * 128)
def noise(at: Pos) -> int:
    """A hash of a position, from 0 to 99."""
    mixed = (at[0] * 374761393 + at[1] * 668265263) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) % 100


def phase_at(at: Pos, frame: int) -> int:
    """Counts up with the frames of an animation. Each frame moves a third of the tiles on."""
    return noise(at) + (frame + noise(at) // 7 % 3) // 3


def _brick(at: Pos, n: int) -> Grain:
    return Grain("┴─" if sum(at) % 2 else "┬─", (1, 0.94, 1.05)[n % 3], 0.62)


def _rough(at: Pos, n: int) -> Grain:
    if n < 7:
        return Grain(("◆ ", " ◆", "∙•")[n % 3], 0.85, accent=True)
    lumps = ("▖▝", "▗▘", "▚ ", " ▞", "▄▖", "▝▀", "▘▗", "▟ ", " ▛")
    return Grain(lumps[n % 9], (1, 0.88, 1.08, 0.95)[n % 4], 0.84)


def _marble(at: Pos, n: int) -> Grain:
    return Grain("▁▁", 1 if sum(at) % 2 else 0.9, 0.74, accent=at[1] % 2 == 0)


def _cracked(at: Pos, n: int) -> Grain:
    if n < 26:
        return Grain(("╱ ", " ╲", "╲╱", "╱╲", "_╱", "╲_")[n % 6], 0.78, accent=True)
    return Grain(("◢◤", "◥◣", "◤ ", " ◢", "  ")[n % 5], (1, 0.86, 1.1)[n % 3], 0.86)


def _flags(at: Pos, n: int) -> Grain:
    return Grain("· ", (1, 0.95, 1.04)[n % 3], 1.9)


def _dirt(at: Pos, n: int) -> Grain:
    return Grain(("· ", ". ", "· ", " .", "·.")[n % 5], (1, 0.92, 1.07)[n % 3], 1.9)


def _chequer(at: Pos, n: int) -> Grain:
    return Grain("· ", 1.14 if sum(at) % 2 else 0.88, 1.7)


def _ash(at: Pos, n: int) -> Grain:
    return Grain(" ·" if n % 4 == 0 else "· ", (1, 0.86, 1.12)[n % 3], 2)


Texture = Callable[[Pos, int], Grain]

WALLS: dict[str, Texture] = {
    "brick": _brick,
    "rough": _rough,
    "marble": _marble,
    "cracked": _cracked,
}
FLOORS: dict[str, Texture] = {"brick": _flags, "rough": _dirt, "marble": _chequer, "cracked": _ash}


@lru_cache(maxsize=128 * 128)
def grain_at(texture: str, wall: bool, at: Pos) -> Grain:
    return (WALLS if wall else FLOORS)[texture](at, noise(at))
