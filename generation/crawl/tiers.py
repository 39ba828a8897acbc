"""The fixed frame of the Crawl. The checks hold floors to it, so it is not content."""

from msgspec import Struct

from generation.content.crawl import Theme

SIZE = 30
THRONE_DEPTH = 12
THRONE = "throne"
"""The id of the boss floor's vault, and its theme."""

ROOMS = range(6, 13)
DOORS = range(3, 9)
MOST_VAULTS = 2


class Tier(Struct, frozen=True, eq=False):
    number: int
    theme: Theme
    depths: range
    """Its generated floors. The Throne is of the last tier too."""
    pits: range
    landmark: str


TIERS = (
    Tier(1, "catacombs", range(1, 4), range(1, 3), "fountain"),
    Tier(2, "mines", range(4, 7), range(2, 5), "fountain"),
    Tier(3, "sanctum", range(7, 10), range(3, 6), "shrine"),
    Tier(4, "abyss", range(10, 12), range(4, 7), "shrine"),
)


def tier_at(depth: int) -> Tier:
    return TIERS[(depth > 3) + (depth > 6) + (depth > 9)]
