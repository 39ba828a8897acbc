"""The state of a climb, as a save holds it."""

from msgspec import Struct, field

from app.game.core.actor import Item
from app.game.core.run import Outcome
from app.game.spire.challenges import Challenge
from app.game.spire.setup import Climber
from generation.content.spire import Hue, Rank
from generation.pipeline.rng import RngState
from generation.spire.model import ENTRANCE


class Progress(Struct, kw_only=True):
    """On one floor. There is no way down, so it is forgotten on the next."""

    room: int = ENTRANCE
    came_from: int = ENTRANCE
    visited: list[int] = field(default_factory=lambda: [ENTRANCE])
    cleared: list[int] = field(default_factory=lambda: [ENTRANCE])
    waiting: dict[int, Challenge] = {}
    """What is unfinished in each room."""
    engaged: bool = False
    """Whether the climber is busy with what is unfinished in their room."""
    time: int = 0
    """Rooms cleared, and whatever else has counted as one."""
    searches: int = 0
    searched: list[int] = []
    """Rooms known to hide nothing more."""
    found: list[int] = []
    """Places in the floor's list of secrets."""
    lying: dict[int, list[Item]] = {}
    revealed: bool = False
    rested: bool = False


class State(Struct, kw_only=True):
    hero: Climber
    depth: int
    here: Progress = field(default_factory=Progress)
    rng: RngState = ()
    turns: int = 0
    outcome: Outcome = "alive"
    cause: str | None = None
    scouted: bool = False
    knowledge: int = 0
    guardians: int = 0
    gold_sent: int = 0
    """What merchants have taken home, less their fee. The House gets it however the climb ends."""
    artifacts: list[str] = []
    """Those found so far, none of which is ever found again."""
    recent_colours: list[Hue] = []
    """Of the challenges cleared since a warden or a Guardian last offered relics."""
    gem_relic_domains: list[Rank] = []
    """The Domains in which gems have won a relic, as they can once in each."""
    pages: list[str] = []
    """Of lore, found on this climb."""
