"""The first stage of every floor: which vaults it holds, and how many rooms."""

from math import sqrt

from generation.authored.model import Vault
from generation.pipeline.draft import USUAL_ROOMS, FloorDraft
from generation.pipeline.registry import layout_named
from generation.pipeline.rng import DeterministicRNG
from generation.words import counted, listed

_LEAST_AREA_FOR_A_ROOM = 68
_FEWEST_ROOMS = 3
_MOST_AREA_IN_VAULTS = 0.25
_LARGE_FLOOR = 2000
"""Beyond this area, rooms grow larger as well as more numerous."""
_FAILURES_FOR_A_VAULT = 3


def deal_vaults(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Take the floor's vaults, and settle how many rooms go round them."""
    recipe, layout = draft.recipe, layout_named(draft.recipe.layout)
    draft.note("Began with solid rock.", draft.grid.everything)
    if recipe.rooms:
        fewest, wanted = recipe.rooms.low, rng.between(*recipe.rooms)
    else:
        area = recipe.size.area
        usual = area / layout.area_for_a_room * min(1, sqrt(sqrt(_LARGE_FLOOR / area)))
        fewest, wanted = _FEWEST_ROOMS, round(usual * (0.85 + 0.3 * rng.random()))
    draft.vaults = _choose_vaults(draft, rng, wanted)
    spare = recipe.size.area - sum((vault.width + 1) * (vault.height + 1) for vault in draft.vaults)
    fitting = len(draft.vaults) + spare // _LEAST_AREA_FOR_A_ROOM
    draft.room_count = max(fewest, len(draft.vaults) + 2, min(wanted, fitting))
    if draft.trace:
        names = listed(vault.name for vault in draft.vaults) if draft.vaults else "no vault"
        draft.note(f"Dealt {names}, and aimed for {counted(draft.room_count, 'room')} in all.")


def _choose_vaults(draft: FloorDraft, rng: DeterministicRNG, rooms: int) -> list[Vault]:
    """Those that the recipe names, or else some at random, the heavier ones more often."""
    choice = draft.recipe.vaults
    if not layout_named(draft.recipe.layout).takes_vaults:
        return []
    if draft.request.dealt:
        return list(draft.request.dealt)
    if choice.count and not choice.count.high:
        return []
    deck = list(draft.request.find_vaults(draft.recipe))
    if choice.named:
        return deck
    count = rng.between(*choice.count) if choice.count else _usual_count(draft, rng, rooms)
    largest = draft.recipe.size.area * _MOST_AREA_IN_VAULTS / max(count, 1)
    dealt: list[Vault] = []
    while deck and len(dealt) < count:
        small = [vault for vault in deck if vault.width * vault.height <= largest]
        if not (small or choice.count):
            break
        options = small or [min(deck, key=lambda vault: vault.width * vault.height)]
        dealt.append(rng.weighted(options, (vault.weight for vault in options)))
        deck.remove(dealt[-1])
    return dealt


def _usual_count(draft: FloorDraft, rng: DeterministicRNG, rooms: int) -> int:
    """One for every nine rooms, if they leave space for it, and fewer as attempts fail."""
    if draft.recipe.size.area < rooms * _LEAST_AREA_FOR_A_ROOM:
        return 0
    usual = min(rng.about(rooms / USUAL_ROOMS), rooms - _FEWEST_ROOMS)
    return max(usual >> draft.failures // _FAILURES_FOR_A_VAULT, 0)
