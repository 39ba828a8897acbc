"""All that changes in a run of the Crawl. A save holds it."""

from msgspec import Struct

from app.game.core.run import Outcome
from app.game.grid.state import Creature, WorldState
from generation.pipeline.rng import RngState


class State(Struct, kw_only=True):
    hero: Creature
    depth: int
    deepest: int
    worlds: dict[int, WorldState] = {}
    rng: RngState = ()
    turns: int = 0
    outcome: Outcome = "alive"
    cause: str | None = None
    scouted: bool = False
    kills: dict[str, int] = {}
    deeds: list[tuple[int, str]] = []
    """Milestones, each with its turn."""
    rooms_described: list[tuple[int, int]] = []
    """The depth and index of each room whose words have been shown."""
