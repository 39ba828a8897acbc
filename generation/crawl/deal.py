"""Which vaults go on which floor.

A tier's vaults are ranked on a hash of seed and id, and each floor takes the next one or two. So
file order does not matter, and adding or editing a vault changes only the runs that draw it.
Lairs are ranked apart, and the first takes one of the places on the tier's last floor.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from generation.authored.lairs import is_lair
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
_VAULT_BESIDE_A_LAIR_PERCENT = 25
"""A lair is large and has one entrance, so a floor with a second vault often begins again."""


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
    lairs = [v for v in _lairs(library, tier) if floor_of(library, seed.base, v) == depth]
    lair = _valid(library, _ranked(library, lairs, key), 1)
    others = _valid(library, _ranked(library, share, key), 1 + key % MOST_VAULTS - len(lair))
    return lair + others or own


def floor_of(library: Library, seed: str, vault: Vault) -> int:
    """The one floor of a run on which a vault can appear, whatever is rerolled."""
    tier = TIERS[vault.tier - 1]
    for depth, hand in hands(library, seed, tier).items():
        if any(dealt.id == vault.id for dealt in hand):
            return depth
    if tier.lair_depth and is_lair(vault, library.content):
        return tier.lair_depth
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
    lairs = _deal_lairs(library, seed, tier)
    dealt, sizes = {}, stable_hash(seed, "hands", tier.number)
    for depth in tier.depths:
        sizes, roll = divmod(sizes, 100)
        lair = lairs.get(depth, [])
        percent = _VAULT_BESIDE_A_LAIR_PERCENT if lair else _TWO_VAULTS_PERCENT
        count = 1 + (roll < percent) - len(lair)
        dealt[depth], deck = lair + deck[:count], deck[count:]
    return dealt


def has_lair(library: Library, seed: str, depth: int) -> bool:
    """Whether the floor is due a lair that was not forced. A library may have none to give."""
    tier = tier_at(depth)
    is_due = depth == tier.lair_depth
    return is_due and is_lair(hands(library, seed, tier)[depth][0], library.content)


def _deal_lairs(library: Library, seed: str, tier: Tier) -> dict[int, list[Vault]]:
    """A forced lair goes on the tier's first floor, as any forced vault does."""
    if tier.lair_depth is None:
        return {}
    ranked = _ranked(library, _lairs(library, tier), stable_hash(seed, "lairs"))
    forced = [vault for vault in ranked if vault.id == library.forced]
    lair = _valid(library, ranked[len(forced) :], 1)
    return {tier.depths[0]: forced, tier.lair_depth: lair}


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
    """Those that are not lairs."""
    return [vault for vault in _dealable(library, tier) if not is_lair(vault, library.content)]


@lru_cache(maxsize=8)
def _lairs(library: Library, tier: Tier) -> list[Vault]:
    return [vault for vault in _dealable(library, tier) if is_lair(vault, library.content)]


def _dealable(library: Library, tier: Tier) -> list[Vault]:
    forced = library.vaults.get(library.forced or "")
    if forced and forced.kind != "boss" and (objections := crawl_objections(forced)):
        raise VaultError(f"{forced.path or forced.id}: {objections[0].message}")
    return [v for v in library.dealt_at_random if v.tier == tier.number and crawl_can_deal(v)]


def _ranked(library: Library, vaults: list[Vault], key: int) -> list[Vault]:
    """Each vault draws a waiting time that is shorter the more it weighs."""

    def wait(vault: Vault) -> float:
        drawn = (stable_hash(key, vault.id) + 1) / 2**64
        return -1 if vault.id == library.forced else -math.log(drawn) / vault.weight

    return sorted(vaults, key=wait)


def _valid(library: Library, vaults: Iterable[Vault], count: int) -> list[Vault]:
    return list(islice((vault for vault in vaults if not library.fault(vault.id)), count))
