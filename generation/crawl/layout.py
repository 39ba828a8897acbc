"""The stages that shape a floor, from the deal to the secrets."""

from generation.crawl.deal import dealt, redealt
from generation.crawl.draft import CrawlDraft
from generation.crawl.fitting import approaches_to, fit_vault
from generation.crawl.tiers import DOORS, ROOMS, SIZE
from generation.crawl.vaults import lay_vault
from generation.grid import corridors, doors, partition, paths, rooms, secrets
from generation.model.things import Door
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.words import counted, listed

_AREA_FOR_A_ROOM = 68
_FEWEST_SIZES = 3


def deal_vaults(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """Take the floor's vaults, and settle how many rooms go round them."""
    if draft.trace:
        draft.note("Began with solid rock.", draft.grid.tiles(draft.grid.everything))
    wanted = rng.choice(ROOMS)
    if draft.seed.rerolls and "deal" in draft.seed.rerolls_on(draft.depth):
        draft.vaults = redealt(draft.library, draft.seed, draft.depth, rng.below(1 << 30))
    else:
        draft.vaults = dealt(draft.library, draft.seed, draft.depth)
    spare = SIZE * SIZE - sum((vault.width + 1) * (vault.height + 1) for vault in draft.vaults)
    draft.room_count = min(wanted, len(draft.vaults) + spare // _AREA_FOR_A_ROOM)
    if draft.trace:
        names = listed(vault.name for vault in draft.vaults)
        draft.note(f"Dealt {names}, and aimed for {draft.room_count} rooms in all.")


def cut_leaves(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    loads = [partition.Load(v.name, v.width, v.height, v.orient) for v in draft.vaults]
    draft.vault_leaves = partition.partition(draft, rng, draft.room_count, loads, ROOMS.start)


def dig_rooms(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    style, extra = draft.look.rooms, draft.tables.room_size
    for leaf in draft.leaves:
        if leaf not in draft.vault_leaves:
            rooms.dig_room(draft, rng, leaf, style, extra)


def stamp_vaults(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    approaches = approaches_to(draft)
    for vault, leaf in zip(draft.vaults, draft.vault_leaves, strict=True):
        stamp, corner = fit_vault(draft, rng, vault, leaf, approaches)
        lay_vault(draft, rng, vault, stamp, corner, leaf)
    if len({site.box.area for site in draft.sites}) < _FEWEST_SIZES:
        raise Retry("the rooms are too alike in size")


def dig_corridors(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    loops = draft.tables.loops + rng.between(-1, 1) if draft.tables.loops else 0
    corridors.dig_corridors(draft, rng, loops, keep_dead_ends=rng.between(1, 2))
    draft.halls = draft.passages & ~draft.footprints
    if draft.halls.bit_count() < draft.tier.pits.stop:
        raise Retry("the corridors are too short to hold this tier's pits")


def place_stairs(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """Put the way down in the room that is the longest walk from the way up."""
    ends = paths.choose_ends(draft, rng)
    entry, first, last = ends.entry, ends.first, ends.last
    draft.entry, draft.entry_room = entry, first.index
    if draft.trace:
        draft.note(f"Put the way up in room {first.index}.", (entry,), (first.index,))
    draft.exit = way_down = draft.pick(rng, last.ground & draft.nooks(), last.ground) or entry
    draft.taken |= draft.grid.mask((entry, way_down))
    if draft.trace:
        steps = counted(ends.steps, "step")
        text = f"Put the way down in room {last.index}, the furthest: {steps} away."
        draft.note(text, (way_down,), (last.index,))


def hang_doors(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """Lock or seal dead ends, top up with plain doors, and see that every door can be opened."""
    ends = [site for site in corridors.dead_ends(draft) if site.index != draft.entry_room]
    guards = [(doors.lock_room, draft.tables.locks), (doors.seal_room, draft.tables.mechanisms)]
    shut = []
    for guard, percent in rng.shuffled(guards):
        if ends and rng.below(100) < percent:
            site = ends.pop(rng.below(len(ends)))
            shut.append(guard(draft, rng, site))
            draft.guarded.append(site)
            draft.hoards.append(site.ground)
    doors.hang_doors(draft, rng, rng.choice(DOORS) - len(draft.all(Door)))
    if draft.owes_keys:
        doors.supply_openers(draft, rng)
    else:
        # A vault holds its own openers, and these doors shut dead ends, so no walk is needed.
        for turn, door in enumerate(shut):
            doors.supply_opener(draft, rng, door, draft.ground ^ sum(draft.hoards[turn:]))


def hide_secrets(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """A closet or two, and perhaps a shortcut, which never leads round a lock."""
    closets = [
        secrets.carve_closet(draft, rng, draft.secret_dc) for _ in range(1 + rng.chance(0.25))
    ]
    draft.hoards += filter(None, closets)
    shortcut = 0
    if rng.below(100) < draft.tables.shortcuts or not any(closets):
        shortcut = secrets.carve_shortcut(draft, rng, draft.secret_dc, draft.guarded)
    if not shortcut and not any(closets):
        raise Retry("there is no rock to spare for a secret")
