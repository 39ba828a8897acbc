"""The choices that the `pdf` and `image` formats offer."""

from dataclasses import dataclass

from generation.errors import UsageError

PAPERS = ("a4", "letter")
FEWEST_PIXELS, MOST_PIXELS = 8, 300


@dataclass(frozen=True, kw_only=True)
class HandoutOptions:
    paper: str = "a4"
    battle_map: bool = False
    """Whether a `pdf` ends with the map at an inch a square, over as many sheets as that takes."""
    grid: bool = True
    pixels: int | None = None
    """To a square of an `image`. Left out, as many as `uvtt` has."""

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise UsageError(f"there is no such paper; use {' or '.join(PAPERS)}")
        if self.pixels is not None and not FEWEST_PIXELS <= self.pixels <= MOST_PIXELS:
            raise UsageError(f"a square takes {FEWEST_PIXELS} to {MOST_PIXELS} pixels")


DEFAULT_OPTIONS = HandoutOptions()
