"""The stages that shape a dungeon. None of them looks at the hero's level."""

from generation.grid import corridors, doors, partition, paths, rooms, secrets
from generation.grid.bits import Mask
from generation.grid.locks import explore, gates_among
from generation.grid.site import Site
from generation.model.geometry import Pos
from generation.model.things import Collapsing, Door, Lever, Plate
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.realm.draft import DungeonDraft
from generation.words import counted

_ENTRY_TRIES = 4
_SECRET_DC = 10
_TRIES_FOR_A_STRETCH = 4


def cut_leaves(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    draft.note(f"Began {draft.template.name} in solid rock.", draft.grid.tiles(draft.grid.interior))
    partition.partition(draft, rng, draft.template.rooms + rng.between(-1, 1))


def dig_rooms(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    for leaf in draft.leaves:
        rooms.dig_room(draft, rng, leaf, draft.template.style, draft.content.realm.room_size)


def dig_corridors(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    loops = draft.template.loops + draft.content.realm.loops
    corridors.dig_corridors(draft, rng, loops, keep_dead_ends=2)


def pour_lava(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    """Each tile of a pool is taken from where it cuts nothing off."""
    grid = draft.grid
    for _ in range(draft.template.lava):
        site, pool = rng.choice(draft.sites), 0
        for _ in range(min(rng.between(3, 6), site.ground.bit_count() // 4 - 4)):
            edge = grid.beside(pool) if pool else grid.everything
            if at := draft.pick(rng, site.ground & draft.nooks() & edge):
                pool |= grid.bit(at)
                site.ground &= ~pool
                draft.ground &= ~pool
        if pool:
            draft.lava |= pool
            outside = grid.interior & ~grid.box(site.box)
            site.openings = grid.beside(site.ground) & outside
            draft.note(f"Poured a pool of lava in room {site.index}.", grid.tiles(pool))


def give_roles(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    """The boss takes the room furthest from the entry, so try for an entry that makes it large."""
    tries = [paths.choose_ends(draft, rng) for _ in range(_ENTRY_TRIES)]
    best = max(tries, key=lambda ends: ends.last.ground.bit_count())
    entry, first, last, steps = best.entry, best.first, best.last, best.steps
    draft.entry, draft.entry_room = entry, first.index
    draft.taken |= draft.grid.bit(entry)
    _cast(draft, first, "entry", "the entry")
    _cast(draft, last, "boss", f"the boss chamber: at {counted(steps, 'step')}, it is the furthest")
    ends = corridors.dead_ends(draft)
    spare = sorted(rng.shuffled(_uncast(draft)), key=lambda site: site not in ends)
    _cast(draft, spare[0], "treasure", "the treasure room")
    before = _reach(draft, last, spare[0])
    if not (open_rooms := [site for site in _uncast(draft) if site.ground & before]):
        raise Retry("no room for the puzzle comes before the doors that it would open")
    _cast(draft, rng.choice(open_rooms), "puzzle", "the puzzle room, which no seal cuts off")
    by_walk = [
        site
        for wave in draft.grid.waves(last.ground, draft.ground)
        for site in _uncast(draft)
        if site.ground & wave
    ]
    _cast(draft, by_walk[0], "rest", "a place to rest, being near the boss")
    _cast(draft, rng.choice(_uncast(draft)), "trap", "a room of traps")
    for site in _uncast(draft):
        _cast(draft, site, "enemies", "a room of enemies")


def _uncast(draft: DungeonDraft) -> list[Site]:
    return [site for site in draft.sites if site.role is None]


def _cast(draft: DungeonDraft, site: Site, role: str, words: str) -> None:
    site.role = role
    draft.note(f"Made room {site.index} {words}.", site.box.tiles(), (site.index,))


def _ways_in(draft: DungeonDraft, site: Site) -> list[Pos]:
    return [
        corridor.path[0 if corridor.rooms[0] == site.index else -1]
        for corridor in draft.corridors
        if site.index in corridor.rooms
    ]


def _reach(draft: DungeonDraft, *shut: Site) -> Mask:
    """Where one can walk from the entry without going into these rooms."""
    barred = draft.grid.mask(at for site in shut for at in _ways_in(draft, site))
    return draft.grid.flood(draft.grid.bit(draft.entry or (0, 0)), draft.ground & ~barred)


def set_puzzle(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    puzzle, (room,) = draft.template.puzzle, draft.having("puzzle")
    (treasure,), (boss,) = draft.having("treasure"), draft.having("boss")
    wires = rng.shuffled(doors.WIRES)
    parts = [Lever] * puzzle.levers + [Plate] * puzzle.plates
    _seal(draft, rng, boss if puzzle.seals == "boss" else treasure, wires[0], room, parts)
    if puzzle.seals == "chain":
        _seal(draft, rng, boss, wires[1], treasure, [Lever])
    if not _all_in_reach(draft):
        raise Retry("a seal shuts away what opens it")
    doors.hang_doors(draft, rng, rng.between(3, 6))


def _seal(
    draft: DungeonDraft,
    rng: DeterministicRNG,
    site: Site,
    wire: str,
    controls: Site,
    parts: list[type[Lever] | type[Plate]],
) -> None:
    way_in, *others = _ways_in(draft, site)
    if others:
        raise Retry(f"one sealed door cannot shut the {site.role} room", (way_in, *others))
    draft.place(Door(way_in, "sealed", wire=wire), f"Sealed the {site.role} room with a {wire}.")
    for part in parts:
        nooks = controls.ground & draft.nooks()
        apart = controls.ground & ~draft.grid.around(draft.taken)
        choices = (nooks & draft.corners(), nooks) if part is Lever else (apart, controls.ground)
        if (spot := draft.pick(rng, *choices)) is None:
            raise Retry(f"room {controls.index} is too small for its mechanism")
        switch = part(spot, wire=wire)
        draft.place(switch, f"Set a {switch.kind} on the {wire}, in the {controls.role} room.")


def _all_in_reach(draft: DungeonDraft, without: Mask = 0) -> bool:
    """Whether every tile can be walked to or used, with these ones never stepped on."""
    grid = draft.grid
    ground = draft.ground & ~without & ~draft.secrets & ~sum(draft.closets)
    start, gates = grid.bit(draft.entry or (0, 0)), gates_among(grid, draft.things)
    reached = explore(grid, start, ground, draft.blocked, gates).reached
    return not ground & ~reached & ~(grid.beside(reached) & draft.blocked)


def hide_closets(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    for _ in range(draft.template.closets):
        if closet := secrets.carve_closet(draft, rng, _SECRET_DC + draft.tier):
            draft.closets.append(closet)


def crack_floors(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    """Only where there is another way round, so the floor that falls shuts nobody in."""
    grid, cracked = draft.grid, 0
    halls = draft.passages & ~draft.footprints
    floors = draft.ground_of("trap", "enemies", "puzzle")
    for _ in range(draft.template.collapsing):
        for _ in range(_TRIES_FOR_A_STRETCH):
            where = halls if rng.chance(0.4) else floors
            if (first := draft.pick(rng, where)) is None:
                continue
            stretch = grid.bit(first)
            for _ in range(rng.below(3)):
                if at := draft.pick(rng, grid.beside(stretch) & where & ~stretch):
                    stretch |= grid.bit(at)
            if _all_in_reach(draft, cracked | stretch):
                cracked |= stretch
                for at in grid.tiles(stretch):
                    draft.place(Collapsing(at), "Cracked the floor, where there is a way round.")
                break
