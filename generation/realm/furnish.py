"""The stages that fill a dungeon. Those that look at the hero's level never ask for a retry."""

from generation.grid.bits import Mask
from generation.model.geometry import Pos
from generation.model.things import Chest, Collapsing, Decor, Loot, Monster, Rest, Trap
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.realm.draft import DungeonDraft
from generation.realm.loot import roll_loot
from generation.words import a

_DIFFICULTY_PER_ENEMY = 14
_MOST_EXTRA = 2
_DECOR_PER_ROOM = 2


def add_features(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    """The rest point, and the treasure room's chests, which are a tier above the dungeon."""
    grid = draft.grid
    cracks = grid.around(grid.mask(t.at for t in draft.things if isinstance(t, Collapsing)))

    def nook(role: str, best: Mask) -> Pos | None:
        nooks = draft.ground_of(role) & draft.nooks() & ~cracks
        return draft.pick(rng, nooks & best, nooks)

    if (hearth := nook("rest", grid.shrunk(draft.ground))) is None:
        raise Retry("there is no room for the rest point")
    draft.place(Rest(hearth), "Laid a fire that heals once.")
    for count in range(rng.between(2, 3)):
        if at := nook("treasure", draft.corners()):
            items = tuple(_roll(draft, rng, draft.tier + 1) for _ in range(2))
            chest = Chest(at, False, False, draft.tier + 1, items)
            draft.place(chest, f"Filled a chest from tier {draft.tier + 1}, one above the dungeon.")
        elif not count:
            raise Retry("there is no room for a chest")


def _roll(draft: DungeonDraft, rng: DeterministicRNG, tier: int) -> str:
    return roll_loot(draft.content, draft.template, tier, rng)


def set_traps(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    """Half in the trap room and half elsewhere, on open floor where they can be stepped round."""
    grid, template = draft.grid, draft.template
    named = [draft.content.traps[trap] for trap in template.traps]
    kinds = [trap for trap in named if draft.tier in trap.tiers] or named
    for count in range(template.trap_count):
        rooms = draft.ground_of(*(("enemies", "puzzle", "treasure") if count % 2 else ("trap",)))
        clear = rooms & ~grid.beside(draft.passages) & ~grid.around(draft.taken)
        in_the_way = grid.beside(grid.beside(draft.passages)) | grid.shrunk(draft.ground)
        if at := draft.pick(rng, clear & in_the_way, clear, 0 if count else rooms):
            trap = rng.choice(kinds)
            draft.place(Trap(at, trap.id, hidden=True), f"Hid {a(trap.name)}.")


def add_enemies(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    grid, template = draft.grid, draft.template
    chamber = draft.ground_of("boss")
    inner = chamber & ~grid.around(grid.around(draft.passages))
    if at := draft.pick(rng, inner & grid.shrunk(draft.ground), inner, chamber):
        name = draft.content.monsters[template.boss].name
        boss = Monster(at, template.boss, draft.tier, True, "guard")
        draft.place(boss, f"Set the {name} in the boss chamber.")
    extra = min(_MOST_EXTRA, draft.difficulty / _DIFFICULTY_PER_ENEMY)
    crowd = max(1, template.crowd + draft.content.realm.crowding)
    for site in draft.having("enemies", "treasure", "puzzle"):
        count = int(crowd + extra + rng.random()) if site.role == "enemies" else 1
        for _ in range(count):
            if at := draft.pick(rng, site.ground & ~grid.beside(draft.passages), site.ground):
                kind = draft.content.monsters[rng.choice(template.enemies)]
                enemy = Monster(at, kind.id, draft.tier, False, rng.choice(("guard", "asleep")))
                draft.place(enemy, f"Put {a(kind.name.lower())} in room {site.index}.")


def add_loot(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    """Something in each closet, and bait among the traps."""
    for tiles in (*draft.closets, draft.ground_of("trap"), draft.ground_of("enemies")):
        if at := draft.pick(rng, tiles):
            item = _roll(draft, rng, draft.tier)
            name = draft.content.items[item].name
            draft.place(Loot(at, item, draft.tier), f"Left loot of tier {draft.tier}: {name}.")


def scatter_decor(draft: DungeonDraft, rng: DeterministicRNG) -> None:
    for site in draft.sites if draft.template.decor else ():
        for _ in range(rng.between(1, _DECOR_PER_ROOM)):
            if at := draft.pick(rng, site.ground):
                decor = draft.content.decor[rng.choice(draft.template.decor)]
                draft.place(Decor(at, decor.id), f"Left {a(decor.name)}.")
