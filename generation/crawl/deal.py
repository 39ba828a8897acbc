"""Which vaults go on which floor.

A tier's vaults are ranked on a hash of seed and id, and each floor takes the next one or two. So
file order does not matter, and adding or editing a vault changes only the runs that draw it.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from operator import attrgetter

from generation.authored.library import Library
from generation.authored.model import Vault
from generation.crawl.tiers import MOST_VAULTS, THRONE, Tier, tier_at
from generation.errors import VaultError
from generation.pipeline.rng import stable_hash
from generation.pipeline.seed import Seed
from generation.words import counted

_TWO_VAULTS_PERCENT = 60
_PRIME = 2**61 - 1
_hashed = lru_cache(4096)(stable_hash)
_ID = attrgetter("id")


def dealt(library: Library, seed: Seed, depth: int) -> list[Vault]:
    """The floor's vaults before any reroll."""
    return hands(library, seed.base, tier_at(depth))[depth]


def redealt(library: Library, seed: Seed, depth: int, salt: int) -> list[Vault]:
    """A fresh hand, from the floor's own vaults and its share of those that no floor took."""
    tier, own = tier_at(depth), dealt(library, seed, depth)
    share = [v for v in _of_tier(library, tier) if floor_of(library, seed, v) == depth]
    ranked = _ranked(library, share, stable_hash(seed.base, depth, salt))
    count = 1 + salt % MOST_VAULTS
    return _valid(library, ranked, count) or own


def floor_of(library: Library, seed: Seed, vault: Vault) -> int:
    """The one floor of a run on which a vault can appear, whatever is rerolled."""
    tier = tier_at(vault.tier * 3)
    for depth, hand in hands(library, seed.base, tier).items():
        if vault.id in map(_ID, hand):
            return depth
    return tier.depths[stable_hash(seed.base, "spare", vault.id) % len(tier.depths)]


@lru_cache(maxsize=64)
def hands(library: Library, seed: str, tier: Tier) -> dict[int, list[Vault]]:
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
    return [v for v in library.vaults.values() if v.tier == tier.number and v.kind != "boss"]


def _ranked(library: Library, vaults: list[Vault], key: int) -> list[Vault]:
    """Each vault draws a waiting time that is shorter the more it weighs."""

    def wait(vault: Vault) -> float:
        drawn = key * _hashed(vault.id) % _PRIME
        return -1 if vault.id == library.forced else -math.log((drawn + 1) / _PRIME) / vault.weight

    return sorted(vaults, key=wait)


def _valid(library: Library, vaults: Iterable[Vault], count: int) -> list[Vault]:
    return list(islice((vault for vault in vaults if not library.fault(vault.id)), count))
