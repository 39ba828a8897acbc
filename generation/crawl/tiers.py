"""Which of the Crawl's twelve floors belong to which tier."""

from msgspec import Struct

from generation.authored.lairs import LAIR_TIERS
from generation.authored.model import BOSS_VAULT_ID
from generation.content.crawl import CRAWL_FLOORS, Theme

THRONE_DEPTH = CRAWL_FLOORS
THRONE = BOSS_VAULT_ID
"""The id of the last floor's vault, of its recipe and of its theme."""


class Tier(Struct, frozen=True, eq=False):
    number: int
    theme: Theme
    """It is the id of the tier's recipe too."""
    depths: range
    """Its generated floors. The Throne is of the last tier too."""

    @property
    def lair_depth(self) -> int | None:
        return self.depths[-1] if self.number in LAIR_TIERS else None


TIERS = (
    Tier(1, "catacombs", range(1, 4)),
    Tier(2, "mines", range(4, 7)),
    Tier(3, "sanctum", range(7, 10)),
    Tier(4, "abyss", range(10, 12)),
)


def tier_at(depth: int) -> Tier:
    return next((tier for tier in TIERS if depth in tier.depths), TIERS[-1])
