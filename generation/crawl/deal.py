"""Which vaults go on which floor.

A tier's vaults are ranked on a hash of seed and id, and each floor takes the next one or two. So
file order does not matter, and adding or editing a vault changes only the runs that draw it.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from generation.authored.library import Library
from generation.authored.model import Vault
from generation.authored.validate import crawl_can_deal, crawl_objections
from generation.crawl.tiers import THRONE, THRONE_DEPTH, TIERS, Tier, tier_at
from generation.errors import VaultError
from generation.pipeline.rng import stable_hash
from generation.pipeline.seed import Seed
from generation.words import counted

MOST_VAULTS = 2
_TWO_VAULTS_PERCENT = 60


def vaults_for(library: Library, seed: Seed, depth: int) -> list[Vault]:
    """A rerolled deal draws on the floor's own vaults, and its share of those that none took."""
    if depth == THRONE_DEPTH:
        return [throne_of(library)]
    tier = tier_at(depth)
    own = hands(library, seed.base, tier)[depth]
    if not (times := seed.rerolls_on(depth).get("deal")):
        return own
    share = [v for v in _of_tier(library, tier) if floor_of(library, seed.base, v) == depth]
    key = stable_hash(seed.base, depth, times)
    return _valid(library, _ranked(library, share, key), 1 + key % MOST_VAULTS) or own


def floor_of(library: Library, seed: str, vault: Vault) -> int:
    """The one floor of a run on which a vault can appear, whatever is rerolled."""
    tier = TIERS[vault.tier - 1]
    for depth, hand in hands(library, seed, tier).items():
        if any(dealt.id == vault.id for dealt in hand):
            return depth
    return tier.depths[stable_hash(seed, "spare", vault.id) % len(tier.depths)]


@lru_cache(maxsize=64)
def hands(library: Library, seed: str, tier: Tier) -> dict[int, list[Vault]]:
    """The vaults of each of the tier's floors, before any reroll."""
    needed = MOST_VAULTS * len(tier.depths)
    ranked = _ranked(library, _of_tier(library, tier), stable_hash(seed, "vaults"))
    deck = _valid(library, ranked, needed)
    if len(deck) < needed:
        raise VaultError(
            f"tier {tier.number} ({tier.theme}) needs {needed} valid vaults and has {len(deck)};"
            f" add {counted(needed - len(deck), 'vault')}"
        )
    dealt, sizes = {}, stable_hash(seed, "hands", tier.number)
    for depth in tier.depths:
        sizes, roll = divmod(sizes, 100)
        count = 1 + (roll < _TWO_VAULTS_PERCENT)
        dealt[depth], deck = deck[:count], deck[count:]
    return dealt


def throne_of(library: Library) -> Vault:
    for name in (library.forced, THRONE):
        vault = library.vaults.get(name or "")
        if vault and vault.kind == "boss":
            if fault := library.fault(vault.id):
                raise VaultError(str(fault))
            return vault
    raise VaultError(f'floor 12 needs a valid vault "{THRONE}" with kind = "boss", and has none')


@lru_cache(maxsize=8)
def _of_tier(library: Library, tier: Tier) -> list[Vault]:
    forced = library.vaults.get(library.forced or "")
    if forced and forced.kind != "boss" and (objections := crawl_objections(forced)):
        raise VaultError(f"{forced.path or forced.id}: {objections[0].message}")
    return [v for v in library.vaults.values() if v.tier == tier.number and crawl_can_deal(v)]


def _ranked(library: Library, vaults: list[Vault], key: int) -> list[Vault]:
    """Each vault draws a waiting time that is shorter the more it weighs."""

    def wait(vault: Vault) -> float:
        drawn = (stable_hash(key, vault.id) + 1) / 2**64
        return -1 if vault.id == library.forced else -math.log(drawn) / vault.weight

    return sorted(vaults, key=wait)


def _valid(library: Library, vaults: Iterable[Vault], count: int) -> list[Vault]:
    return list(islice((vault for vault in vaults if not library.fault(vault.id)), count))
