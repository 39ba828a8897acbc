"""A floor of the Crawl in the making."""

from generation.authored.library import Library
from generation.authored.model import Piece, Vault
from generation.content.crawl import TierLook
from generation.crawl.odds import odds_at
from generation.crawl.tiers import SIZE, THRONE, THRONE_DEPTH, tier_at
from generation.grid.atlas import atlas_of
from generation.grid.bits import Mask
from generation.grid.draft import GridDraft
from generation.grid.site import Site
from generation.model.floor import Floor
from generation.model.geometry import Box, Pos
from generation.pipeline.seed import Seed

VERSION = 4
"""Rises whenever a change to the code changes a seed's floor."""


Spot = tuple[Pos, Piece, Vault]
"""A vault's tile that a later stage is to fill."""


class CrawlDraft(GridDraft[Floor]):
    __slots__ = (
        "content", "depth", "guarded", "halls", "hoards", "library", "look", "odds", "owes_keys",
        "room_count", "seed", "spots", "tables", "tier", "vault_leaves", "vaults",
    )  # fmt: skip

    def __init__(self, seed: Seed, depth: int, library: Library) -> None:
        super().__init__(atlas_of(SIZE, SIZE))
        self.seed, self.depth, self.tier = seed, depth, tier_at(depth)
        self.library, self.content, self.tables = library, library.content, library.content.crawl
        self.look = self.tables.tiers.get(self.tier.theme) or TierLook()
        self.odds = odds_at(self.content, depth)
        self.vaults: list[Vault] = []
        self.vault_leaves: list[Box] = []
        self.room_count = 0
        self.halls: Mask = 0
        """The corridors, less their openings."""
        self.spots: dict[str, list[Spot]] = {"trap": [], "monster": [], "item": []}
        self.owes_keys = False
        """Whether a vault has a locked door whose key the floor is to supply."""
        self.guarded: list[Site] = []
        """Rooms behind a lock or a seal."""
        self.hoards: list[Mask] = []
        """Places that take some getting into, and so must hold something good."""

    @property
    def secret_dc(self) -> int:
        return self.content.tuning.search_dc + self.depth // 2

    def freeze(self) -> Floor:
        return Floor(
            seed=str(self.seed),
            depth=self.depth,
            tier=self.tier.number,
            theme=THRONE if self.depth == THRONE_DEPTH else self.tier.theme,
            generator=VERSION,
            library=self.library.digest,
            rows=self.rows(),
            entry=self.entry or (0, 0),
            rooms=self.rooms(),
            corridors=tuple(self.corridors),
            things=tuple(self.things),
        )
