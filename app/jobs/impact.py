"""What an edit to a vault does to the user's pinned floors, and to how often it is dealt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec

from app.jobs.processes import ProcessPool
from app.storage.pins import Pin
from generation.authored.library import Library
from generation.authored.model import BOSS_VAULT_ID, Vault
from generation.authored.validate import crawl_can_deal
from generation.crawl.deal import hands
from generation.crawl.tiers import TIERS
from generation.errors import UndercroftError
from generation.generator import Sources, open_generator
from generation.model.floor import Floor

RUNS = 1000
_BATCH = 100


class Versions(NamedTuple):
    """The library before and after an edit to one vault."""

    id: str
    before: Library
    after: Library

    @classmethod
    def of(cls, library: Library, old: Vault | None, new: Vault) -> "Versions":
        """`old` is None for a vault that is new."""
        others = replace(
            library, readings={k: r for k, r in library.readings.items() if k != new.id}
        )
        before = others.with_vault(replace(old, id=new.id)) if old else others
        return cls(new.id, before, others.with_vault(new))


class PinChange(NamedTuple):
    """How an edit changes the floors that a pinned seed gives."""

    pin: Pin
    depths: tuple[int, ...]
    """The floors of its seed that change."""
    how: str
    """What happens on the pinned floor itself, or why that cannot be told."""


class Impact(NamedTuple):
    """The pins checked so far, and in how many of `runs` the vault is dealt."""

    pins: tuple[PinChange, ...] = ()
    runs: int = 0
    dealt_before: int = 0
    dealt_after: int = 0


def impact(versions: Versions, pins: Sequence[Pin], pool: ProcessPool) -> Iterator[Impact]:
    """The findings so far, after each step."""
    found = Impact()
    batches = (range(first, first + _BATCH) for first in range(1, RUNS, _BATCH))
    for before, after in pool.results(partial(times_dealt, versions), batches):
        found = Impact(
            (), found.runs + _BATCH, found.dealt_before + before, found.dealt_after + after
        )
        yield found
    for change in pool.results(partial(compare, versions), pins):
        found = found._replace(pins=(*found.pins, change))
        yield found


def times_dealt(versions: Versions, seeds: range) -> tuple[int, int]:
    before, after = (
        sum(_is_dealt(library, versions.id, str(seed)) for seed in seeds)
        for library in (versions.before, versions.after)
    )
    return before, after


def _is_dealt(library: Library, vault_id: str, seed: str) -> bool:
    vault = library.vaults.get(vault_id)
    if vault is None or library.fault(vault_id):
        return False
    if vault.kind == "boss":
        return vault_id == BOSS_VAULT_ID
    if not crawl_can_deal(vault):
        return False
    dealt = hands(library, seed, TIERS[vault.tier - 1]).values()
    return any(each.id == vault_id for hand in dealt for each in hand)


def compare(versions: Versions, pin: Pin) -> PinChange:
    try:
        before, after = (_run(library, pin.seed) for library in (versions.before, versions.after))
    except UndercroftError as error:
        return PinChange(pin, (), str(error))
    depths = tuple(depth for depth in before if before[depth] != after[depth])
    if pin.depth not in depths:
        return PinChange(pin, depths, "")
    had, has = (
        any(r.vault == versions.id for r in run[pin.depth].rooms) for run in (before, after)
    )
    how = {
        (True, True): "holds it, and changes",
        (False, True): "gains it",
        (True, False): "loses it",
        (False, False): "is dealt other vaults",
    }
    return PinChange(pin, depths, how[had, has])


def _run(library: Library, seed: str) -> dict[int, Floor]:
    """The seed's floors by depth, without the library's hash, which any edit changes."""
    floors = open_generator("crawl", Sources(library.content, library)).run(seed)
    return {floor.depth: msgspec.structs.replace(floor, library="") for floor in floors}
