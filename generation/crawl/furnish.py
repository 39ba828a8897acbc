"""The stages that furnish a floor: traps, features and decor."""

from functools import lru_cache
from itertools import repeat

from generation.crawl.draft import CrawlDraft
from generation.crawl.tiers import Tier
from generation.grid.bits import Mask
from generation.grid.sieve import sprinkled
from generation.model.geometry import Pos
from generation.model.things import Chest, Decor, Fountain, Pit, Plate, Shrine, Trader, Trap
from generation.pipeline.rng import DeterministicRNG, stable_hash
from generation.pipeline.runner import Retry
from generation.words import a

_LOCKED_CHEST = 0.3
_TRAPPED_CHEST = 0.25


def set_traps(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """Pits in the corridors, and plates in the rooms where they can be stepped round."""
    grid = draft.grid
    set_vault_traps(draft, rng)
    apart = draft.halls
    for _ in range(rng.choice(draft.tier.pits)):
        at = _needed(draft.pick(rng, apart, draft.halls), "a pit")
        draft.place(Pit(at, hidden=True), "Hid a pit in a corridor.")
        apart &= ~grid.clipped((at[0] - 2, at[1] - 2, 5, 5))
    rooms = _away_from_entry(draft)
    in_the_way = rooms & draft.nooks() & grid.between(draft.ground)
    for _ in range(rng.between(1, 2 + draft.tier.number // 3)):
        trap = rng.choice(draft.odds.traps)
        plate = Plate(_needed(draft.pick(rng, in_the_way, rooms), "a plate"), trap=trap.id)
        draft.place(plate, f"Laid a pressure plate that fires a trap: {trap.name}.")


def set_vault_traps(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    for at, piece, vault in draft.spots["trap"]:
        trap = piece.id or rng.choice(draft.odds.traps).id
        hidden = piece.state != "open"
        thing = Plate(at, trap=trap) if piece.kind == "plate" else Trap(at, trap, hidden)
        draft.place(thing, f"{vault.name} has a trap here: {draft.content.traps[trap].name}.")


def add_features(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """Chests, the tier's fountain or shrine, and on one floor of each tier its trader."""
    grid, corners = draft.grid, draft.corners()
    for hoard in draft.hoards:
        if at := draft.pick(rng, hoard & draft.nooks() & corners):
            chest = Chest(at, False, rng.chance(_TRAPPED_CHEST), draft.tier.number, ())
            draft.place(chest, "Put a chest here, so that the way in is worth opening.")
    rooms = _away_from_entry(draft) & ~sum(draft.hoards)
    landmark = Fountain if draft.tier.landmark == "fountain" else Shrine
    if landmark not in map(type, draft.things):
        open_floor = draft.ground & ~grid.around(grid.everything & ~draft.ground)
        at = _nook(draft, rng, rooms, open_floor, a(draft.tier.landmark))
        why = f"Set the floor's {draft.tier.landmark} where it is in nobody's way."
        draft.place(landmark(at), why)
    if draft.depth == _market_depth(draft.seed.base, draft.tier):
        at = _nook(draft, rng, draft.sites[draft.entry_room].ground, corners, "the trader")
        draft.place(Trader(at), "Gave this tier's trader a corner near the way up.")
    locked, trapped = rng.chance(_LOCKED_CHEST), rng.chance(_TRAPPED_CHEST)
    at = _nook(draft, rng, rooms, corners, "a chest")
    state = " locked" * locked + " and" * (locked and trapped) + " trapped" * trapped
    draft.place(Chest(at, locked, trapped, draft.tier.number, ()), f"Stood a{state} chest aside.")


def scatter_decor(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """One kind to a room, so that each has a character."""
    scattered = sprinkled(draft.plain_ground & ~draft.taken, rng) if draft.look.decor else 0
    for site in draft.plain_sites:
        if tiles := scattered & site.ground:
            decor = rng.choice(draft.look.decor)
            places = list(draft.grid.tiles(tiles))
            draft.things += map(Decor, places, repeat(decor))
            if draft.trace:
                name = draft.content.decor[decor].name
                draft.note(f"Dressed room {site.index} with {a(name)}.", places)
    draft.taken |= scattered


@lru_cache(maxsize=4)
def _market_depth(seed: str, tier: Tier) -> int:
    """Never floor 1, where nobody has any gold."""
    depths = [depth for depth in tier.depths if depth > 1]
    return depths[stable_hash(seed, "trader", tier.number) % len(depths)]


def _away_from_entry(draft: CrawlDraft) -> Mask:
    return draft.plain_ground & ~draft.sites[draft.entry_room].ground


def _nook(draft: CrawlDraft, rng: DeterministicRNG, rooms: Mask, liked: Mask, what: str) -> Pos:
    nooks = draft.nooks() & draft.plain_ground
    return _needed(draft.pick(rng, nooks & rooms & liked, nooks & rooms, nooks), what)


def _needed(at: Pos | None, what: str) -> Pos:
    if at is None:
        raise Retry(f"there is no free tile for {what}")
    return at
