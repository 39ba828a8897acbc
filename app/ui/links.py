"""What one tab, or the command line, can ask of another. Pass one to `studio.follow`."""

from pathlib import Path

from generation.adventure.model import Adventure
from generation.frozen import Frozen
from generation.generator import Sources
from generation.model.floor import Floor
from generation.model.geometry import Pos

_GAME_TABS = {"crawl": "play", "spire": "spire", "realm": "realm", "dungeon": "play"}


class Play(Frozen):
    """Begin a run. With no seed, one is drawn; with `resume`, the last run goes on instead."""

    game: str = "crawl"
    seed: str | None = None
    calling: str | None = None
    depth: int | None = None
    """Start on this floor, with a hero to match."""
    start: Pos | None = None
    scouted: bool = False
    """Whether the player has seen the floors in the inspector."""
    resume: bool = False
    rolled: bool = False
    rank: int = 0
    sources: Sources | None = None
    """The vaults and content to use, in place of those on disk."""
    adventure: Adventure | None = None
    """Play this in place of the game's own floors. It has its own `sources`."""

    @property
    def tab(self) -> str:
        return _GAME_TABS[self.game]


class Watch(Frozen):
    """Show a saved run as a replay."""

    game: str
    path: Path

    @property
    def tab(self) -> str:
        return _GAME_TABS[self.game]


class Inspect(Frozen):
    """Show a floor in the Seeds tab."""

    game: str = "crawl"
    seed: str | None = None
    depth: int | None = None
    at: Pos | None = None
    force_vault: str | None = None
    level: int = 1
    generation: int = 0
    """As in `Sources`."""
    tab = "seeds"


class EditVault(Frozen):
    """Open a vault by its id or its file. With neither, just show the tab."""

    id: str | None = None
    path: Path | None = None
    tab = "vaults"


class EditMap(Frozen):
    """Open a map's file, or a floor as a new map. With neither, just show the tab."""

    path: Path | None = None
    floor: Floor | None = None
    sources: Sources | None = None
    """What made the floor, so that the map remembers its recipe."""
    at: Pos | None = None
    adventure: Path | None = None
    """Open this adventure's page instead."""
    tab = "maps"


Link = Play | Watch | Inspect | EditVault | EditMap
